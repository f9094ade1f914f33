/* A set-up made ready to test cases, with its probes or programs. It points into itself, so it must
 * not be moved; a forked child opens its own. */
#ifndef GRIDFUZZ_SUBJECT_SET_H
#define GRIDFUZZ_SUBJECT_SET_H

#include "compare/verdict.h"
#include "subjects/probe.h"
#include "subjects/setup.h"

typedef struct {
    const gf_setup *setup;
    gf_domain domain;
    gf_test test;    /* by implementation, then by build */
    gf_list ran;     /* the names of the subjects */
    gf_list not_run; /* implementations that this CPU cannot run */
    gf_list builds;

    gf_subject reference, subjects[GF_MAX_SUBJECTS];
    gf_probe probes[GF_COUNT(gf_builds)];
    gf_program subject_program, reference_program;
} gf_subject_set;

/* The set-up must be built. Whatever it returns, the set is to be freed. */
bool gf_subject_set_open(gf_subject_set *set, const gf_setup *setup, gf_error *error);
void gf_subject_set_free(gf_subject_set *set);

/* The simulation's own reference, in this process, or the user's, which runs as `program`. */
gf_subject gf_reference_subject(gf_program *program, const gf_setup *setup,
                                const gf_domain *domain);

/* The test with only the subjects of that name, in every build. */
gf_test gf_test_of_subject(const gf_subject_set *set, const char *name);

/* Readies the set for a case from a file. Own implementations take whatever a file may hold, so
 * the domain widens if it must; for a user's code, a case outside the domain gives false. */
bool gf_subject_set_admit(gf_subject_set *set, const gf_case *c);

#endif
