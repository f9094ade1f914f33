#include "memo.h"

#include <string.h>

/* Room for a long game and its mutants, yet small enough to stay in the processor's cache. */
enum { SLOTS = 1024 };

size_t tsu_hash_field(const tsu_field *f) {
    uint64_t hash = f->clears_hidden_garbage;
    for (int x = 1; x <= TSU_COLUMNS; x++) {
        uint64_t low;
        uint64_t high;
        memcpy(&low, &f->cell[x][1], sizeof low);
        memcpy(&high, &f->cell[x][TSU_ROWS + 1 - sizeof high], sizeof high);
        hash = (hash + low + 3 * high + f->mark[x]) * 0x9E3779B97F4A7C15;
        hash ^= hash >> 32;
    }
    return (size_t)(hash * 0x9E3779B97F4A7C15 >> 32);
}

bool tsu_same_field(const tsu_field *a, const tsu_field *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

tsu_chain tsu_resolve(tsu_field *f) {
    static struct resolved {
        tsu_field before, after;
        tsu_chain chain;
    } memo[SLOTS];
    struct resolved *slot = &memo[tsu_hash_field(f) % SLOTS];
    if (!tsu_same_field(&slot->before, f)) {
        slot->before = slot->after = *f;
        slot->chain = reference_tsu_resolve(&slot->after);
    }
    *f = slot->after;
    return slot->chain;
}

static uint32_t placements_of(const tsu_field *f) {
    bool reachable[TSU_COLUMNS + 1][4];
    uint32_t placements = 0;
    reference_tsu_reach(reachable, f);
    for (int x = 1; x <= TSU_COLUMNS; x++)
        for (int rotation = 0; rotation < 4; rotation++)
            placements |= reachable[x][rotation] ? tsu_placement(x, rotation) : 0;
    return placements;
}

uint32_t tsu_placements(const tsu_field *f) {
    static struct reached {
        tsu_field field;
        uint32_t placements;
    } memo[SLOTS];
    struct reached *slot = &memo[tsu_hash_field(f) % SLOTS];
    if (!tsu_same_field(&slot->field, f))
        *slot = (struct reached){*f, placements_of(f)};
    return slot->placements;
}
