/* What is tested against what: a simulation, a subject, a reference and the limits. It can be
 * written down, which is how findings remember it and workers learn it. */
#ifndef GRIDFUZZ_CONFIG_H
#define GRIDFUZZ_CONFIG_H

#include "executors/build/language.h"
#include "executors/build/parallel.h"
#include "executors/ignore_rules.h"
#include "executors/program.h"

#include <stdlib.h>

typedef struct gf_config {
    gf_name sim_name;
    gf_text description; /* compact JSON, if the simulation is a described one; without its code */
    gf_code subject, reference;
    gf_code validator, checker; /* GF_OWN for none */
    gf_list flags;              /* for all C and C++ */
    gf_name tolerance;          /* a number, or "" */
    gf_text limits;             /* as in gf_domain_init */
    gf_resource_limits resources;

    /* NULL until it is chosen or resolved. A stored configuration may be of another program's
     * simulation.
     */
    const gf_simulation *sim;
    struct gf_description *described; /* owns `sim`, if it is a described one */

    /* These serve one run, and are not written down. */
    gf_path origin;                /* the description's file, if it was read from one */
    bool names_reference;          /* that file does, and no option */
    bool names_subjects;           /* that file does */
    bool has_flags;                /* from an option, even if there are none */
    const char *only;              /* the names of its subjects to take, between commas; or NULL */
    gf_code generator;             /* GF_OWN for none */
    gf_list not_run;               /* its subjects that this CPU cannot run */
    const struct gf_config *peers; /* those of the subjects that run side by side, and this one */
    size_t peer_count;
    gf_build_progress *progress; /* may be NULL */

    const gf_ignore_rules *rules; /* may be NULL */

    /* Once it is built. */
    gf_path remarks; /* the run's file of them */
    gf_list ignored; /* the signatures that the rules set aside */
} gf_config;

static const gf_resource_limits gf_default_resources = {.memory = (int64_t)1024 << 20,
                                                        .output = (int64_t)16 << 20};

/* A built-in simulation's name, or the path of a description. */
bool gf_config_choose(gf_config *config, const char *sim, gf_error *error);
void gf_config_use(gf_config *config, const gf_simulation *sim);
/* Finds the simulation that `sim_name` and `description` stand for. */
bool gf_config_resolve(gf_config *config, gf_error *error);
/* Gives `config` whatever it leaves open and `other` has, and resolves it. */
bool gf_config_complete(gf_config *config, const gf_config *other, gf_error *error);
/* Of configurations that differ only in their subjects. */
bool gf_configs_build(gf_config *configs, size_t count, gf_error *error);
bool gf_config_build(gf_config *config, gf_error *error);
/* The same, even with neither a subject nor a reference. */
bool gf_config_build_code(gf_config *config, gf_error *error);
/* Fills an empty configuration with a built copy of `given`, which has this simulation or none. */
bool gf_config_for(gf_config *config, const gf_config *given, const gf_simulation *sim,
                   gf_error *error);
void gf_config_free(gf_config *config);

bool gf_config_domain(gf_domain *domain, const gf_config *config, gf_error *error);
/* All that a file may hold. */
bool gf_file_domain(gf_domain *domain, const gf_simulation *sim, gf_error *error);

/* These two are for the executors alone. Others ask what an executor can do. */
static inline bool gf_tests_own_code(const gf_config *config) {
    return config->subject.kind == GF_OWN && config->reference.kind == GF_OWN;
}

static inline bool gf_tests_models(const gf_config *config) {
    return config->subject.is_model || config->reference.is_model;
}

/* Whether the user has given code. Without any, the simulation's name says all that is tested. */
static inline bool gf_has_given_code(const gf_config *config) {
    return !gf_tests_own_code(config);
}

/* A described simulation may be without one, and its cases without answers. */
static inline bool gf_has_reference(const gf_config *config) {
    return config->sim->reference || config->reference.kind != GF_OWN;
}

/* Whether the user wants verdicts alone, without the further builds that count or rank lines. */
static inline bool gf_is_brief(void) {
    const char *value = getenv("GRIDFUZZ_BRIEF");
    return value && *value;
}

/* Changes when the code under test does. */
uint64_t gf_config_code_hash(const gf_config *config);
/* The same for one side alone, or 0 if that is not the user's. */
uint64_t gf_hash_of_side(const gf_config *config, bool of_reference);

/* For an instrumented build of a subject that has been built. */
static inline gf_build gf_build_of_subject(const gf_config *config) {
    return (gf_build){(gf_code *)&config->subject, config->subject.words.items[0],
                      .sim = config->described ? NULL : config->sim->name};
}

#endif
