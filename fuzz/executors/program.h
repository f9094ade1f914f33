/* One build of a user's program, as a subject. */
#ifndef GRIDFUZZ_PROGRAM_H
#define GRIDFUZZ_PROGRAM_H

#include "compare/answers.h"
#include "executors/reached_edges.h"
#include "executors/supply.h"

typedef struct {
    const gf_domain *domain;
    const char *remarks;
    gf_launcher launcher;
    gf_supplies supplies;
    int64_t runs, warm_runs, server_runs, server_exits;
    uint64_t keeping_runs; /* that have not freed all their memory */
    gf_reached_edges reached;
    double seconds; /* of its runs that gave an answer, after the first */
} gf_program;

/* Everything starts on demand. `remarks` is the run's file of them. */
gf_executor gf_program_executor(gf_program *program, const gf_code *code,
                                const gf_executable *executable, const gf_domain *domain,
                                gf_resource_limits resources, const char *remarks);
void gf_program_free(gf_program *program);

#endif
