/* Tsu's strategies. The harness then settles the field, and makes the moves legal. */
#include "tsu.h"

#include "puyo/build.h"

#include <string.h>

static tsu_move any_move(gf_rng *rng, int colours) {
    tsu_move move = {.axis = gf_between(rng, 1, colours)};
    move.child = gf_between(rng, 1, colours);
    move.column = gf_between(rng, 1, TSU_COLUMNS);
    move.rotation = gf_below(rng, 4);
    if (gf_one_in(rng, 5))
        move = (tsu_move){gf_one_in(rng, 2) ? GARBAGE : move.axis, 0, move.column, 0};
    return move;
}

/* Random play seldom chains and soon dies, so each move is the best of a few. */
static void play_on(gf_case *c, gf_rng *rng, int count) {
    tsu_field f = tsu_field_of(c);
    int colours = gf_between(rng, 2, TSU_COLOURS);
    int choices = gf_between(rng, 1, 4);
    reference_tsu_resolve(&f);
    for (size_t turn = 0; turn < (size_t)count && !reference_tsu_is_dead(&f); turn++) {
        tsu_field best = f;
        int best_worth = -1;
        gf_set_move_count(c, turn + 1);
        for (int i = 0; i < choices; i++) {
            tsu_field next = f;
            tsu_move move = tsu_legal_move(&f, any_move(rng, colours));
            int worth = tsu_play(&next, move).steps;
            worth += TSU_ROWS - reference_tsu_height(&next, 3);
            if (worth <= best_worth)
                continue;
            best_worth = worth;
            best = next;
            tsu_set_move(c, turn, move);
        }
        f = best;
    }
}

static tsu_field field_of_board(const board *b) {
    tsu_field f = {0};
    memset(f.cell, '.', sizeof f.cell);
    for (int colour = 0; colour < COLOURS; colour++)
        for (cells rest = b->colour[colour]; rest; rest &= rest - 1)
            f.cell[index_of(first_cell(rest)) / LANE + 1][index_of(first_cell(rest)) % LANE + 1] =
                TSU_SYMBOLS[colour + 1];
    return f;
}

static char any_puyo(gf_rng *rng, int colours, int garbage_odds) {
    return TSU_SYMBOLS[gf_one_in(rng, garbage_odds) ? GARBAGE : gf_between(rng, 1, colours)];
}

/* Fills the hidden row, and turns some puyos to garbage where the chain then stays as long. */
static void add_garbage(tsu_field *f, gf_rng *rng) {
    tsu_field played = *f;
    int steps = reference_tsu_resolve(&played).steps;
    for (int x = 1; x <= TSU_COLUMNS; x++)
        if (reference_tsu_height(f, x) == HEIGHT && !gf_one_in(rng, 3))
            reference_tsu_drop(f, x, any_puyo(rng, TSU_COLOURS, 2));
    for (int tries = gf_below(rng, 12); tries > 0; tries--) {
        tsu_field changed = *f;
        char *column = changed.cell[gf_between(rng, 1, TSU_COLUMNS)];
        char *cell = &column[gf_between(rng, 1, TSU_ROWS)];
        *cell = *cell == '.' ? '.' : 'O';
        played = changed;
        if (reference_tsu_resolve(&played).steps >= steps)
            *f = changed;
    }
}

/* Takes puyos off the top of a column so that nothing pops and the player lives. Expand and probe
 * then find the chain. Returns that column, or 0. */
static int disarm(tsu_field *f, gf_rng *rng) {
    for (int tries = 0; tries < 4 * TSU_COLUMNS; tries++) {
        tsu_field less = *f;
        int x = gf_between(rng, 1, TSU_COLUMNS);
        for (int count = gf_between(rng, 1, 4); count > 0; count--)
            less.cell[x][reference_tsu_height(&less, x)] = '.';
        tsu_field played = less;
        if (reference_tsu_resolve(&played).steps == 0 && !reference_tsu_is_dead(&played)) {
            *f = less;
            return x;
        }
    }
    return 0;
}

static int puyo_at(const tsu_field *f, int x, int y) {
    return (int)(strchr(TSU_SYMBOLS, f->cell[x][y]) - TSU_SYMBOLS);
}

/* The moves that put back what column x lacks, singly or as upright pairs, and so fire the chain.
 */
static void put_back(gf_case *c, gf_rng *rng, const tsu_field *whole, const tsu_field *less,
                     int x) {
    int top = reference_tsu_height(whole, x);
    for (int y = reference_tsu_height(less, x) + 1; y <= top; y++) {
        tsu_move move = {puyo_at(whole, x, y), 0, x, 0};
        if (y < top && gf_one_in(rng, 2))
            move.child = puyo_at(whole, x, ++y);
        gf_set_move_count(c, gf_move_count(c) + 1);
        tsu_set_move(c, gf_move_count(c) - 1, move);
    }
}

/* The last four puyos of the longest chain fit only with the hidden row. */
static void lengthen(tsu_field *f, gf_rng *rng) {
    tsu_field played = *f;
    int steps = reference_tsu_resolve(&played).steps;
    for (int tries = 0; tries < 64; tries++) {
        played = *f;
        int first = gf_between(rng, 1, 3);
        char colour = TSU_SYMBOLS[gf_between(rng, 1, TSU_COLOURS)];
        for (int x = first; x < first + 4; x++)
            if (reference_tsu_height(&played, x) < TSU_ROWS)
                reference_tsu_drop(&played, x, colour);
        tsu_field longer = played;
        if (reference_tsu_resolve(&played).steps > steps) {
            *f = longer;
            return;
        }
    }
}

