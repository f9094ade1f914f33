/* Puyo's strategies. Each lays out one kind of structure; `finish` then ties it into a chain, so
 * that getting the structure wrong changes the count. docs/built-in.md lists them. */
#include "puyo.h"

#include "build.h"

enum { AREA = WIDTH * HEIGHT, USUAL_EFFORT = 3000, UTMOST_EFFORT = 400000 };

static builder begin(gf_rng *rng, const gf_domain *domain, int fewest_colours) {
    int most = (int)gf_domain_max(domain, "colours");
    bool fewer = gf_one_in(rng, 3) && fewest_colours < most;
    return (builder){.rng = rng, .colours = fewer ? gf_between(rng, fewest_colours, most) : most};
}

/* From `low` up to a share of `high` that grows with the scale. */
static int scaled(gf_rng *rng, int low, int high, int scale) {
    return gf_between(rng, low, low + (high - low) * scale / GF_FULL_SCALE);
}

static cells lowest_rows(int count) {
    return row_cells(count) - row_cells(0);
}

static void deliver(gf_case *c, const builder *u, const gf_domain *domain) {
    int colours = (int)gf_domain_max(domain, "colours");
    board b = u->b;
    for (int i = colours - 1; i > 0; i--) {
        int other = gf_below(u->rng, i + 1);
        cells kept = b.colour[i];
        b.colour[i] = b.colour[other];
        b.colour[other] = kept;
    }
    board_to_case(c, &b);
    if (gf_one_in(u->rng, 2))
        gf_case_mirror(c);
}

static void make_float(builder *u) {
    for (int count = gf_between(u->rng, 1, 6); count > 0; count--) {
        board lifted = u->b;
        cells cell = any_cell(u->rng, filled_cells(&u->b));
        if (gf_one_in(u->rng, 3))
            board_clear(&u->b, cell);
        else if (board_lift(&lifted, gf_one_in(u->rng, 2) ? cell : row_cells(gf_below(u->rng, 6))))
            u->b = lifted;
    }
}

static void finish(gf_case *c, builder *u, const gf_domain *domain, int scale) {
    support(u);
    if (gf_one_in(u->rng, 2))
        heap_on_top(u, gf_one_in(u->rng, 2) ? HEIGHT * scale / GF_FULL_SCALE
                                            : scaled(u->rng, 1, HEIGHT, scale));
    if (vanishing_cells(&u->b) && !gf_one_in(u->rng, 4))
        for (int steps = gf_between(u->rng, 1, 2); steps > 0; steps--)
            append_step(u);
    if (gf_one_in(u->rng, 3))
        for (int steps = scaled(u->rng, 1, 4, scale); steps > 0; steps--)
            prepend_step(u, 4, 1, 40);
    if (gf_domain_max(domain, "floating") && gf_one_in(u->rng, 5))
        make_float(u);
    deliver(c, u, domain);
}

static void make_random(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    builder u = begin(rng, domain, 1);
    int tallest = scaled(rng, 0, HEIGHT + 6, scale + 10);
    bool airy = gf_domain_max(domain, "floating") && gf_one_in(rng, 3);
    for (int x = 0; x < WIDTH; x++) {
        int height = gf_between(rng, tallest > HEIGHT ? tallest - 6 : 0, tallest);
        for (int y = 0; y < height && y < HEIGHT; y++)
            if (!airy || !gf_one_in(rng, 3))
                u.b.colour[gf_below(rng, u.colours)] |= cell_at(x, y);
    }
    deliver(c, &u, domain);
}

static int pick_group_size(gf_rng *rng, int scale) {
    int roll = gf_below(rng, 8);
    if (roll < 5)
        return roll < 3 ? 4 : gf_between(rng, 5, 8);
    return roll < 7 ? scaled(rng, 4, AREA, scale) : AREA * scale / GF_FULL_SCALE - gf_below(rng, 4);
}

static cells pick_cell(gf_rng *rng, int scale) {
    int x = gf_pick_place(rng, WIDTH);
    return cell_at(x, gf_pick_place(rng, 1 + (HEIGHT - 1) * scale / GF_FULL_SCALE));
}

static void make_shape(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    builder u = begin(rng, domain, 3);
    cells start = pick_cell(rng, scale);
    u.b.colour[0] = grow_shape(rng, start, pick_group_size(rng, scale), all_cells());
    finish(c, &u, domain, scale);
}

