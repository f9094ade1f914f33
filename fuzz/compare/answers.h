/* The one owner of "the same answer": for subjects, pinned answers and audits of warm runs. */
#ifndef GRIDFUZZ_ANSWERS_H
#define GRIDFUZZ_ANSWERS_H

#include "compare/executor.h"
#include "compare/view_comparison.h"
#include "input/domain.h"

typedef enum {
    GF_SAME,
    GF_DIFFERENT,
    GF_COMPARISON_BROKEN, /* there was nothing to compare, as when a side gave no answer */
} gf_agreement;

/* Judges an output, where more than one may be right. */
typedef struct gf_checker gf_checker;
struct gf_checker {
    gf_agreement (*ask)(gf_checker *self, gf_failure *difference, const gf_text *input,
                        const gf_text *output, const gf_text *answer);
};

/* All that decides how one problem's answers are compared. */
typedef struct {
    const gf_domain *domain;
    /* Of a reference that is the user's own, and may be the one that is wrong. Otherwise NULL. */
    const char *reference_name;
    gf_checker *checker;          /* may be NULL */
    double tolerance;             /* for numbers; with 0 they are tokens like any other */
    const gf_list *ignored_items; /* of a model's views; may be NULL */
} gf_comparator;

static inline gf_view_comparison gf_comparison_of(const gf_comparator *comparator,
                                                  const char *subject) {
    const char *reference = comparator->reference_name;
    return (gf_view_comparison){&comparator->domain->layout,
                                {reference ? reference : "the reference", subject},
                                comparator->tolerance,
                                comparator->ignored_items};
}

/* The looser of the two results' forms decides how. Unless they are the same, `difference` gets the
 * place as its site, and a message. It may be NULL. */
gf_agreement gf_compare(gf_failure *difference, const gf_comparator *comparator,
                        const gf_result *expected, const gf_result *actual);

static inline bool gf_agree(const gf_comparator *comparator, const gf_result *expected,
                            const gf_result *actual) {
    return gf_compare(NULL, comparator, expected, actual) == GF_SAME;
}

/* The same for the final answers alone, whatever the steps and routes. */
bool gf_same_answer(const gf_comparator *comparator, const gf_result *expected,
                    const gf_result *actual);

/* Whether two answers that are the same are so for a judge that goes by lines, and forgives only
 * blanks at their ends. */
bool gf_same_layout(const gf_result *expected, const gf_result *actual);

/* Whether two steps, each a label and its lines, are the same. */
bool gf_same_step(const gf_span label[2], const gf_span lines[2]);

#endif
