/* The small faults that `score` can plant in a build, each as a change to the source. */
#ifndef GRIDFUZZ_EDITS_H
#define GRIDFUZZ_EDITS_H

#include "support/files.h"

/* Beside an object, a program or a module. It has each edit's fields in their order, as text, and a
 * NUL after each. */
#define GF_EDITS_FILE "edits"

typedef struct {
    uint64_t point;
    int line, column;
    uint64_t function; /* the same for the edits of one */
    char *change;      /* as in "< becomes <=" */
    char *file;
} gf_edit;

/* By their points. */
typedef struct {
    gf_edit *items;
    size_t count;
} gf_edits;

static inline bool gf_drops_code(const gf_edit *edit) {
    return gf_ends_with(edit->change, " is dropped");
}

void gf_write_edit(gf_text *list, const gf_edit *edit);

/* Adds those that it does not have. */
bool gf_read_edits(gf_edits *edits, const char *path, gf_error *error);

/* Its place, or -1. */
int64_t gf_find_edit(const gf_edits *edits, uint64_t point);
void gf_edit_free(gf_edit *edit);
void gf_edits_free(gf_edits *edits);

#endif
