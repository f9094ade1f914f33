/* The situations that a Tsu case can show. */
#include "tsu.h"

#include "memo.h"

enum { STEPS, MOVE, PLACEMENTS, EVENT, LENGTH, STEPS_BY_TURN, BONUS, TOPS, MARKED_TOPS };
enum { ALL_CLEAR, DEATH, MARK, GARBAGE_CLEARED, HIDDEN_PUYO, HIDDEN_GARBAGE, EVENTS };
enum { LONGEST_CHAIN = 19, MOST_BONUS = 63, TRIPLES = 4 * 4 * 4 };

static const char *const moves[] = {"child above", "child right", "child below",
                                    "child left",  "one puyo",    "garbage"};
static const char *const shares[] = {"none", "1-7", "8-14", "15-21", "all 22"};
static const char *const events[] = {"all clear",        "death",
                                     "a mark in row 14", "garbage cleared",
                                     "a puyo in row 13", "garbage in row 13"};
static const char *const lengths[] = {"none", "1-9", "10-99", "100 or more"};

const gf_feature tsu_features[] = {
    [STEPS] = {"chain steps", 0, LONGEST_CHAIN, NULL, false},
    [MOVE] = {"move", 0, 5, moves, false},
    [PLACEMENTS] = {"placements in reach", 0, 4, shares, false},
    [EVENT] = {"event", 0, EVENTS - 1, events, false},
    [LENGTH] = {"moves", 0, 3, lengths, false},
    [STEPS_BY_TURN] = {"steps of a chain that a move fires", 0, LONGEST_CHAIN, NULL, true},
    [BONUS] = {"bonus of a lone step", 0, MOST_BONUS, NULL, true},
    [TOPS] = {"heights from 10 up of three columns side by side", 0, 4 * TRIPLES - 1, NULL, true},
    [MARKED_TOPS] = {"the same around a mark", 0, TRIPLES - 1, NULL, true},
    {0},
};

static int count_of(const tsu_field *f, bool of_garbage) {
    int count = 0;
    for (int x = 1; x <= TSU_COLUMNS; x++)
        for (int y = 1; y <= TSU_ROWS; y++)
            count += f->cell[x][y] != '.' && (f->cell[x][y] == 'O') == of_garbage;
    return count;
}

/* A wall is as a full column. */
static int tops_around(const tsu_field *f, int x) {
    int triple = 0;
    for (int at = x - 1; at <= x + 1; at++) {
        int height = at < 1 || at > TSU_COLUMNS ? TSU_ROWS : reference_tsu_height(f, at);
        triple = 4 * triple + (height > 10 ? height - 10 : 0);
    }
    return triple;
}

static void observe_field(gf_observer *observer, const tsu_field *f) {
    int placements = __builtin_popcount(tsu_placements(f));
    for (int x = 1; x <= TSU_COLUMNS; x++) {
        if (x > 1 && x < TSU_COLUMNS)
            gf_note(observer, TOPS, (x - 2) * TRIPLES + tops_around(f, x));
        if (f->mark[x]) {
            gf_note(observer, EVENT, MARK);
            gf_note(observer, MARKED_TOPS, tops_around(f, x));
        }
        if (f->cell[x][TSU_ROWS] != '.')
            gf_note(observer, EVENT, f->cell[x][TSU_ROWS] == 'O' ? HIDDEN_GARBAGE : HIDDEN_PUYO);
    }
    gf_note(observer, PLACEMENTS, (placements + 6) / 7);
    if (reference_tsu_is_dead(f))
        gf_note(observer, EVENT, DEATH);
}

void tsu_observe(gf_observer *observer, const gf_case *input, const gf_outcome *expected) {
    tsu_field f = tsu_field_of(input);
    size_t count = gf_move_count(input);
    (void)expected;
    gf_note(observer, LENGTH, (count > 0) + (count > 9) + (count > 99));
    for (size_t turn = 0; turn <= count; turn++) {
        tsu_move move = turn ? tsu_move_of(input, turn - 1) : (tsu_move){0};
        int garbage = count_of(&f, true);
        int coloured = count_of(&f, false) + (move.axis && move.axis != GARBAGE) + (move.child > 0);
        tsu_chain chain = turn ? tsu_play(&f, move) : tsu_resolve(&f);
        gf_note(observer, STEPS, chain.steps);
        if (turn > 0) {
            gf_note(observer, MOVE, move.child ? move.rotation : 4 + (move.axis == GARBAGE));
            gf_note(observer, STEPS_BY_TURN, chain.steps);
        }
        if (chain.steps == 1)
            gf_note(observer, BONUS, chain.score / 10 / (coloured - count_of(&f, false)));
        if (chain.is_all_clear)
            gf_note(observer, EVENT, ALL_CLEAR);
        if (count_of(&f, true) < garbage)
            gf_note(observer, EVENT, GARBAGE_CLEARED);
        observe_field(observer, &f);
    }
}
