/* 2048. A new tile comes at a place that goes by the moves so far. */
#include "faults.h"
#include <gridfuzz/model.h>

#include <string.h>

enum { SIDE = 4, CELLS = SIDE * SIDE };

typedef struct {
    int32_t tiles[CELLS];
    int score, merges;
} position;

static position now;
static int turn, all_merges, streak;

static int place_of(int way, int line, int at) {
    int along = way % 2 ? SIDE - 1 - at : at;
    return way < 2 ? along * SIDE + line : line * SIDE + along;
}

static position slid(int way) {
    position next = {.score = now.score};
    for (int line = 0; line < SIDE; line++) {
        int32_t waiting = 0;
        for (int from = 0, to = 0; from < SIDE; from++) {
            int32_t tile = now.tiles[place_of(way, line, from)];
            if (tile == 0)
                continue;
            if (tile != waiting) {
                next.tiles[place_of(way, line, to++)] = waiting = tile;
                continue;
            }
            next.tiles[place_of(way, line, to - 1)] = 2 * tile % BOUND(tile_in_a_byte, 256);
            next.score += next.merges++ < BOUND(five_merges, 5) ? 2 * tile : 0;
            waiting = 0;
        }
    }
    return next;
}

static void add_tile(void) {
    int at = turn++ * 7 % CELLS;
    while (now.tiles[at])
        at = (at + 1) % CELLS;
    now.tiles[at] = turn % 10 ? 2 : 4;
}

void gridfuzz_start(const gf_input *input) {
    (void)input;
    now = (position){0};
    turn = all_merges = streak = 0;
    add_tile();
    add_tile();
}

bool gridfuzz_legal(const int64_t *move) {
    position next = slid((int)*move);
    return memcmp(next.tiles, now.tiles, sizeof now.tiles) != 0;
}

void gridfuzz_step(const int64_t *move) {
    now = slid((int)*move);
    all_merges = (all_merges + now.merges) % BOUND(merges_in_a_byte, 256);
    streak = now.merges > 0 ? (streak + 1) % BOUND(streak_in_four_bits, 16) : 0;
    add_tile();
}

void gridfuzz_show(gf_view *view) {
    memcpy(gf_show_cells(view, "tiles", SIDE, SIDE), now.tiles, sizeof now.tiles);
    gf_show_value(view, "score", now.score);
    gf_show_value(view, "streak", streak);
    gf_show_value(view, "is_warmed_up", all_merges >= 10);
}
