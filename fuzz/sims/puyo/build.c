#include "build.h"

cells grow_shape(gf_rng *rng, cells start, int size, cells room) {
    enum { UPRIGHT, FLAT, SNAKE, STYLES = 8 };
    int style = gf_below(rng, STYLES);
    cells shape = start;
    for (cells last = start; size > 1 && last; size--) {
        cells frontier = neighbours_of(shape) & room & ~shape;
        cells liked = frontier;
        if (style == UPRIGHT)
            liked &= shape << 1 | shape >> 1;
        else if (style == FLAT)
            liked &= shape << LANE | shape >> LANE;
        else if (style <= SNAKE + 1)
            liked &= neighbours_of(last) & ~neighbours_of(shape & ~last);
        last = any_cell(rng, liked ? liked : frontier);
        shape |= last;
    }
    return shape;
}

/* Clumpy filler is full of twos and threes, which a small fault turns into fours. */
static int quiet_colour(builder *u, cells cell, bool clumpy) {
    int first = gf_below(u->rng, u->colours);
    int quiet = -1;
    for (int i = 0; i < u->colours; i++) {
        int colour = (first + i) % u->colours;
        if (vanishing_among(u->b.colour[colour] | cell) & cell)
            continue;
        if (!clumpy || (neighbours_of(cell) & u->b.colour[colour]))
            return colour;
        quiet = colour;
    }
    return quiet < 0 ? first : quiet;
}

void fill_quietly(builder *u, cells wanted) {
    bool clumpy = gf_one_in(u->rng, 2);
    for (cells rest = wanted & ~filled_cells(&u->b); rest; rest &= rest - 1)
        u->b.colour[quiet_colour(u, first_cell(rest), clumpy)] |= first_cell(rest);
}

void support(builder *u) {
    cells wanted = 0;
    for (int x = 0; x < WIDTH; x++)
        wanted |= column_cells(x, height_of(filled_cells(&u->b), x));
    fill_quietly(u, wanted);
}

void heap_on_top(builder *u, int height) {
    int depth = board_depth(u->b);
    bool level = gf_one_in(u->rng, 2);
    for (int x = 0; x < WIDTH; x++) {
        int top = level ? height : gf_between(u->rng, 0, height);
        for (int attempt = 0; attempt < 3 && height_of(filled_cells(&u->b), x) < top; attempt++) {
            board before = u->b;
            fill_quietly(u, column_cells(x, top));
            if (board_depth(u->b) != depth)
                u->b = before;
        }
    }
}

/* Where a new group could be: no higher in a column than the pile would then reach. */
static cells room_for(cells filled, int size) {
    cells room = 0;
    for (int x = 0; x < WIDTH; x++) {
        int height = height_of(filled, x);
        if (height < HEIGHT)
            room |= column_cells(x, height + size < HEIGHT ? height + size : HEIGHT);
    }
    return room;
}

/* The new step must break up the groups that vanish now, so it starts in or under one of them. */
static cells starting_cell(gf_rng *rng, cells vanishing, cells room) {
    if (!vanishing)
        return any_cell(rng, room & (row_cells(3) - row_cells(0)));
    cells start = any_cell(rng, vanishing & room);
    if (start && gf_one_in(rng, 3))
        start >>= gf_between(rng, 0, index_of(start) % LANE);
    return start;
}

static bool try_prepend(builder *u, cells vanishing, cells room, int size, int groups) {
    board inserted = {{0}};
    cells taken = 0;
    for (int i = 0; i < groups; i++) {
        cells start =
            i == 0 ? starting_cell(u->rng, vanishing, room) : any_cell(u->rng, room & ~taken);
        cells shape = grow_shape(u->rng, start, size, room & ~taken);
        inserted.colour[gf_below(u->rng, u->colours)] |= shape;
        taken |= shape;
    }
    board earlier = u->b;
    if (!taken || !board_lift(&earlier, taken) || !is_settled(filled_cells(&earlier) | taken))
        return false;
    for (int colour = 0; colour < COLOURS; colour++)
        earlier.colour[colour] |= inserted.colour[colour];
    if (vanishing_cells(&earlier) != taken)
        return false;
    u->b = earlier;
    return true;
}

bool prepend_step(builder *u, int size, int groups, int attempts) {
    cells vanishing = vanishing_cells(&u->b);
    cells room = room_for(filled_cells(&u->b), size * groups);
    if (count_cells(filled_cells(&u->b)) + size * groups > WIDTH * HEIGHT ||
        (vanishing && !(vanishing & room)))
        return false;
    for (; attempts > 0; attempts--)
        if (try_prepend(u, vanishing, room, size, groups))
            return true;
    return false;
}

cells pick_among(cells among, cells places) {
    cells picked = 0;
    for (int x = 0; x < WIDTH; x++) {
        unsigned rest = column_of(among, x);
        for (unsigned wanted = column_of(places, x); wanted; wanted >>= 1, rest &= rest - 1)
            picked |= (cells)(wanted & 1 ? rest & -rest : 0) << LANE * x;
    }
    return picked;
}

/* Plays the chain, tracking which of the first board's cells, or the free ones above, are left. */
static cells survivors(board b, int *depth) {
    cells left = all_cells();
    for (*depth = 0; vanishing_cells(&b); ++*depth) {
        left &= ~pick_among(left, vanishing_cells(&b));
        board_step(&b);
    }
    return left;
}

bool append_step(builder *u) {
    enum { ATTEMPTS = 40 };
    int depth = 0;
    cells left = survivors(u->b, &depth);
    cells room = 0;
    for (int x = 0; x < WIDTH; x++) {
        int free_cells = HEIGHT - height_of(filled_cells(&u->b), x);
        int landed = __builtin_popcount(column_of(left, x)) - free_cells;
        room |= column_cells(x, landed + (free_cells < 3 ? free_cells : 3));
    }
    board before = u->b;
    for (int attempt = 0; attempt < ATTEMPTS && room; attempt++) {
        cells shape = grow_shape(u->rng, any_cell(u->rng, room), 4, room);
        board_paint(&u->b, pick_among(left, shape), gf_below(u->rng, u->colours));
        support(u);
        if (board_depth(u->b) > depth)
            return true;
        u->b = before;
    }
    return false;
}

/* Near the end, the free cells must lie in neighbouring columns for groups of four to fill them. */
static bool has_future(const board *b, int steps_to_go) {
    cells free_cells = all_cells() & ~filled_cells(b);
    cells vanishing = vanishing_cells(b);
    cells reachable = 0;
    for (int x = 0; x < WIDTH; x++)
        if (column_of(vanishing, x))
            reachable |= free_cells & cell_at(x, HEIGHT - 1);
    return count_cells(group_of(reachable, free_cells)) >= 4 * steps_to_go;
}

bool deepen(builder *u, int depth, int effort) {
    enum { ATTEMPTS = 48 };
    board path[LONGEST_CHAIN + 1];
    int start = board_depth(u->b);
    int reached = start;
    int deepest = start;
    board best = path[start] = u->b;
    for (; reached < depth && effort > 0; effort--) {
        u->b = path[reached];
        if (!prepend_step(u, 4, 1, ATTEMPTS)) {
            int back = gf_one_in(u->rng, 24) ? gf_between(u->rng, 1, LONGEST_CHAIN) : 1;
            reached = reached - back > start ? reached - back : start;
        } else if (has_future(&u->b, depth - reached - 1)) {
            path[++reached] = u->b;
        } else if (reached > start && gf_one_in(u->rng, 4)) {
            reached--;
        }
        if (reached > deepest)
            best = path[deepest = reached];
    }
    u->b = best;
    return deepest == depth;
}
