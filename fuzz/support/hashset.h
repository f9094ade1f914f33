/* A set of 64-bit hashes. All zeros is an empty one. */
#ifndef GRIDFUZZ_HASHSET_H
#define GRIDFUZZ_HASHSET_H

#include "support/base.h"

typedef struct {
    uint64_t *slots;
    size_t count, capacity;
} gf_hashset;

/* Returns true if the hash is new. */
bool gf_hashset_add(gf_hashset *set, uint64_t hash);
bool gf_hashset_has(const gf_hashset *set, uint64_t hash);
void gf_hashset_free(gf_hashset *set);

#endif