/* Rings, combs, mazes and stripes in one colour, with filler between. */
static void make_pattern(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    builder u = begin(rng, domain, 3);
    gf_paint(c, rng, domain);
    board painted = board_of_case(c);
    cells chosen = any_cell(rng, filled_cells(&painted));
    for (int colour = 0; colour < COLOURS; colour++)
        if (painted.colour[colour] & chosen)
            u.b.colour[0] = painted.colour[colour] & lowest_rows(scaled(rng, 3, HEIGHT, scale) | 1);
    u.b.colour[0] &= all_cells();
    finish(c, &u, domain, scale);
}

static void make_chain(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    builder u = begin(rng, domain, 3);
    int depth = scaled(rng, 2, LONGEST_CHAIN, scale);
    if (scale == GF_FULL_SCALE && gf_one_in(rng, 3))
        depth = gf_between(rng, LONGEST_CHAIN - 4, LONGEST_CHAIN);
    if (depth < 14 && gf_one_in(rng, 3))
        heap_on_top(&u, gf_between(rng, 1, (AREA - 4 * depth) / WIDTH));
    deepen(&u, depth, u.colours < 4 ? USUAL_EFFORT / 10 : USUAL_EFFORT);
    if (gf_one_in(rng, 3))
        heap_on_top(&u, HEIGHT);
    deliver(c, &u, domain);
}

/* A chain in which steps have large groups, or several. */
static void make_mixed_chain(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    builder u = begin(rng, domain, 2);
    for (int steps = scaled(rng, 2, 14, scale); steps > 0; steps--) {
        int size = gf_one_in(rng, 2) ? 4 : gf_between(rng, 4, gf_one_in(rng, 4) ? 20 : 7);
        if (!prepend_step(&u, size, gf_one_in(rng, 2) ? 1 : gf_between(rng, 1, 3), 80))
            prepend_step(&u, 4, 1, 40);
    }
    finish(c, &u, domain, scale);
}

/* Packs separate groups from the floor up, all in one colour or in as many as there are. */
static void pack_groups(builder *u, int count, int size, bool one_colour) {
    cells room = all_cells();
    for (int y = 0, colour = 0, failures = 0; count > 0 && y < HEIGHT;
         y += !(room & row_cells(y))) {
        cells start = first_cell(room & row_cells(y));
        cells shape =
            grow_shape(u->rng, start, size, room & (failures < 3 ? lowest_rows(y + 2) : room));
        for (int i = 0; i < u->colours && !one_colour; i++) {
            colour = (colour + 1) % u->colours;
            if (!(neighbours_of(shape) & u->b.colour[colour]))
                break;
        }
        if (count_cells(shape) == size && !(neighbours_of(shape) & u->b.colour[colour])) {
            u->b.colour[colour] |= shape;
            room &= ~(one_colour ? shape | neighbours_of(shape) : shape);
            count--;
            failures = 0;
        } else if (++failures > 5) {
            room &= ~start;
            failures = 0;
        }
    }
}

static void make_burst(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    builder u = begin(rng, domain, 2);
    int count = scaled(rng, 2, LONGEST_CHAIN + 6, scale);
    int size = gf_one_in(rng, 4) ? gf_between(rng, 5, 12) : 4;
    pack_groups(&u, count, size, gf_one_in(rng, 4));
    finish(c, &u, domain, scale);
}

/* Tall towers that vanish from under a puyo, and shelves that leave a column many gaps. */
static void make_falls(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    builder u = begin(rng, domain, 3);
    int top = gf_one_in(rng, 2) ? scaled(rng, 4, HEIGHT, scale) : 4 + 8 * scale / GF_FULL_SCALE;
    if (gf_one_in(rng, 2)) {
        for (int towers = gf_between(rng, 1, 3); towers > 0; towers--) {
            int x = gf_pick_place(rng, WIDTH);
            int foot = gf_one_in(rng, 2) ? 0 : gf_below(rng, top - 3);
            board_paint(&u.b, column_cells(x, top - 1) & ~column_cells(x, foot), 0);
            fill_quietly(&u, column_cells(x, top));
        }
    } else {
        bool regular = gf_one_in(rng, 2);
        for (int y = gf_below(rng, 2); y < top; y += regular ? 2 : gf_between(rng, 1, 4)) {
            int length = gf_between(rng, 4, 5);
            cells shelf = row_cells(y) & (cell_at(length, 0) - 1);
            board_paint(&u.b, shelf, gf_below(rng, u.colours));
        }
        fill_quietly(&u, lowest_rows(top) & (cell_at(4, 0) - 1));
    }
    finish(c, &u, domain, scale);
}

