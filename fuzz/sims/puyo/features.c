/* The situations that a Puyo case can show. */
#include "puyo.h"

#include "history.h"

enum {
    DEPTH,
    GROUP_SIZE,
    FOUR,
    GROUPS,
    COLOURS_AT_ONCE,
    POPPED,
    ROW,
    COLUMN,
    FALL,
    GAPS,
    FULLNESS,
    LEFT_OVER,
    START,
    DEPTH_BY_WASTE,
    STEP_BY_SIZE,
    STEP_BY_GROUPS,
    FOUR_BY_ROW,
    FALL_BY_COLUMN,
    LATER_STEP,
    TWIN_COLUMNS,
};

enum { SIZES = 9, SHAPES = 19, AMOUNTS = 6, MEASURE_CLASSES = HEIGHT + 1 };

static const char *const sizes[] = {"4", "5", "6", "7-8", "9-16", "17-32", "33-64", "65-71", "72"};
static const char *const amounts[] = {"none", "1-12", "13-36", "37-63", "64-71", "72"};
static const char *const starts[] = {"settled", "floating, quiet", "floating, vanishing"};

/* The fixed tetrominoes, a hex digit per column with the leftmost last. */
static const unsigned shapes[SHAPES] = {0x1111, 0xF,  0x33,  0x131, 0x232, 0x27,  0x72,
                                        0x231,  0x36, 0x132, 0x63,  0x17,  0x223, 0x74,
                                        0x311,  0x71, 0x113, 0x47,  0x322};
static const char *const shape_names[SHAPES] = {
    "I flat", "I upright", "square", "T up",      "T down", "T right", "T left",
    "S flat", "S upright", "Z flat", "Z upright", "L",      "L 90",    "L 180",
    "L 270",  "J",         "J 90",   "J 180",     "J 270"};

const gf_feature puyo_features[] = {
    [DEPTH] = {"chain steps", 0, LONGEST_CHAIN, NULL, false},
    [GROUP_SIZE] = {"size of a group", 0, SIZES - 1, sizes, false},
    [FOUR] = {"shape of a group of four", 0, SHAPES - 1, shape_names, false},
    [GROUPS] = {"groups in one step", 1, LONGEST_CHAIN, NULL, false},
    [COLOURS_AT_ONCE] = {"colours in one step", 1, COLOURS, NULL, false},
    [POPPED] = {"puyos gone in one step", 0, SIZES - 1, sizes, false},
    [ROW] = {"row that vanishes, from the floor", 1, HEIGHT, NULL, false},
    [COLUMN] = {"column that vanishes", 1, WIDTH, NULL, false},
    [FALL] = {"length of a fall", 1, HEIGHT - 1, NULL, false},
    [GAPS] = {"gaps closing in one column", 1, HEIGHT / 2, NULL, false},
    [FULLNESS] = {"puyos at the start", 0, AMOUNTS - 1, amounts, false},
    [LEFT_OVER] = {"puyos at the end", 0, AMOUNTS - 1, amounts, false},
    [START] = {"board at the start", 0, 2, starts, false},
    /* A chain can grow only while few puyos are spent on anything but groups of four. */
    [DEPTH_BY_WASTE] = {"steps by puyos to spare", 0, (LONGEST_CHAIN + 1) * 5 - 1, NULL, true},
    [STEP_BY_SIZE] = {"step by size of a group", 0, LONGEST_CHAIN *SIZES - 1, NULL, true},
    [STEP_BY_GROUPS] = {"step by groups", 0, LONGEST_CHAIN * 4 - 1, NULL, true},
    [FOUR_BY_ROW] = {"shape by row", 0, SHAPES *HEIGHT - 1, NULL, true},
    [FALL_BY_COLUMN] = {"fall by column", 0, HEIGHT *WIDTH - 1, NULL, true},
    [LATER_STEP] = {"measure of a second, or a fourth or later step", 0,
                    2 * MEASURES *MEASURE_CLASSES - 1, NULL, true},
    [TWIN_COLUMNS] = {"tall columns by their distance and differences", 0, WIDTH * 2 - 1, NULL,
                      true},
    {0},
};

static int size_class(int n) {
    return (n > 4) + (n > 5) + (n > 6) + (n > 8) + (n > 16) + (n > 32) + (n > 64) + (n > 71);
}

static int amount_class(int n) {
    return (n > 0) + (n > 12) + (n > 36) + (n > 63) + (n > 71);
}

static unsigned rows_of(cells set) {
    unsigned rows = 0;
    for (int x = 0; x < WIDTH; x++)
        rows |= column_of(set, x);
    return rows;
}

