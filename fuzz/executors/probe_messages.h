/* A probe's requests and replies; see runtime/protocol.h. Both ends come from one build, so plain
 * structs will do. */
#ifndef GRIDFUZZ_PROBE_MESSAGES_H
#define GRIDFUZZ_PROBE_MESSAGES_H

#include <gridfuzz/simulation.h>

/* The cells follow, and then each move's GF_MAX_HEADER values. */
typedef struct {
    int64_t header[GF_MAX_HEADER];
    int64_t subject; /* its id */
    int32_t rows, columns;
    uint64_t move_count;
    int32_t in_a_fork; /* which leaves the probe as it was */
    int32_t core;      /* that the next request will come from, or -1 */
} gf_request;

/* An outcome's four texts follow. */
typedef struct {
    uint64_t sizes[4];
} gf_reply;

#endif
