/* Expand and probe are what their words say: try everything. */
#include "search.h"

#include "memo.h"

static void expand(tsu_list *list, const tsu_field *f, uint32_t placements, tsu_questions asked) {
    list->size = 0;
    for (int rotation = 0; rotation < 4; rotation++) {
        for (int x = 1; x <= TSU_COLUMNS; x++) {
            if (!(placements & tsu_placement(x, rotation)))
                continue;
            if (asked.axis == asked.child && rotation >= 2 &&
                placements & tsu_placement(x - (rotation == 3), rotation - 2))
                continue; /* its twin has come first */
            tsu_field child = *f;
            reference_tsu_place(&child, TSU_SYMBOLS[asked.axis], TSU_SYMBOLS[asked.child], x,
                                rotation);
            tsu_chain chain = reference_tsu_resolve(&child);
            tsu_list_result(list, (int[]){x, rotation, reference_tsu_is_dead(&child)}, &child,
                            chain);
        }
    }
}

static void probe(tsu_list *list, const tsu_field *f, tsu_questions asked) {
    list->size = 0;
    for (int colour = 1; colour <= TSU_COLOURS; colour++) {
        for (int x = 1; x <= TSU_COLUMNS; x++) {
            tsu_field trial = *f;
            tsu_chain chain = {0};
            int count = 0;
            for (; !chain.steps && count < asked.most && reference_tsu_height(&trial, x) < 12;
                 count++) {
                reference_tsu_drop(&trial, x, TSU_SYMBOLS[colour]);
                chain = reference_tsu_resolve(&trial);
            }
            if (chain.steps)
                tsu_list_result(list, (int[]){x, colour, count}, &trial, chain);
        }
    }
}

static bool same_questions(tsu_questions a, tsu_questions b) {
    return a.axis == b.axis && a.child == b.child && a.most == b.most &&
           a.clears_hidden_garbage == b.clears_hidden_garbage;
}

/* The latest searches are kept as memo.h describes, since a mutant shares turns with its parent. */
const tsu_search *tsu_search_from(const tsu_field *f, tsu_questions asked) {
    enum { SLOTS = 256 };
    static struct searched {
        tsu_field field;
        tsu_questions asked;
        tsu_search found;
    } memo[SLOTS];
    struct searched *slot = &memo[tsu_hash_field(f) % SLOTS];
    if (tsu_same_field(&slot->field, f) && same_questions(slot->asked, asked))
        return &slot->found;
    tsu_field parent = *f;
    parent.clears_hidden_garbage = asked.clears_hidden_garbage;
    slot->field = *f;
    slot->asked = asked;
    expand(&slot->found.children, &parent, tsu_placements(f), asked);
    probe(&slot->found.trials, &parent, asked);
    return &slot->found;
}
