/* A user's program that makes cases: GENERATOR SEED prints one. */
#ifndef GRIDFUZZ_GENERATOR_H
#define GRIDFUZZ_GENERATOR_H

#include "executors/config.h"

typedef struct {
    gf_generator generator; /* first, so that it leads back to the rest */
    gf_executable build;    /* whose command ends in the seed */
    gf_launcher launcher;
    gf_supplies supplies;
    gf_result result;
    const gf_domain *domain;
} gf_generator_program;

/* NULL if the configuration, which must be built, has none. */
gf_generator *gf_generator_of(gf_generator_program *program, const gf_config *config,
                              const gf_domain *domain);
void gf_generator_program_free(gf_generator_program *program);

#endif
