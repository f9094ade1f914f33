/* Putting a Tsu case to the reference. */
#include "memo.h"
#include "search.h"

static tsu_chain play(tsu_field *f, const gf_case *input, size_t turn) {
    return turn ? tsu_play(f, tsu_move_of(input, turn - 1)) : tsu_resolve(f);
}

void tsu_solve_reference(gf_outcome *outcome, const gf_case *input) {
    tsu_field f = tsu_field_of(input);
    for (size_t turn = 0; turn <= gf_move_count(input); turn++) {
        tsu_field sega = f;
        sega.clears_hidden_garbage = true;
        tsu_chain chain = play(&f, input, turn);
        tsu_record_turn(outcome, turn, &f, chain, tsu_placements(&f), reference_tsu_is_dead(&f));

        chain = play(&sega, input, turn);
        tsu_record_sega(outcome, turn, &sega, chain);

        const tsu_search *found = tsu_search_from(&f, tsu_questions_after(input, turn));
        tsu_record_list(outcome, turn, ", expand", &found->children);
        tsu_record_list(outcome, turn, ", probe", &found->trials);
    }
    tsu_add_field(&outcome->answer, &f);
}
