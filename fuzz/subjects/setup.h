/* What is tested against what: a simulation, a subject, a reference and the limits. It can be
 * written down, which is how findings remember it and workers learn it. */
#ifndef GRIDFUZZ_SETUP_H
#define GRIDFUZZ_SETUP_H

#include "description/description.h"
#include "subjects/program.h"

typedef struct {
    const gf_simulation *sim;
    gf_description *description; /* owns `sim`, if it is a described one */
    gf_code subject, reference;
    gf_text limits;
    gf_resource_limits resources;
} gf_setup;

static const gf_resource_limits gf_default_resources = {0, (int64_t)1024 << 20, (int64_t)16 << 20};

/* A built-in simulation's name, or the path of a description. */
bool gf_setup_choose(gf_setup *setup, const char *sim, gf_error *error);
bool gf_setup_build(gf_setup *setup, gf_error *error);
/* A built copy of `given`, for this simulation. */
bool gf_setup_for(gf_setup *setup, const gf_setup *given, const gf_simulation *sim,
                  gf_error *error);
bool gf_setup_domain(gf_domain *domain, const gf_setup *setup, gf_error *error);
/* All that a file may hold. */
bool gf_file_domain(gf_domain *domain, const gf_simulation *sim, gf_error *error);

static inline bool gf_tests_own_code(const gf_setup *setup) {
    return setup->subject.kind == GF_OWN && setup->reference.kind == GF_OWN;
}

typedef struct {
    char s[64];
} gf_name;

/* Names the setup in a campaign: the simulation, and a hash of the rest unless that is all there is
 * to it. Editing the user's files does not change it. */
gf_name gf_setup_target(const gf_setup *setup);
/* Changes when the code under test does. */
uint64_t gf_setup_code_hash(const gf_setup *setup);

json_t *gf_setup_to_json(const gf_setup *setup, bool as_built);
bool gf_setup_from_json(gf_setup *setup, const json_t *json, gf_error *error);
void gf_setup_free(gf_setup *setup);

#endif
