/* What a run forgave, which it must say beside its verdict. Every process of the run appends to one
 * scratch file, so that nothing is lost when one of them dies. */
#ifndef GRIDFUZZ_REMARKS_H
#define GRIDFUZZ_REMARKS_H

#include "support/base.h"

/* Begins a note that makes a pass worth little. */
#define GF_WARNING "Warning: "

/* The only failures that make no finding. */
typedef enum {
    GF_EXCUSED_TIMEOUT,   /* that did not repeat */
    GF_EXCUSED_KILL,      /* from outside, that did not repeat */
    GF_EXCUSED_WARM_ONLY, /* which warm runs always show, and plain runs never */
    GF_EXCUSED_IGNORED,   /* by the user */
    GF_EXCUSES,
} gf_excuse;

/* Where `path` is NULL or "", nobody is listening. A remark that cannot be written ends the
 * program, since a pass would then claim too much. */
void gf_excuse_failure(const char *path, gf_excuse excuse);
void gf_remark(const char *path, const char *format, ...) GF_PRINTF(2);

typedef struct {
    int64_t excused[GF_EXCUSES];
    gf_list notes; /* each once, and safe to print */
} gf_remarks;

/* Adds what the file holds. */
bool gf_remarks_read(gf_remarks *remarks, const char *path, gf_error *error);
void gf_remarks_free(gf_remarks *remarks);

#endif
