/* All that can be said of a failed verdict. Finding it out runs the subjects again; report/ only
 * puts it into words. */
#ifndef GRIDFUZZ_EXPLANATION_H
#define GRIDFUZZ_EXPLANATION_H

#include "compare/trace.h"
#include "executors/executor_set.h"
#include "explain/reproducer.h"
#include "store/finding.h"

/* What every format says of who has failed, and where. */
typedef struct {
    gf_kind kind;
    gf_name subject, build;
    const char *role;
    gf_field_step step;
} gf_culprit;

gf_culprit gf_culprit_of(const gf_verdict *verdict);

/* All zeros explains a pass. */
typedef struct {
    gf_failure failure;
    gf_text headline;
    gf_name subject;
    gf_name reference; /* its name, if it is the user's own */

    gf_text input, url, log;
    gf_trace trace;
    gf_reproducer reproducer;
    gf_hints hints; /* which take seconds, so they are the caller's to find */
    gf_name step;   /* the label of the one that failed, in a model */
    bool minds_last_newline;
    gf_list differing, passing, not_run; /* the subjects, by name */
    gf_text agreement;                   /* who agrees with whom, if several ran side by side */
    gf_command_use use;
    gf_list command;
} gf_explanation;

/* A verdict that lacks a stack gets one. */
void gf_explain(gf_explanation *explanation, const gf_executor_set *set, gf_verdict *verdict);
void gf_explanation_free(gf_explanation *explanation);

/* "KIND in SUBJECT: SUMMARY". A mismatch with the user's own reference is "between" the two. */
void gf_add_headline(gf_text *out, const gf_executor_set *set, const gf_verdict *verdict);

#endif
