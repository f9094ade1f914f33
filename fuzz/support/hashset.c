#include "support/hashset.h"

/* Zero marks a free slot, so it is stored as one. */
static uint64_t *slot_for(const gf_hashset *set, uint64_t hash) {
    size_t at = hash % set->capacity;
    while (set->slots[at] && set->slots[at] != hash)
        at = (at + 1) % set->capacity;
    return &set->slots[at];
}

static void grow(gf_hashset *set) {
    gf_hashset old = *set;
    set->capacity = 2 * old.capacity + 255;
    set->slots = gf_zalloc(set->capacity * sizeof *set->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i])
            *slot_for(set, old.slots[i]) = old.slots[i];
    free(old.slots);
}

bool gf_hashset_has(const gf_hashset *set, uint64_t hash) {
    return set->capacity > 0 && *slot_for(set, hash + !hash) != 0;
}

bool gf_hashset_add(gf_hashset *set, uint64_t hash) {
    if (gf_hashset_has(set, hash))
        return false;
    if (2 * set->count >= set->capacity)
        grow(set);
    *slot_for(set, hash + !hash) = hash + !hash;
    set->count++;
    return true;
}

void gf_hashset_free(gf_hashset *set) {
    free(set->slots);
    *set = (gf_hashset){0};
}
