#include "input/shorter_games.h"

#include "input/moves.h"

enum { SHORTEST_SEARCHED = 4, TRIES_BY_LENGTH = 6, MOST_TRIES = 2000 };

typedef struct {
    int64_t *values;
    size_t count, width;
} game;

static int64_t *move_at(const game *g, size_t index) {
    return &g->values[index * g->width];
}

static size_t any_before(gf_rng *rng, size_t end) {
    return (size_t)gf_below(rng, (int)gf_max(1, (int64_t)end));
}

static void drop(game *g, size_t first, size_t count) {
    memmove(move_at(g, first), move_at(g, first + count),
            (g->count - first - count) * g->width * sizeof *g->values);
    g->count -= count;
}

static void swap_moves(const game *g, size_t a, size_t b) {
    gf_swap_moves(move_at(g, a), move_at(g, b), g->width);
}

/* Where two take turns, a move of each goes, and every other stays its player's. */
static void drop_one_of_each(game *g, size_t earlier, size_t later) {
    later -= (later - earlier + 1) % 2;
    for (size_t i = earlier; i + 2 < later; i += 2)
        swap_moves(g, i, i + 2);
    drop(g, later - 1, 2);
}

/* A later move may go on from where an earlier one has ended. One move then does for both. */
static void join_moves(const game *g, size_t earlier, gf_rng *rng) {
    size_t from = any_before(rng, g->width);
    size_t to = from + 1 < g->width ? from + 1 : 0;
    for (size_t later = earlier + 1; later < g->count; later++) {
        if (move_at(g, later)[from] == move_at(g, earlier)[to]) {
            move_at(g, later)[from] = move_at(g, earlier)[from];
            return;
        }
    }
}

/* Changes that keep the length open new ways to shorten it. The last move is left as it is. */
static void change(game *g, gf_rng *rng) {
    size_t end = g->count - 1;
    size_t a = any_before(rng, end);
    size_t b = any_before(rng, end);
    size_t first = gf_shorter(a, b);
    size_t last = a + b - first;
    size_t value = any_before(rng, g->width);
    int roll = gf_below(rng, 10);
    if (roll < 4 && first < last) {
        if (gf_one_in(rng, 2))
            join_moves(g, first, rng);
        drop_one_of_each(g, first, last);
    } else if (roll < 6) {
        drop(g, a, gf_shorter(end - a, 2 + 2 * any_before(rng, roll == 4 ? 2 : end / 2)));
    } else if (roll == 6) {
        drop(g, a, 1);
    } else if (roll == 7) {
        swap_moves(g, first, last - (last - first) % 2);
    } else {
        move_at(g, a)[value] = move_at(g, b)[any_before(rng, g->width)] + gf_between(rng, -1, 1);
    }
}

static bool make_candidate(gf_case *candidate, const gf_case *from, gf_rng *rng,
                           const gf_domain *domain) {
    const gf_case *list = gf_moves_of(&domain->layout, from);
    game g = {NULL, list->part_count, gf_move_width(&domain->layout)};
    g.values = gf_alloc(g.count * g.width * sizeof *g.values);
    for (size_t i = 0; i < g.count; i++)
        memcpy(move_at(&g, i), list->parts[i].header, g.width * sizeof *g.values);
    change(&g, rng);
    gf_case_copy(candidate, from);
    gf_set_moves(candidate, domain, g.values, g.count);
    free(g.values);
    return gf_try_to_fit(candidate, domain) &&
           domain->move_filter->play(domain->move_filter, candidate, GF_MEND_ILLEGAL, rng);
}

bool gf_shorten_game(gf_shrinker *s) {
    const gf_domain *domain = s->domain;
    if (s->section != domain->layout.moves || !domain->move_filter)
        return false;
    int64_t before = gf_count_steps(domain, s->best);
    if (s->searched_length > 0 && (size_t)before + 2 >= s->searched_length)
        return false;
    GF_AUTO(gf_case) current = {0};
    GF_AUTO(gf_case) candidate = {0};
    gf_rng rng = {gf_case_hash(s->best)};
    gf_case_copy(&current, s->best);
    int64_t length = before;
    for (int64_t tries = 0;
         length >= SHORTEST_SEARCHED &&
         tries < gf_min(TRIES_BY_LENGTH * length * length, MOST_TRIES) && gf_may_go_on(s);
         tries++) {
        if (!make_candidate(&candidate, &current, &rng, domain) ||
            gf_case_equal(&candidate, &current) || !gf_try_case(s, &candidate))
            continue;
        gf_case_copy(&current, &candidate);
        tries = gf_count_steps(domain, &current) < length ? 0 : tries;
        length = gf_count_steps(domain, &current);
    }
    s->searched_length = (size_t)length;
    return length < before;
}
