/* A configuration made ready to test cases, with its hosts or programs. It points into itself, so
 * it must not be moved; a forked child opens its own. */
#ifndef GRIDFUZZ_EXECUTOR_SET_H
#define GRIDFUZZ_EXECUTOR_SET_H

#include "compare/verdict.h"
#include "executors/checker.h"
#include "executors/generator.h"
#include "executors/models/models.h"
#include "executors/solvers.h"
#include "executors/stand_in.h"
#include "executors/validator.h"

typedef struct {
    const gf_config *config;
    gf_domain domain;
    gf_test test;    /* which owns the subjects: by id, then by build */
    gf_list ran;     /* the names of the subjects */
    gf_list not_run; /* implementations that this CPU cannot run */
    gf_list builds;
    gf_list ignored, ignored_items; /* as in the test, and in its comparator */

    gf_executor references[GF_MAX_BUILDS]; /* sanitizers first */
    gf_host_channels channels;
    gf_solvers solvers;
    gf_program subject_programs[GF_MAX_BUILDS], reference_programs[GF_MAX_BUILDS];
    gf_models models;
    gf_validator_program validator;
    gf_checker_program checker;
    gf_generator_program generator;
    gf_stand_in stand_in;

    /* What a verdict blames when the reference contradicts a pinned answer. */
    gf_executor pinned;
    gf_name pinned_name;
} gf_executor_set;

/* The configuration must be built. Whatever it returns, the set is to be freed. */
bool gf_executor_set_open(gf_executor_set *set, const gf_config *config, gf_error *error);
void gf_executor_set_free(gf_executor_set *set);

/* With the reference alone, for its answers in this domain. The simulation's own runs here. */
void gf_executor_set_open_reference(gf_executor_set *set, const gf_config *config,
                                    const gf_domain *domain);

/* The test with only the subject of this id, in every build; with the reference's, none but
 * its own build with sanitizers. */
gf_test gf_test_of_subject(const gf_executor_set *set, int id);

/* The id of the subject that a finding names so, or GF_UNKNOWN_ID; and the name of one. */
int gf_subject_id_named(const gf_config *config, const char *name);
const char *gf_subject_name_in(const gf_config *config, int id);

/* Says whether the cases that follow have an answer beside them. */
void gf_executor_set_expect_pinned(gf_executor_set *set, bool has_pinned);

/* Whether the validator refuses the case. One that fails shows when the case is tested. */
bool gf_executor_set_refuses(const gf_executor_set *set, const gf_case *c, gf_error *why);

/* Readies the set for a case from a file. Own implementations take whatever a file may hold, so
 * the domain widens if it must; for a user's code, a case outside the domain gives false. */
bool gf_executor_set_admit(gf_executor_set *set, const gf_case *c);

#endif
