/* A user's program as a subject: fed the judge's text in a scratch folder, under limits. */
#ifndef GRIDFUZZ_PROGRAM_H
#define GRIDFUZZ_PROGRAM_H

#include "compare/answers.h"
#include "subjects/build/code.h"
#include "subjects/server.h"

typedef struct {
    double seconds; /* 0 to go by the size of the case */
    int64_t memory, output;
} gf_resource_limits;

typedef struct {
    const gf_code *code;
    const gf_domain *domain;
    gf_resource_limits resources;
    uint8_t *coverage; /* counters that the last warm run of a C or C++ program left */

    gf_path folder;
    int streams[GF_MAX_DESCRIPTORS];
    gf_server server;
    gf_reuse reuse;
    int64_t warm_runs, last_audit;
    bool omits_last_newline;
    double slowest; /* of the runs that gave an answer */
    gf_text input;
} gf_program;

/* The code must be built. Everything else starts on demand. */
gf_subject gf_program_subject(gf_program *program, const gf_code *code, const gf_domain *domain,
                              gf_resource_limits resources);
/* Whether a subject that is a program gives this answer once the input's last newline is left out.
 */
bool gf_minds_last_newline(gf_subject *subject, const gf_case *c, const gf_result *expected);

void gf_program_free(gf_program *program);

#endif
