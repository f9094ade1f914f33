/* Putting a Tsu case to the reference. Expand and probe are what their words say: try everything.
 */
#include "record.h"

static uint32_t placements_of(const tsu_field *f) {
    bool reachable[TSU_COLUMNS + 1][4];
    uint32_t placements = 0;
    reference_tsu_reach(reachable, f);
    for (int x = 1; x <= TSU_COLUMNS; x++)
        for (int rotation = 0; rotation < 4; rotation++)
            placements |= (uint32_t)reachable[x][rotation] << (8 * rotation + x - 1);
    return placements;
}

static void expand(tsu_list *list, const tsu_field *f, tsu_questions asked) {
    list->size = 0;
    bool reachable[TSU_COLUMNS + 1][4];
    reference_tsu_reach(reachable, f);
    for (int rotation = 0; rotation < 4; rotation++) {
        for (int x = 1; x <= TSU_COLUMNS; x++) {
            bool has_twin = rotation >= 2 && reachable[x - (rotation == 3)][rotation - 2];
            if (!reachable[x][rotation] || (asked.axis == asked.child && has_twin))
                continue;
            tsu_field child = *f;
            tsu_chain chain = tsu_play(&child, (tsu_move){asked.axis, asked.child, x, rotation});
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
                 count++)
                chain = tsu_play(&trial, (tsu_move){.axis = colour, .column = x});
            if (chain.steps)
                tsu_list_result(list, (int[]){x, colour, count}, &trial, chain);
        }
    }
}

void tsu_solve_reference(gf_outcome *outcome, const gf_case *input) {
    tsu_field f = tsu_field_of(input);
    for (size_t turn = 0; turn <= gf_move_count(input); turn++) {
        tsu_field sega = f;
        sega.clears_hidden_garbage = true;
        tsu_chain chain =
            turn ? tsu_play(&f, tsu_move_of(input, turn - 1)) : reference_tsu_resolve(&f);
        tsu_record_turn(outcome, turn, &f, chain, placements_of(&f), reference_tsu_is_dead(&f));

        chain = turn ? tsu_play(&sega, tsu_move_of(input, turn - 1)) : reference_tsu_resolve(&sega);
        tsu_record_sega(outcome, turn, &sega, chain);

        tsu_questions asked = tsu_questions_after(input, turn);
        tsu_field parent = f;
        parent.clears_hidden_garbage = asked.clears_hidden_garbage;
        tsu_list list;
        expand(&list, &parent, asked);
        tsu_record_list(outcome, turn, ", expand", &list);
        probe(&list, &parent, asked);
        tsu_record_list(outcome, turn, ", probe", &list);
    }
    tsu_add_field(&outcome->answer, &f);
}
