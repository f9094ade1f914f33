/* A set of hashes that can go back to what it was, for when a round is begun again. */
#ifndef GRIDFUZZ_TUPLES_H
#define GRIDFUZZ_TUPLES_H

#include "support/base.h"

/* All zeros is an empty one. Entries count from 1. */
typedef struct {
    struct gf_tuple {
        uint64_t hash;
        size_t next;
    } * entries;
    size_t *buckets;
    size_t count, capacity;
} gf_tuples;

bool gf_tuples_have(const gf_tuples *tuples, uint64_t hash);
void gf_tuples_add(gf_tuples *tuples, uint64_t hash);
void gf_tuples_keep_first(gf_tuples *tuples, size_t count);
void gf_tuples_free(gf_tuples *tuples);

#endif