static void observe_four(gf_observer *observer, cells group) {
    int bottom = __builtin_ctz(rows_of(group));
    group >>= index_of(first_cell(group)) / LANE * LANE + bottom;
    unsigned shape = 0;
    for (int x = 0; x < 4; x++)
        shape |= column_of(group, x) << 4 * x;
    for (int i = 0; i < SHAPES; i++) {
        if (shapes[i] == shape) {
            gf_note(observer, FOUR, i);
            gf_note(observer, FOUR_BY_ROW, i * HEIGHT + bottom);
        }
    }
}

static void observe_groups(gf_observer *observer, const board *b, cells vanishing, int step) {
    int groups = 0;
    int colours = 0;
    for (int colour = 0; colour < COLOURS; colour++) {
        cells rest = vanishing & b->colour[colour];
        colours += rest != 0;
        for (; rest; groups++) {
            cells group = group_of(first_cell(rest), rest);
            int size = size_class(count_cells(group));
            gf_note(observer, GROUP_SIZE, size);
            gf_note(observer, STEP_BY_SIZE, step * SIZES + size);
            if (size == 0)
                observe_four(observer, group);
            rest &= ~group;
        }
    }
    gf_note(observer, GROUPS, groups);
    gf_note(observer, STEP_BY_GROUPS, step * 4 + (groups < 4 ? groups - 1 : 3));
    gf_note(observer, COLOURS_AT_ONCE, colours);
    gf_note(observer, POPPED, size_class(count_cells(vanishing)));
}

static void observe_columns(gf_observer *observer, cells vanishing, cells kept) {
    for (unsigned rows = rows_of(vanishing); rows; rows &= rows - 1)
        gf_note(observer, ROW, __builtin_ctz(rows) + 1);
    for (int x = 0; x < WIDTH; x++) {
        unsigned column = column_of(kept, x);
        if (column_of(vanishing, x))
            gf_note(observer, COLUMN, x + 1);
        if ((column & (column + 1)) == 0)
            continue;
        int fall = height_of(kept, x) - __builtin_popcount(column);
        gf_note(observer, FALL, fall);
        gf_note(observer, FALL_BY_COLUMN, fall * WIDTH + x);
        gf_note(observer, GAPS, __builtin_popcount(column & ~(column << 1 | 1)));
    }
}

static void observe_history(gf_observer *observer, const history *h) {
    for (measure m = 0; h->steps > 1 && m < MEASURES; m++) {
        int value = m <= GONE_SO_FAR ? h->measures[m] / WIDTH : h->measures[m];
        gf_note(observer, LATER_STEP,
                ((h->steps > 3) * MEASURES + (int)m) * MEASURE_CLASSES +
                    (value < HEIGHT ? value : HEIGHT));
    }
}

static void observe_twins(gf_observer *observer, const board *b) {
    for (int distance = 1; distance < WIDTH; distance++) {
        cells differing = 0;
        for (int colour = 0; colour < COLOURS; colour++)
            differing |= b->colour[colour] ^ b->colour[colour] << LANE * distance;
        for (int x = distance; x < WIDTH; x++) {
            unsigned column = column_of(differing, x);
            if ((column & (column - 1)) == 0 && height_of(filled_cells(b), x) >= HEIGHT / 2)
                gf_note(observer, TWIN_COLUMNS, 2 * distance + (column != 0));
        }
    }
}

void puyo_observe(gf_observer *observer, const gf_case *input, const gf_outcome *expected) {
    (void)expected;
    board b = board_of_case(input);
    int puyos = count_cells(filled_cells(&b));
    gf_note(observer, START, is_settled(filled_cells(&b)) ? 0 : vanishing_cells(&b) ? 2 : 1);
    observe_twins(observer, &b);
    history h = {.b = b};
    for (; history_step(&h); b = h.b) {
        observe_groups(observer, &b, h.gone, h.steps - 1);
        observe_columns(observer, h.gone, filled_cells(&b) & ~h.gone);
        observe_history(observer, &h);
    }
    int depth = h.steps;
    int waste = (puyos - 4 * depth + 3) / 4;
    gf_note(observer, DEPTH, depth);
    gf_note(observer, DEPTH_BY_WASTE, depth * 5 + (waste < 4 ? waste : 4));
    gf_note(observer, FULLNESS, amount_class(puyos));
    gf_note(observer, LEFT_OVER, amount_class(count_cells(filled_cells(&b))));
}

bool puyo_can_show(const gf_domain *domain, int feature, int value) {
    return feature != START || value == 0 || gf_domain_max(domain, "floating") > 0;
}
