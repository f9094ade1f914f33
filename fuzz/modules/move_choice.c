#include "modules/move_choice.h"

gf_play_style gf_draw_play_style(gf_rng *rng) {
    static const int rivals[] = {4, 16, 64, 64};
    gf_play_style style = {.leaning = gf_below(rng, GF_LEANINGS)};
    style.rivals = rivals[gf_below(rng, GF_COUNT(rivals))];
    style.salt = gf_random(rng);
    return style;
}

static uint64_t distance(const int64_t *a, const int64_t *b, size_t width) {
    uint64_t sum = 0;
    for (size_t i = 0; i < width; i++)
        sum += a[i] > b[i] ? (uint64_t)a[i] - (uint64_t)b[i] : (uint64_t)b[i] - (uint64_t)a[i];
    return sum;
}

/* As when a piece moves on from where it has gone. */
static bool goes_on_from(const int64_t *move, const int64_t *earlier, size_t width) {
    for (size_t i = 0; i < width; i++)
        for (size_t later = i + 1; later < width; later++)
            if (move[i] == earlier[later])
                return true;
    return false;
}

static uint8_t *times_listed(gf_play_style *style, const int64_t *move, size_t place) {
    return &style->listed[((uint64_t)move[place] + 67 * place) % sizeof style->listed];
}

static void count_listed(gf_play_style *style, const gf_move_set *listed) {
    for (size_t i = 0; i < listed->count; i++) {
        for (size_t place = 0; place < listed->width; place++) {
            uint8_t *times = times_listed(style, gf_move_in(listed, i), place);
            *times += *times < 3;
        }
    }
}

/* Less is better. */
static uint64_t cost_of(const gf_player *p, const int64_t *move, size_t index,
                        gf_play_style *style) {
    size_t back = 1 + (style->salt / 8 % 4 > 0); /* mostly its own player's, where two take turns */
    uint64_t fewest = UINT8_MAX;
    switch (style->leaning) {
    case GF_FAVOURED_VALUES:
        return ((uint64_t)move[style->salt % p->width] + style->salt) * (style->salt | 1) *
                   0x9E3779B97F4A7C15 >>
               61;
    case GF_NEAR_EARLIER_MOVE:
        return index < back ? 0 : distance(move, gf_held_move(p, index - back), p->width);
    case GF_ON_FROM_EARLIER_MOVE:
        return index >= back && !goes_on_from(move, gf_held_move(p, index - back), p->width);
    case GF_UNUSUAL_VALUES:
        for (size_t place = 0; place < p->width; place++)
            fewest = gf_shorter(fewest, *times_listed(style, move, place));
        return fewest;
    default:
        return 0;
    }
}

static bool draw_listed(gf_player *p, size_t index, gf_play_style *style, gf_rng *rng) {
    const gf_move_set *listed = &p->game->listed;
    size_t best = 0;
    uint64_t least = UINT64_MAX;
    for (int i = 0; listed->count > 0 && least > 0 && i < style->rivals; i++) {
        size_t rival = (size_t)gf_below(rng, (int)listed->count);
        uint64_t cost = cost_of(p, gf_move_in(listed, rival), index, style);
        best = cost < least ? rival : best;
        least = cost < least ? cost : least;
    }
    if (style->leaning == GF_UNUSUAL_VALUES)
        count_listed(style, listed);
    for (size_t i = 0; i < listed->count; i++)
        if (gf_hold_listed_move(gf_held_move(p, index), p,
                                gf_move_in(listed, (best + i) % listed->count), true))
            return true;
    return false;
}

bool gf_draw_legal_move(gf_player *p, size_t index, gf_play_style *style, gf_rng *rng) {
    if (p->module->moves)
        return draw_listed(p, index, style, rng);
    gf_move_space *space = gf_space_of(p->game);
    gf_shuffle_moves(space, rng);
    while (gf_next_move(gf_held_move(p, index), space, rng))
        if (!p->module->legal || p->module->legal(gf_for_the_model(p, gf_held_move(p, index))))
            return true;
    return false;
}

bool gf_find_similar_move(gf_player *p, size_t index, gf_rng *rng) {
    enum { REACH = 64 };
    gf_move_space *space = gf_space_of(p->game);
    int64_t *move = gf_held_move(p, index);
    size_t first = (size_t)gf_below(rng, (int)p->width);
    int64_t sign = gf_one_in(rng, 2) ? 1 : -1;
    for (size_t turn = 0; turn < p->width; turn++) {
        size_t i = (first + turn) % p->width;
        int64_t own = move[i];
        for (int64_t tries = 2;
             tries < 2 * gf_min(REACH, (int64_t)gf_shorter(space->counts[i], REACH)); tries++) {
            move[i] = own + tries / 2 * (tries % 2 ? sign : -sign) * space->choices[i].step;
            if (gf_is_in_space(space, move) && gf_allows(p, move))
                return true;
        }
        move[i] = own;
    }
    return false;
}
