#include "input/tuples.h"

static size_t *bucket_of(const gf_tuples *t, uint64_t hash) {
    return &t->buckets[(hash ^ hash >> 32) & (t->capacity - 1)];
}

bool gf_tuples_have(const gf_tuples *t, uint64_t hash) {
    for (size_t at = t->count ? *bucket_of(t, hash) : 0; at; at = t->entries[at].next)
        if (t->entries[at].hash == hash)
            return true;
    return false;
}

static void chain(gf_tuples *t, size_t at) {
    size_t *bucket = bucket_of(t, t->entries[at].hash);
    t->entries[at].next = *bucket;
    *bucket = at;
}

void gf_tuples_add(gf_tuples *t, uint64_t hash) {
    if (t->count == t->capacity) {
        t->capacity = t->capacity ? 2 * t->capacity : 16;
        t->entries = gf_realloc(t->entries, (t->capacity + 1) * sizeof *t->entries);
        free(t->buckets);
        t->buckets = gf_zalloc(t->capacity * sizeof *t->buckets);
        for (size_t at = 1; at <= t->count; at++)
            chain(t, at);
    }
    t->entries[++t->count].hash = hash;
    chain(t, t->count);
}

void gf_tuples_keep_first(gf_tuples *t, size_t count) {
    for (; t->count > count; t->count--)
        *bucket_of(t, t->entries[t->count].hash) = t->entries[t->count].next;
}

void gf_tuples_free(gf_tuples *t) {
    free(t->entries);
    free(t->buckets);
    *t = (gf_tuples){0};
}
