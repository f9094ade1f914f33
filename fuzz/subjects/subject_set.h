/* A setup made ready to judge cases, with its probes or programs. It points into itself, so it must
 * not be moved; a forked child opens its own. */
#ifndef GRIDFUZZ_SUBJECT_SET_H
#define GRIDFUZZ_SUBJECT_SET_H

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

/* The setup must be built. Returns NULL on failure. */
gf_subject_set *gf_subject_set_open(const gf_setup *setup, gf_error *error);
void gf_subject_set_close(gf_subject_set *set);

/* The match with only the subjects of that name, in every build. */
gf_test gf_test_of_subject(const gf_subject_set *set, const char *name);

/* Readies the arena for a case from a file. Own implementations take whatever a file may hold, so
 * the domain widens if it must; for a user's code, a case outside the domain gives false. */
bool gf_subject_set_admit(gf_subject_set *set, const gf_case *c);

#endif