/* Where a cell would be if a step off the board came back on the other side, or was diagonal. */
static cells false_neighbour(gf_rng *rng, cells *cell) {
    int x = gf_below(rng, WIDTH - 1);
    int y = gf_below(rng, HEIGHT - 1);
    int skew[2] = {gf_below(rng, 2), 0};
    skew[1] = gf_below(rng, 2);
    switch (gf_below(rng, 4)) {
    case 0:
        *cell = cell_at(WIDTH - 1, y + skew[0]);
        return cell_at(0, y + skew[1]);
    case 1:
        *cell = cell_at(x + skew[0], HEIGHT - 1);
        return cell_at(x + skew[1], 0);
    case 2:
        *cell = cell_at(x, y + skew[0]);
        return cell_at(x + 1, y + 1 - skew[0]);
    default:
        *cell = cell_at(x % 4, y % 10);
        return skew[0] ? *cell << 2 : *cell << 2 * LANE;
    }
}

/* Boards on which something all but vanishes. */
static void make_near_miss(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    builder u = begin(rng, domain, 3);
    int kind = gf_below(rng, 5);
    if (kind == 0) {
        pack_groups(&u, scaled(rng, 1, 30, scale), 3, false);
    } else if (kind == 1 || scale < GF_FULL_SCALE / 2) {
        deepen(&u, scaled(rng, 1, 10, scale), USUAL_EFFORT / 10);
        cells link = any_cell(rng, filled_cells(&u.b));
        board_paint(&u.b, link, gf_below(rng, u.colours));
    } else {
        cells here = 0;
        cells there = false_neighbour(rng, &here);
        int size = gf_between(rng, 1, 3);
        here = grow_shape(rng, here, size, all_cells() & ~there & ~neighbours_of(there));
        there = grow_shape(rng, there, 4 - size, all_cells() & ~here & ~neighbours_of(here));
        u.b.colour[0] = here | there;
    }
    finish(c, &u, domain, scale);
}

const gf_strategy puyo_strategies[] = {
    {"random", 3, make_random},
    {"shape", 5, make_shape},
    {"pattern", 2, make_pattern},
    {"chain", 4, make_chain},
    {"mixed chain", 3, make_mixed_chain},
    {"burst", 3, make_burst},
    {"falls", 3, make_falls},
    {"near miss", 4, make_near_miss},
    {0},
};

static void make_extreme(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    builder u = begin(rng, domain, COLOURS - 1);
    (void)scale;
    climb(&u, USUAL_EFFORT / 5);
    for (int steps = gf_below(rng, 3); steps > 0; steps--)
        append_step(&u);
    deliver(c, &u, domain);
}

/* Columns that mirror or repeat each other, but for a puyo at the top or anywhere. */
static void make_twins(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    builder u = begin(rng, domain, 3);
    int period = gf_below(rng, 4);
    (void)scale;
    deepen(&u, gf_between(rng, 1, 4), 20);
    heap_on_top(&u, gf_between(rng, 4, HEIGHT));
    for (int x = period ? period : WIDTH / 2; x < WIDTH; x++)
        for (cells *set = u.b.colour; set < u.b.colour + COLOURS; set++)
            *set = (*set & ~column_cells(x, HEIGHT)) |
                   (cells)column_of(*set, period ? x - period : WIDTH - 1 - x) << LANE * x;
    cells filled = filled_cells(&u.b);
    board regular = u.b;
    for (int tries = gf_below(rng, 4) * 16; tries > 0; tries--) { /* for a flaw that matters */
        cells flaw = any_cell(rng, gf_one_in(rng, 2) ? filled : filled & ~(filled >> 1));
        u.b = regular;
        board_paint(&u.b, flaw, gf_below(rng, u.colours));
        if (board_depth(u.b) != board_depth(regular))
            break;
    }
    deliver(c, &u, domain);
}

/* A group at which a narrow count or a short queue runs over. */
static void make_round_group(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    builder u = begin(rng, domain, 3);
    int size = 8 << gf_below(rng, 4);
    size += gf_one_in(rng, 2) ? 0 : gf_between(rng, -1, 6);
    u.b.colour[0] = grow_shape(rng, pick_cell(rng, scale), size, all_cells());
    finish(c, &u, domain, scale);
}

const gf_strategy puyo_late_strategies[] = {{"round group", 4, make_round_group},
                                            {"extreme", 36, make_extreme},
                                            {"twins", 10, make_twins},
                                            {0}};

bool puyo_make_chain(gf_case *c, gf_rng *rng, const gf_domain *domain, int steps) {
    builder u = {.rng = rng, .colours = (int)gf_domain_max(domain, "colours")};
    if (steps < 0 || steps > LONGEST_CHAIN || !deepen(&u, steps, UTMOST_EFFORT))
        return false;
    if (steps == 0 || gf_one_in(rng, 2))
        heap_on_top(&u, gf_between(rng, 2, HEIGHT));
    deliver(c, &u, domain);
    return true;
}
