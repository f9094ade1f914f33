#include "modules/take_back.h"

#include "compare/move_sets.h"
#include "compare/view_comparison.h"
#include "support/mapping.h"

enum {
    OTHER_MOVE_ODDS = 8,
    SINGLE_ODDS = 4,
    RUN_ODDS = 16,
    LONGEST_RUN = 8,
    MOST_OTHER_MOVES = 48
};

#define UNDO "undo"

static uint64_t chance_of(const gf_player *p, size_t index) {
    uint64_t mixed = p->width > 0 ? 1 : index + 1;
    for (size_t i = 0; i < p->width; i++)
        mixed = (mixed + (uint64_t)gf_held_move(p, index)[i]) * 0x9E3779B97F4A7C15 + 1;
    return mixed * 0xBF58476D1CE4E5B9 >> 32;
}

/* So that the game can go on, where the failure is one that is ignored. */
static void play_anew(gf_player *p, size_t played) {
    gf_start_model(p);
    for (size_t i = 0; i < played; i++)
        p->module->step(gf_for_the_model(p, gf_held_move(p, i)));
    p->game->scratch->size = 0;
    gf_record_position(p, p->game->scratch);
}

static bool is_as_at(gf_failure *difference, gf_player *p, size_t step) {
    gf_game *game = p->game;
    gf_view_comparison how = {&game->domain->layout,
                              {"the earlier view", "the view now"},
                              game->current->checks.tolerance,
                              NULL};
    gf_span then = gf_recorded_views(p->views);
    gf_span_take(&then, game->view_starts[step], 0);
    if (!game->scratch)
        game->scratch = gf_map_zeros(sizeof *game->scratch);
    game->scratch->size = 0;
    gf_record_position(p, game->scratch);
    return !gf_views_differ(difference, &how, then, gf_recorded_views(game->scratch));
}

/* `move` has been played after `step` steps, and then taken back or, with `again`, played again. */
static bool check(gf_player *p, size_t step, const int64_t *move, bool again) {
    gf_failure difference;
    p->takes_back = is_as_at(&difference, p, step + again);
    if (p->takes_back) {
        gf_note_property(true, UNDO, "");
        return true;
    }
    play_anew(p, step);
    GF_AUTO(gf_text)
    detail = gf_textf("after %s is taken back%s, %s", gf_ask_move_name(p, move).s,
                      again ? " and played again" : "", gf_without_step(difference.summary));
    gf_note_property(false, UNDO, detail.data);
    return false;
}

static bool take_back(gf_player *p, size_t index) {
    p->game->current->step = (int64_t)index + 1;
    p->module->undo(gf_for_the_model(p, gf_held_move(p, index)));
    return check(p, index, gf_held_move(p, index), false);
}

static bool play_again(gf_player *p, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        p->game->current->step = (int64_t)i + 1;
        p->module->step(gf_for_the_model(p, gf_held_move(p, i)));
    }
    return check(p, end - 1, gf_held_move(p, end - 1), true);
}

static bool try_listed(gf_player *p, size_t index, size_t listed) {
    gf_other_move *other = &p->game->current->other_move;
    int64_t held[GF_MAX_HEADER] = {0};
    if (listed >= p->game->listed.count ||
        !gf_hold_listed_move(held, p, gf_move_in(&p->game->listed, listed), false))
        return true;
    p->game->current->step = (int64_t)index + 1;
    memcpy(other->values, held, sizeof held);
    other->is_tried = gf_compare_moves(held, gf_held_move(p, index), p->width) != 0;
    p->module->step(gf_for_the_model(p, held));
    p->module->undo(gf_for_the_model(p, held));
    bool is_restored = check(p, index, held, false);
    other->is_tried = false;
    return is_restored;
}

void gf_try_another_move(gf_player *p, size_t index) {
    uint64_t chance = chance_of(p, index);
    if (p->module->moves && chance % OTHER_MOVE_ODDS == 1)
        try_listed(p, index, chance / OTHER_MOVE_ODDS % p->game->listed.count);
}

void gf_take_back_some(gf_player *p, size_t played) {
    uint64_t chance = chance_of(p, played - 1);
    if (chance % SINGLE_ODDS != 0)
        return;
    size_t first =
        played -
        gf_shorter(played, chance % RUN_ODDS == 0 ? 2 + chance / RUN_ODDS % (LONGEST_RUN - 1) : 1);
    for (size_t i = played; i > first && take_back(p, i - 1);)
        i--;
    if (!p->takes_back || !play_again(p, first, played))
        play_anew(p, played);
    p->game->current->step = (int64_t)played;
}

/* Other moves are tried only where the game has one, so it gets no longer than the limits allow. */
void gf_take_back_all(gf_player *p, size_t played) {
    if (played > 0 && take_back(p, played - 1)) {
        size_t count = p->module->moves ? p->game->listed.count : 0;
        for (size_t i = 0; i < count && try_listed(p, played - 1, i);)
            i += 1 + count / MOST_OTHER_MOVES;
        for (size_t i = p->takes_back && play_again(p, played - 1, played) ? played : 0;
             i > 0 && take_back(p, i - 1);)
            i--;
    }
    p->game->current->step = (int64_t)played;
}
