/* Linked into a user's C or C++. The compiler calls these before each comparison of integers. */
#include "protocol.h"

#include <stddef.h>

__attribute__((visibility("default"))) gf_comparisons *gridfuzz_comparisons;

static uint64_t distance(uint64_t a, uint64_t b) {
    return (int64_t)a > (int64_t)b ? a - b : b - a;
}

static inline void note(uintptr_t place, int64_t a, int64_t b) {
    gf_comparisons *log = gridfuzz_comparisons;
    if (!log)
        return;
    size_t slot = gf_counter_of(place - (uintptr_t)&gridfuzz_comparisons) % GF_COMPARISON_SLOTS;
    uint64_t apart = distance((uint64_t)a, (uint64_t)b);
    if (apart > log->widest[slot] && apart <= UINT32_MAX)
        log->widest[slot] = (uint32_t)apart;
    if (log->closeness[slot] && apart >= distance(log->operands[slot][0], log->operands[slot][1]))
        return;
    log->closeness[slot] = (uint8_t)(apart >= 64  ? 1
                                     : apart == 0 ? 128
                                                  : 64 >> (63 - __builtin_clzll(apart)));
    log->operands[slot][0] = (uint64_t)a;
    log->operands[slot][1] = (uint64_t)b;
}

#define HOOK(name, bits)                                                                           \
    void __sanitizer_cov_trace_##name(uint##bits##_t a, uint##bits##_t b);                         \
    void __sanitizer_cov_trace_##name(uint##bits##_t a, uint##bits##_t b) {                        \
        note((uintptr_t)__builtin_return_address(0), (int##bits##_t)a, (int##bits##_t)b);          \
    }

HOOK(cmp1, 8)
HOOK(cmp2, 16)
HOOK(cmp4, 32)
HOOK(cmp8, 64)
HOOK(const_cmp1, 8)
HOOK(const_cmp2, 16)
HOOK(const_cmp4, 32)
HOOK(const_cmp8, 64)

/* `cases` holds their count, their width in bits, and then the values. */
void __sanitizer_cov_trace_switch(uint64_t value, const uint64_t *cases);
void __sanitizer_cov_trace_switch(uint64_t value, const uint64_t *cases) {
    enum { MOST_CASES = 8 };
    for (uint64_t i = 0; i < cases[0] && i < MOST_CASES; i++)
        note((uintptr_t)__builtin_return_address(0) + i, (int64_t)value, (int64_t)cases[2 + i]);
}
