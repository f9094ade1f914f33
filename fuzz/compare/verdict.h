/* Holding subjects to the reference: case in, verdict out. */
#ifndef GRIDFUZZ_VERDICT_H
#define GRIDFUZZ_VERDICT_H

#include "compare/answers.h"
#include "input/symmetries.h"

typedef enum { GF_NO_PROPERTIES, GF_SOME_PROPERTIES, GF_ALL_PROPERTIES } gf_property_checks;

/* Who is held to whom, and how they are run. */
typedef struct {
    const gf_domain *domain;
    gf_comparator comparator;
    gf_executor *reference;
    gf_executor *shipped_reference; /* its build without sanitizers, which gives second opinions */
    gf_executor *sanitized_reference; /* if `reference` is not that; otherwise NULL */
    gf_executor *subjects;            /* the builds of one stand together */
    size_t subject_count;
    gf_run_mode mode;
    gf_property_checks properties;
    gf_symmetries symmetries; /* of a model; they count among the properties */
    double time_limit;        /* for the builds that ship, or 0 */
    bool seeks_leaks;         /* which takes many more runs */
    bool skips_slow;          /* subjects */
    bool lacks_slow;          /* there are some, which cannot run in this process */
    bool deaths_only;         /* pass over wrong answers */
    const char *remarks;      /* see remarks.h */
    /* The signatures of failures that pass, and what has been seen to lead to one; or NULL. */
    gf_list *ignored;
} gf_test;

/* With no subjects yet. */
gf_test gf_test_of(const gf_domain *domain, gf_executor *reference);
/* The test with only this subject, and with no properties unless one is what failed. */
gf_test gf_narrow(const gf_test *test, gf_executor *subject, gf_kind kind);

/* All zeros is ready for use, and one verdict can serve many cases. */
typedef struct {
    gf_failure failure;
    gf_executor *subject; /* the first that failed, which may be the reference */
    gf_result expected, actual;
    gf_case failing_case;      /* the one given, or a related one that a property made from it */
    bool reached_new_code;     /* in any subject */
    gf_symmetries tried;       /* on a turned case that was legal, with a grid shown */
    bool has_kept_memory;      /* likewise */
    bool refused;              /* by the validator: it passes, but nothing has run */
    bool never_repeated;       /* of a flaky failure: not in any process of its own */
    bool ignored;              /* a failure was, so it passes */
    gf_executor *ignored_dead; /* a sanitized build whose death here was ignored, or NULL */
    gf_case related;
    gf_result related_expected;
} gf_verdict;

void gf_verdict_free(gf_verdict *verdict);
void gf_swap_verdicts(gf_verdict *a, gf_verdict *b);

static inline bool gf_passed(const gf_verdict *verdict) {
    return verdict->failure.kind == GF_PASS;
}

/* The run whose output and log tell of the failure: the reference's, if it died. */
static inline const gf_result *gf_failed_run(const gf_verdict *verdict) {
    return verdict->expected.ending.kind != GF_PASS ? &verdict->expected : &verdict->actual;
}

/* Makes a pass of a failure that the test ignores, and counts it. Returns true if it has. */
bool gf_pass_if_ignored(gf_verdict *verdict, const gf_test *test);

/* Returns true if the case passes. */
bool gf_run_test(gf_verdict *verdict, const gf_test *test, const gf_case *c);

/* Its parts, for a verdict that has the reference's answer. Each returns false if it fails. */
bool gf_look_for_leaks(gf_verdict *verdict, const gf_test *test, const gf_case *c);
bool gf_hold_to_answer(gf_verdict *verdict, const gf_test *test, gf_executor *subject,
                       const gf_case *c);
bool gf_ask_reference_again(gf_verdict *verdict, const gf_test *test, const gf_case *c);

#endif
