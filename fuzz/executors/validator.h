/* A user's program that says which cases are legal: it reads one, and exits 0 if it is. */
#ifndef GRIDFUZZ_VALIDATOR_H
#define GRIDFUZZ_VALIDATOR_H

#include "executors/config.h"

typedef struct {
    gf_validator validator; /* first, so that it leads back to the rest */
    gf_program program;
    gf_executor subject;
    gf_result result;
    gf_case last; /* every run of a case asks again */
    gf_legality legality;
    gf_failure why;
    bool has_run, has_remarked;
} gf_validator_program;

/* NULL if the configuration, which must be built, has none. */
gf_validator *gf_validator_of(gf_validator_program *v, const gf_config *config,
                              const gf_domain *domain);
void gf_validator_program_free(gf_validator_program *v);

#endif
