/* Holding subjects to the reference: case in, verdict out. */
#ifndef GRIDFUZZ_VERDICT_H
#define GRIDFUZZ_VERDICT_H

#include "input/domain.h"

typedef enum {
    GF_PASS,
    GF_MISMATCH,
    GF_PROPERTY,
    GF_CRASH,
    GF_SANITIZER,
    GF_HANG,
    GF_FLAKY,
    GF_BROKEN, /* the set-up failed, so nothing is known of the case */
} gf_kind;

const char *gf_kind_name(gf_kind kind);

static inline bool gf_is_death(gf_kind kind) {
    return kind == GF_CRASH || kind == GF_SANITIZER;
}

typedef struct {
    gf_kind kind;
    char site[256];    /* what tells this failure from others: top frames, or where it diverges */
    char summary[512]; /* a sentence for people */
} gf_failure;

/* The site of a death by a signal that mostly comes from outside, as when a scheduler ends a job.
 */
#define GF_SITE_KILLED "killed"

void gf_set_failure(gf_failure *failure, gf_kind kind, const char *site, const char *format, ...)
    GF_PRINTF(4);

/* Makes it a failure that did not repeat, unless it is one already. */
void gf_call_flaky(gf_failure *failure);

typedef struct {
    gf_outcome outcome;
    gf_failure ending; /* GF_PASS if the subject gave an answer, right or wrong */
    gf_text log;
} gf_result;

void gf_result_free(gf_result *result);

typedef enum {
    GF_RUN_WARM,  /* in a warm process; a crash's site is raw addresses */
    GF_RUN_SHORT, /* the same with a short time limit, for shrinking a hang */
    GF_RUN_PLAIN, /* in a process of its own; a crash's site is function names */
} gf_run_mode;

/* Anything that answers cases: a function here, a back end in a probe, or a user's program. */
typedef struct gf_subject gf_subject;
struct gf_subject {
    const char *name;
    const char *build; /* "asan", "msan" or "optimized"; "" if that says nothing */
    bool is_program;   /* its answers are compared token by token */
    void (*solve)(gf_subject *self, gf_result *result, const gf_case *c, gf_run_mode mode);
    /* Gives up a degree of warmth for good. Returns false if none is left. May be NULL. */
    bool (*cool_down)(gf_subject *self);
    void *context;
    gf_solver *solver;
};

gf_subject gf_local_subject(const char *name, gf_solver *solver);
void gf_solve(gf_subject *subject, gf_result *result, const gf_case *c, gf_run_mode mode);

enum { GF_MAX_SUBJECTS = 32 };

typedef enum { GF_NO_PROPERTIES, GF_SOME_PROPERTIES, GF_ALL_PROPERTIES } gf_property_checks;

typedef struct {
    const gf_domain *domain;
    gf_subject *reference;
    gf_subject *subjects[GF_MAX_SUBJECTS];
    size_t subject_count;
    gf_run_mode mode;
    gf_property_checks properties;
    bool deaths_only; /* pass over wrong answers, to get at a crash behind them */
} gf_test;

/* All zeros is ready for use, and one verdict can serve many cases. */
typedef struct {
    gf_failure failure;
    gf_subject *subject; /* the first that failed, which may be the reference */
    gf_result expected, actual;
    /* The case that failed: the one given, or a related one that a property made from it. */
    gf_case failing_case;
    gf_case related;
    gf_result related_expected;
} gf_verdict;

void gf_verdict_free(gf_verdict *verdict);
void gf_swap_verdicts(gf_verdict *a, gf_verdict *b);

/* Returns true if the case passes. */
bool gf_run_test(gf_verdict *verdict, const gf_test *test, const gf_case *c);

/* The match with only this subject, and with no properties unless one is what failed. */
gf_test gf_narrow(const gf_test *test, gf_subject *subject, gf_kind kind);

/* Repeats a failed verdict in fresh processes. It stands, or becomes GF_FLAKY; or GF_PASS, if it
 * was a time-out or a kill that does not repeat, or the doing of a warm process. */
void gf_confirm(gf_verdict *verdict, const gf_test *test);

#endif
