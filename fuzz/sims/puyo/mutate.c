/* Puyo's mutations and crossover: moves that keep a chain alive more often than byte flips do. */
#include "puyo.h"

#include "build.h"

static void insert_puyo(builder *u) {
    cells filled = filled_cells(&u->b);
    cells place = any_cell(u->rng, (filled | filled << 1 | row_cells(0)) & all_cells());
    if (board_lift(&u->b, place))
        board_paint(&u->b, place, gf_below(u->rng, u->colours));
}

static void insert_group(builder *u) {
    cells start = any_cell(u->rng, filled_cells(&u->b) | row_cells(0));
    cells shape = grow_shape(u->rng, start, gf_between(u->rng, 2, 6), all_cells());
    board lifted = u->b;
    if (gf_one_in(u->rng, 2) && board_lift(&lifted, shape))
        u->b = lifted;
    board_paint(&u->b, shape, gf_below(u->rng, u->colours));
    support(u);
}

static void remove_puyo(builder *u) {
    board_clear(&u->b, any_cell(u->rng, filled_cells(&u->b)));
    if (!gf_one_in(u->rng, 4))
        board_settle(&u->b);
}

static void join_neighbour(builder *u) {
    int colour = gf_below(u->rng, u->colours);
    cells beside = neighbours_of(u->b.colour[colour]) & filled_cells(&u->b) & ~u->b.colour[colour];
    board_paint(&u->b, any_cell(u->rng, beside), colour);
}

/* Backs up a few steps and builds on from there, which can leave a dead end. */
static void regrow(builder *u) {
    int depth = board_depth(u->b);
    for (int steps = gf_between(u->rng, 1, 3); steps > 0; steps--)
        board_step(&u->b);
    if (is_settled(filled_cells(&u->b)))
        deepen(u, depth < LONGEST_CHAIN ? depth + 1 : depth, 6);
}

bool puyo_mutate(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    builder u = {board_of_case(c), rng, (int)gf_domain_max(domain, "colours")};
    int roll = gf_below(rng, 32);
    if (roll < 5)
        insert_puyo(&u);
    else if (roll < 10)
        remove_puyo(&u);
    else if (roll < 15)
        join_neighbour(&u);
    else if (roll < 19)
        insert_group(&u);
    else if (roll < 21)
        board_step(&u.b);
    else if (roll < 24)
        prepend_step(&u, gf_one_in(rng, 4) ? 5 : 4, 1, 16);
    else if (roll == 24)
        append_step(&u);
    else if (roll == 25)
        regrow(&u);
    else
        return false;
    board_to_case(c, &u.b);
    return true;
}

/* Some columns of each, or one board's lower rows under the other's upper ones. */
bool puyo_cross(gf_case *c, const gf_case *other, gf_rng *rng) {
    board mine = board_of_case(c);
    board theirs = board_of_case(other);
    cells kept = gf_one_in(rng, 2) ? cell_at(gf_between(rng, 1, WIDTH - 1), 0) - 1
                                   : row_cells(gf_between(rng, 1, HEIGHT - 1)) - row_cells(0);
    for (int colour = 0; colour < COLOURS; colour++)
        mine.colour[colour] = (mine.colour[colour] & kept) | (theirs.colour[colour] & ~kept);
    board_settle(&mine);
    board_to_case(c, &mine);
    return true;
}
