/* A simulation's own reference and implementations as executors, in the hosts of each build. */
#ifndef GRIDFUZZ_SOLVERS_H
#define GRIDFUZZ_SOLVERS_H

#include "executors/config.h"
#include "executors/hosted.h"

/* Sanitizers first, since their reports explain the most. */
extern const char *const gf_builds[3];

/* In other hosts only the implementations have sanitizers, so that the reference stays quick. */
#define GF_SANITIZED_REFERENCE "reference-asan"

/* It must not be moved. */
typedef struct {
    gf_hosted builds[GF_COUNT(gf_builds) + 1];
    gf_list **commands; /* by hand, one for each executor */
    size_t command_count;
} gf_solvers;

/* `build` is one of gf_builds, or GF_SANITIZED_REFERENCE. If the configuration has a build of the
 * implementations, that takes the place of the first. */
gf_executor gf_hosted_solver(gf_solvers *solvers, const gf_config *config,
                             gf_host_channels *channels, const char *build, int id);
void gf_solvers_free(gf_solvers *solvers);

#endif
