/* One machine's folder in a campaign, DIR/machines/NAME: its counts, their history, and news of the
 * cases that it added. Only that machine writes there, so a shared folder needs no lock. */
#ifndef GRIDFUZZ_MACHINE_H
#define GRIDFUZZ_MACHINE_H

#include "subjects/setup.h"

typedef struct {
    const char *dir;
    gf_name name;
    gf_path folder;
    json_t *state, *history;
    int lock;
} gf_ledger;

/* Takes the host's name if `name` is NULL. If a process on this host has that name already, as
 * when a campaign is started twice, it takes NAME-2 and is one more machine. */
bool gf_ledger_open(gf_ledger *ledger, const char *dir, const char *name, gf_error *error);
bool gf_ledger_save(gf_ledger *ledger, bool running, gf_error *error);
void gf_ledger_close(gf_ledger *ledger);

json_t *gf_ledger_target(gf_ledger *ledger, const char *target);
/* Adds a point to the plots. Old points are thinned out, so the file stays small. */
bool gf_ledger_plot(gf_ledger *ledger, int64_t situations, gf_error *error);

gf_path gf_news_path(const char *dir, const char *machine, int64_t number);
/* The number of the first news file that a machine has not written, looking from `from`. */
int64_t gf_news_end(const char *dir, const char *machine, int64_t from);

/* Moves a damaged file or folder to DIR/damaged, and says so on standard error. */
bool gf_set_aside(const char *dir, const char *path, const char *why, gf_error *error);

#endif
