/* How machines learn of each other's cases. Each writes numbered files that list what it added, and
 * looks for the next number of every other. A look costs one failed open per machine, plus what is
 * new; never a pass over what is stored. */
#ifndef GRIDFUZZ_SYNC_LOG_H
#define GRIDFUZZ_SYNC_LOG_H

#include "store/machine.h"
#include "store/seeds.h"

/* How far each machine's news has been read. */
typedef struct {
    struct gf_sync_log_cursor {
        gf_name machine;
        int64_t next;
    } * items;
    size_t count;
} gf_sync_log_cursors;

/* Marks all present news as read. Call it before the seeds are opened, so that no case falls
 * between the two. */
bool gf_sync_log_cursors_open(gf_sync_log_cursors *cursors, const char *dir, gf_error *error);
void gf_sync_log_cursors_free(gf_sync_log_cursors *cursors);

/* `seeds` are those of each of `target_count` targets. */
bool gf_sync_log_publish(gf_machine *machine, gf_seeds *seeds, size_t target_count,
                         gf_error *error);
bool gf_sync_log_read(gf_sync_log_cursors *cursors, const gf_machine *machine, gf_seeds *seeds,
                      size_t target_count, gf_error *error);

#endif
