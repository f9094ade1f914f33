#ifndef GRIDFUZZ_MIN_MAX_H
#define GRIDFUZZ_MIN_MAX_H

#include <stddef.h>
#include <stdint.h>

static inline int64_t gf_min(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline size_t gf_shorter(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline int64_t gf_max(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t gf_clamp(int64_t value, int64_t low, int64_t high) {
    return gf_max(low, gf_min(value, high));
}

#endif
