/* SplitMix64, and integer draws from it: the same on every machine. The public header declares
 * them. Here they are defined for inlining, and random.c compiles the same text for everyone else.
 */
#ifndef GRIDFUZZ_RANDOM_H
#define GRIDFUZZ_RANDOM_H

#include <gridfuzz/simulation.h>

#ifndef GF_RANDOM_FUNCTION
#define GF_RANDOM_FUNCTION extern inline __attribute__((gnu_inline, always_inline))
#endif

GF_RANDOM_FUNCTION uint64_t gf_random(gf_rng *rng) {
    uint64_t mixed = rng->state += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
    return mixed ^ mixed >> 31;
}

GF_RANDOM_FUNCTION int gf_below(gf_rng *rng, int bound) {
    return (int)((gf_random(rng) >> 32) * (uint32_t)bound >> 32);
}

GF_RANDOM_FUNCTION int gf_between(gf_rng *rng, int low, int high) {
    return high <= low ? low : low + gf_below(rng, high - low + 1);
}

GF_RANDOM_FUNCTION bool gf_one_in(gf_rng *rng, int odds) {
    return gf_below(rng, odds) == 0;
}

#endif
