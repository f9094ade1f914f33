#include "build.h"
#include "history.h"

static const int highest[MEASURES] = {[GONE_NOW] = 36,
                                      [GONE_SO_FAR] = WIDTH * HEIGHT,
                                      [GONE_FROM_A_STILL_COLUMN] = HEIGHT,
                                      [COLOURS_GONE] = COLOURS,
                                      [FALLING_COLUMNS] = WIDTH,
                                      [EVENNESS] = HEIGHT,
                                      [SAME_COLOURS] = 6,
                                      [SAME_CELLS] = 4};

typedef struct {
    int score;
    int step; /* the one that earns it, from 1 */
} standing;

/* Only steps after the first `skipped` count, so first the chain must be that long. */
static standing standing_of(board b, measure aim, int skipped) {
    history h = {.b = b};
    standing best = {0};
    while (history_step(&h)) {
        int score = h.steps > skipped ? h.measures[aim] : h.steps - skipped;
        if (h.steps == 1 || score >= best.score)
            best = (standing){score, h.steps};
    }
    return h.steps > 0 ? best : (standing){-skipped, 0};
}

static int colour_at(const board *b, cells cell, int otherwise) {
    for (int colour = 0; colour < COLOURS; colour++)
        if (b->colour[colour] & cell)
            return colour;
    return otherwise;
}

/* Paints a shape as it will lie after so many steps, mostly beside what vanishes about then. */
static void paint_ahead(builder *u, int steps) {
    board later = u->b;
    cells left = all_cells();
    int colour = gf_below(u->rng, u->colours);
    cells next = vanishing_cells(&later);
    cells near = next;
    for (; steps > 0 && next; steps--, next = vanishing_cells(&later)) {
        near = next;
        colour = gf_one_in(u->rng, 4) ? colour : colour_at(&later, any_cell(u->rng, near), colour);
        left &= ~pick_among(left, near);
        board_clear(&later, near);
        board_settle(&later);
    }
    if (next) {
        near = next;
        colour = gf_one_in(u->rng, 2) ? gf_below(u->rng, u->colours)
                                      : colour_at(&later, any_cell(u->rng, near), colour);
    }
    cells start = any_cell(u->rng, neighbours_of(near));
    cells shape = grow_shape(u->rng, start, gf_one_in(u->rng, 2) ? 4 : 1, all_cells());
    board_paint(&u->b, pick_among(left, shape), colour);
    support(u);
}

static void change_a_cell(builder *u) {
    cells place = cell_at(gf_below(u->rng, WIDTH), 0);
    place <<= gf_below(u->rng, HEIGHT);
    int colour = gf_below(u->rng, u->colours);
    int roll = gf_below(u->rng, 8);
    if (roll % 2)
        colour = colour_at(&u->b, any_cell(u->rng, neighbours_of(place)), colour);
    if (roll == 1 || roll == 2)
        board_lift(&u->b, place);
    if (roll == 0)
        board_clear(&u->b, place);
    else
        board_paint(&u->b, place, colour);
    board_settle(&u->b);
}

/* Groups one above another, which all wait for the same fall. A climb seldom finds more than three.
 */
static bool stack_waiting_groups(builder *u) {
    enum { ATTEMPTS = 600 };
    int way = gf_one_in(u->rng, 2) ? 1 : -1;
    int x = way > 0 ? gf_below(u->rng, WIDTH - 3) : WIDTH - 1 - gf_below(u->rng, WIDTH - 3);
    int top = HEIGHT - gf_below(u->rng, 4);
    int colour = gf_below(u->rng, u->colours);
    for (int y = 0; y < top; y += 2) {
        colour = (colour + gf_between(u->rng, 1, u->colours - 1)) % u->colours;
        board_paint(&u->b,
                    cell_at(x, y) | cell_at(x, y + 1) | cell_at(x + way, y) |
                        cell_at(x + 2 * way, y),
                    colour);
    }
    support(u);
    if (prepend_step(u, 4, 1, ATTEMPTS))
        return true;
    u->b = (board){{0}};
    return false;
}

/* Any change that loses nothing stays, so the board drifts until a gain is one change away. The
 * last gains take the longest. */
void climb(builder *u, int patience) {
    measure aim = (measure)gf_below(u->rng, MEASURES);
    int skipped = gf_between(u->rng, 1, 4);
    if (aim >= SAME_COLOURS) /* a run of steps needs the room */
        skipped = 1;
    if (aim == GONE_FROM_A_STILL_COLUMN && skipped <= 2 && stack_waiting_groups(u))
        skipped = 1;
    deepen(u, skipped + (aim < SAME_COLOURS), 20);
    if (aim < SAME_COLOURS && gf_one_in(u->rng, 2))
        heap_on_top(u, gf_between(u->rng, 4, HEIGHT));
    standing best = standing_of(u->b, aim, skipped);
    for (int idle = 0;
         best.score < highest[aim] && idle < patience * (best.score + 2 >= highest[aim] ? 3 : 1);
         idle++) {
        board before = u->b;
        if (gf_one_in(u->rng, 3))
            change_a_cell(u);
        else
            paint_ahead(u, best.step - gf_below(u->rng, 2));
        standing now = standing_of(u->b, aim, skipped);
        bool is_in_the_way = aim >= SAME_COLOURS && now.score == best.score &&
                             count_cells(filled_cells(&u->b)) > count_cells(filled_cells(&before));
        idle = now.score > best.score ? 0 : idle;
        if (now.score < best.score || is_in_the_way)
            u->b = before;
        else
            best = now;
    }
}
