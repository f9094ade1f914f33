/* Counts how often each edge of a model is taken. A target that stands alone is built without this,
 * so that its engine is told of the edges. */
#include "module.h"
#include "protocol.h"

void __sanitizer_cov_trace_pc_guard_init(uint32_t *start, const uint32_t *stop);
void __sanitizer_cov_trace_pc_guard(uint32_t *guard);
void __sanitizer_cov_trace_pc(void);

/* clang gives each edge a word. Its inline counters would be bytes, which a long loop wraps. */
void __sanitizer_cov_trace_pc_guard_init(uint32_t *start, const uint32_t *stop) {
    gridfuzz_counters = (gf_edge_counters){start, (size_t)(stop - start)};
}

void __sanitizer_cov_trace_pc_guard(uint32_t *guard) {
    ++*guard;
}

/* gcc says only where an edge is. */
void __sanitizer_cov_trace_pc(void) {
    static uint32_t counters[GF_COVERAGE_SIZE];
    gridfuzz_counters = (gf_edge_counters){counters, GF_COVERAGE_SIZE};
    counters[gf_counter_of((uintptr_t)__builtin_return_address(0) - (uintptr_t)counters)]++;
}
