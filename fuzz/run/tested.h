/* What a run of one configuration covered, and what it forgave: all that a pass is worth. */
#ifndef GRIDFUZZ_TESTED_H
#define GRIDFUZZ_TESTED_H

#include "compare/answer_spread.h"
#include "compare/property_counts.h"
#include "compare/remarks.h"
#include "compare/variety.h"
#include "loop/loop.h"
#include "pool/job.h"
#include "run/coverage.h"
#include "run/exhaustion.h"

typedef struct {
    gf_name sim;
    gf_extent largest, limits;
    bool has_layers; /* whose rows those count together */
    gf_list subjects, not_run, builds;
    gf_list made_by; /* the compilers and flags, or the interpreter, of a user's subject */
    gf_remarks remarks;
    gf_answer_spread answers;
    gf_coverage coverage;
    gf_slowest_case slowest;
    int64_t rejected;
    gf_property_counts properties;
    gf_exhaustion exhaustion;
    bool has_other_limits; /* by --limit, which `limits` does not show for lists */
    int64_t sections;      /* that count in the `cells` of both extents */
    const char *unit;      /* of a case's size, such as "cells" or "moves" */
} gf_tested;

typedef struct {
    gf_tested *items;
    size_t count;
} gf_tested_list;

/* What a run has gathered. */
typedef struct {
    gf_extent largest;
    const gf_answer_spread *answers; /* may be NULL, as may: */
    const gf_list *kept;             /* the files of the cases to measure coverage on */
    double seconds;
    gf_slowest_case slowest;
    int64_t rejected;
    const gf_property_counts *properties; /* may be NULL */
    gf_exhaustion exhaustion;
} gf_gathered;

/* Once the run is over, since it reads the remarks. */
bool gf_add_tested(gf_tested_list *list, const gf_executor_set *set, gf_gathered gathered,
                   gf_error *error);
/* Fails if a reference has allowed no move in so many cases, or in all, that it must be at fault.
 */
bool gf_has_moved(const gf_target *target, const gf_executor_set *set, gf_error *error);
/* Fails if the views have shown nothing in so many cases. Otherwise it warns of what never varied,
 * and of short games. */
bool gf_has_shown_anything(const gf_target *target, gf_error *error);

/* Of all of them. */
gf_list gf_not_run(const gf_tested_list *list);
gf_line_counts gf_all_line_counts(const gf_tested_list *list);
void gf_tested_list_free(gf_tested_list *list);

#endif
