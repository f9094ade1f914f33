/* The edges that a build's runs have taken so far. */
#ifndef GRIDFUZZ_REACHED_EDGES_H
#define GRIDFUZZ_REACHED_EDGES_H

#include "runtime/protocol.h"

#include <stdbool.h>
#include <stddef.h>

/* It starts as zeros. */
typedef struct {
    uint32_t masks[GF_COVERAGE_SIZE]; /* all ones or 0, so that the usual look has no branch */
} gf_reached_edges;

/* Adds a run's counters. Returns true if one of them is new. */
static inline bool gf_reach_edges(gf_reached_edges *reached, const uint32_t *counters,
                                  size_t count) {
    uint32_t fresh = 0;
    for (size_t i = 0; i < count; i++)
        fresh |= counters[i] & ~reached->masks[i];
    for (size_t i = 0; fresh && i < count; i++)
        reached->masks[i] |= counters[i] ? UINT32_MAX : 0;
    return fresh != 0;
}

#endif
