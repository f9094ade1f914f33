/* The points of one machine's plots, in its history.json. */
#ifndef GRIDFUZZ_HISTORY_H
#define GRIDFUZZ_HISTORY_H

#include "support/files.h"

typedef struct {
    double seconds;
    int64_t cases, situations;
} gf_point;

typedef struct {
    gf_point *points;
    size_t count;
} gf_history;

gf_read_status gf_history_read(gf_history *history, const char *path, gf_error *error);
/* Old points are thinned out, so the file stays small. */
void gf_history_add(gf_history *history, gf_point point);
/* [[seconds, cases, situations]...] */
struct json_t *gf_points_to_json(const gf_history *history);
bool gf_history_write(const gf_history *history, const char *path, gf_error *error);
void gf_history_free(gf_history *history);

#endif