/* A last step of several colours, in rows that one upright group can hold apart. */
static void stack_colours(builder *u) {
    int first = gf_below(u->rng, COLOURS);
    int left = gf_below(u->rng, WIDTH - 3);
    for (int y = gf_between(u->rng, 2, COLOURS); y-- > 0;)
        for (int x = left; x < left + 4; x++)
            board_paint(&u->b, cell_at(x, y), (first + y) % COLOURS);
}

/* A first step with a puyo on top of its column, which a move can therefore bring. */
static void prepend_trigger(builder *u) {
    for (int tries = 0; tries < 60; tries++) {
        builder longer = *u;
        if (prepend_step(&longer, 4, 1, 10) &&
            vanishing_cells(&longer.b) & ~(filled_cells(&longer.b) >> 1)) {
            *u = longer;
            return;
        }
    }
}

static tsu_field field_with_chain(gf_rng *rng, int steps, bool has_trigger) {
    builder u = {.rng = rng, .colours = gf_between(rng, 4, COLOURS)};
    if (gf_one_in(rng, 2))
        deepen(&u, steps - has_trigger, 1500);
    else if (gf_one_in(rng, 3))
        stack_colours(&u);
    for (int depth = board_depth(u.b); depth < steps - has_trigger; depth++) {
        int size = gf_one_in(rng, 2) ? 4 : gf_between(rng, 4, 13);
        prepend_step(&u, size, gf_one_in(rng, 2) ? 1 : gf_between(rng, 2, 5), 60);
    }
    if (has_trigger)
        prepend_trigger(&u);
    else if (!gf_one_in(rng, 4))
        heap_on_top(&u, gf_one_in(rng, 2) ? HEIGHT : gf_between(rng, 1, HEIGHT));
    tsu_field f = field_of_board(&u.b);
    if (steps == LONGEST_CHAIN || gf_one_in(rng, 4))
        lengthen(&f, rng);
    add_garbage(&f, rng);
    return f;
}

static int pick_steps(gf_rng *rng, int scale) {
    return gf_between(rng, 1, 1 + (LONGEST_CHAIN - 1) * scale / GF_FULL_SCALE);
}

static void make_chain(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    tsu_field f = field_with_chain(rng, pick_steps(rng, scale), false);
    (void)domain;
    if (!gf_one_in(rng, 3))
        disarm(&f, rng);
    tsu_set_field(c, &f);
    play_on(c, rng, gf_below(rng, 3));
}

/* A chain that a move fires. A long one often fills the third column, and is then built again. */
static void make_fired_chain(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    int steps = pick_steps(rng, scale);
    (void)domain;
    for (int tries = 0; tries < 8; tries++) {
        tsu_field whole = field_with_chain(rng, steps, true);
        tsu_field less = whole;
        int column = disarm(&less, rng);
        tsu_set_field(c, &less);
        if (column) {
            put_back(c, rng, &whole, &less, column);
            return;
        }
    }
}

/* Columns of 10 to 13, where kicks, marks, death and the hidden row are. */
static void make_tall(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    builder u = {.rng = rng, .colours = COLOURS};
    int heights[WIDTH];
    (void)domain, (void)scale;
    for (int x = 0; x < WIDTH; x++) {
        heights[x] = x == 2              ? gf_between(rng, 9, 11)
                     : gf_one_in(rng, 3) ? 12
                                         : gf_between(rng, 10, 13);
        fill_quietly(&u, column_cells(x, heights[x] < HEIGHT ? heights[x] : HEIGHT));
    }
    tsu_field f = field_of_board(&u.b);
    for (int x = 0; x < WIDTH; x++)
        if (heights[x] == TSU_ROWS)
            reference_tsu_drop(&f, x + 1, any_puyo(rng, TSU_COLOURS, 2));
    tsu_set_field(c, &f);
    play_on(c, rng, gf_between(rng, 0, 12));
}

/* With few colours, large groups pop, and many at once. */
static void make_random(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    tsu_field f = field_of_board(&(board){{0}});
    int colours = gf_between(rng, 1, TSU_COLOURS);
    int garbage_odds = gf_between(rng, 2, 16);
    int tallest = gf_between(rng, 1, 2 + 16 * scale / GF_FULL_SCALE);
    (void)domain;
    for (int x = 1; x <= TSU_COLUMNS; x++)
        for (int count = gf_between(rng, tallest / 2, tallest), y = 1; y <= count && y <= TSU_ROWS;
             y++)
            f.cell[x][y] = any_puyo(rng, colours, garbage_odds);
    tsu_set_field(c, &f);
    play_on(c, rng, gf_below(rng, 4));
}

/* Blocks of one colour each, so that a step has many groups and colours. */
static void make_blocks(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    tsu_field f = field_of_board(&(board){{0}});
    int width = gf_between(rng, 1, 3);
    int height = gf_between(rng, 2, 5);
    int top = gf_between(rng, height, TSU_ROWS);
    (void)domain, (void)scale;
    for (int x = 0; x < TSU_COLUMNS; x++)
        for (int y = 0; y < top; y++)
            f.cell[x + 1][y + 1] = (char)(x % width    ? f.cell[x][y + 1]
                                          : y % height ? f.cell[x + 1][y]
                                                       : any_puyo(rng, TSU_COLOURS, 8));
    tsu_set_field(c, &f);
}

static void make_game(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    int most = (int)gf_domain_max(domain, "K") * scale / GF_FULL_SCALE;
    play_on(c, rng, gf_one_in(rng, 12) ? most : gf_between(rng, 1, 2 + most / 8));
}

const gf_strategy tsu_strategies[] = {{"chain", 4, make_chain},
                                      {"fired chain", 4, make_fired_chain},
                                      {"tall", 4, make_tall},
                                      {"random", 2, make_random},
                                      {"blocks", 1, make_blocks},
                                      {"game", 1, make_game},
                                      {0}};
