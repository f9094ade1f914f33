/* The situations that a Bomberman case can show. */
#include "bomberman.h"

#include <stdlib.h>
#include <string.h>

enum {
    PHASE,
    TIME,
    HEIGHT,
    WIDTH,
    LAST_WORD,
    DENSITY,
    PLACE,
    BOUNDARY,
    NEIGHBOURS,
    RESULT,
    PHASE_BY_SIZE,
    PHASE_BY_CELLS,
    PHASE_BY_TIME,
    BOMB_BY_WORD,
    TILES,
    REGULARITY,
};

enum { SIDES = 7, DENSITIES = 6, PHASES = 4, TIMES = 6, PLACES = 9, FLAWS = 3 };

/* The ways in which a grid can repeat itself. */
enum {
    MIRRORED,
    FLIPPED,
    TRANSPOSED,
    EVERY_ROW,
    EVERY_2_ROWS,
    EVERY_COLUMN,
    EVERY_16_COLUMNS,
    REGULARITIES
};

static const int64_t side_limits[] = {1, 2, 8, 63, 128, 200};
static const char *const sides[] = {"1", "2", "3-8", "9-63", "64-128", "129-200", "over 200"};
static const int64_t time_limits[] = {5, 20, 127, 200, INT32_MAX};
static const char *const times[] = {"1-5", "6-20", "21-127", "128-200", "to 2^31", "past 2^31"};
static const int64_t rest_limits[] = {0, 1, 31, 32, 62};
static const char *const rests[] = {"64", "1", "2-31", "32", "33-62", "63"};
static const char *const densities[] = {"none", "one", "under 1/4", "under 3/4", "most", "all"};
static const char *const places[] = {"top left",    "top",    "top right",
                                     "left",        "inside", "right",
                                     "bottom left", "bottom", "bottom right"};
static const char *const boundaries[] = {"2 before", "1 before", "first of a word", "second"};
static const char *const results[] = {"empty", "full", "the given grid", "another grid"};

const gf_feature bomberman_features[] = {
    [PHASE] = {"phase of N", 0, PHASES - 1, bomberman_phase_names, false},
    [TIME] = {"size of N", 0, TIMES - 1, times, false},
    [HEIGHT] = {"rows", 0, SIDES - 1, sides, false},
    [WIDTH] = {"columns", 0, SIDES - 1, sides, false},
    [LAST_WORD] = {"cells in a row's last word", 0, 5, rests, false},
    [DENSITY] = {"bombs", 0, DENSITIES - 1, densities, false},
    [PLACE] = {"place of a lone bomb", 0, PLACES - 1, places, false},
    [BOUNDARY] = {"lone bomb at a word boundary", 0, 3, boundaries, false},
    [NEIGHBOURS] = {"bombs next to an empty cell", 0, 4, NULL, false},
    [RESULT] = {"result of two blasts", 0, 3, results, false},
    [PHASE_BY_SIZE] = {"phase by rows by columns", 0, PHASES *SIDES *SIDES - 1, NULL, true},
    [PHASE_BY_CELLS] = {"phase by columns by bombs", 0, PHASES *SIDES *DENSITIES - 1, NULL, true},
    [PHASE_BY_TIME] = {"phase by size of N", 0, PHASES *TIMES - 1, NULL, true},
    [BOMB_BY_WORD] = {"lone bomb by word by boundary", 0, 18 * 4 - 1, NULL, true},
    [TILES] = {"square or not, by whole tiles of 8 to 64", 0, 2 * 5 - 1, NULL, true},
    [REGULARITY] = {"regularity by its flaws, by columns", 0, REGULARITIES *FLAWS *SIDES - 1, NULL,
                    true},
    {0},
};

bool bomberman_can_show(const gf_domain *domain, int feature, int value) {
    static const int least_rests[] = {64, 1, 2, 32, 33, 63};
    int64_t rows = gf_domain_max(domain, "R");
    int64_t columns = gf_domain_max(domain, "C");
    switch (feature) {
    case TIME:
        return value == 0 || gf_domain_max(domain, "N") > time_limits[value - 1];
    case HEIGHT:
    case WIDTH:
        return value == 0 || (feature == HEIGHT ? rows : columns) > side_limits[value - 1];
    case LAST_WORD:
        return columns >= least_rests[value];
    case BOUNDARY:
        return columns >= 63 + value;
    default:
        return true;
    }
}

static int class_of(int64_t value, const int64_t *limits, int classes) {
    int index = 0;
    while (index < classes - 1 && value > limits[index])
        index++;
    return index;
}

static int third(int place, int side) {
    return place == 0 ? 0 : place == side - 1 ? 2 : 1;
}

static void observe_lone_bomb(gf_observer *observer, const gf_case *c, int row, int column) {
    gf_note(observer, PLACE, 3 * third(row, c->rows) + third(column, c->columns));
    int boundary = (column + 2) % 64;
    if (boundary < 4 && column > 1) {
        gf_note(observer, BOUNDARY, boundary);
        gf_note(observer, BOMB_BY_WORD, (column + 2) / 64 * 4 + boundary);
    }
}

/* A cell's kind is the number of bombs next to it, plus BOMB if it is one itself. */
enum { BOMB = 5, MARGIN = 2 * BOMB };

/* Of the lone bombs inside a row, only the first and those at a word boundary show anything new. */
static void observe_lone_bombs(gf_observer *observer, const gf_case *c, int row,
                               const uint8_t *kinds) {
    for (int column = 0; column < c->columns;) {
        const uint8_t *lone = memchr(kinds + column, BOMB, (size_t)(c->columns - column));
        if (!lone)
            return;
        column = (int)(lone - kinds);
        observe_lone_bomb(observer, c, row, column);
        int past_boundary = (column + 2) % 64;
        int next = past_boundary < 4 ? column + 1 : column + 64 - past_boundary;
        column = next < c->columns || column == c->columns - 1 ? next : c->columns - 1;
    }
}

/* Returns the number of bombs. They are copied into an empty frame, so that no loop has to test for
 * an edge, and the compiler can vectorize them all. */
static size_t observe_cells(gf_observer *observer, const gf_case *c) {
    size_t columns = (size_t)c->columns;
    size_t pitch = columns + 1;
    size_t size = (size_t)c->rows * pitch;
    uint8_t *frame = gf_alloc(2 * (size + pitch));
    uint8_t *bombs = frame + pitch;
    uint8_t *kinds = bombs + size + pitch;
    uint32_t count = 0;
    memset(frame, 0, size + 2 * pitch);
    for (int row = 0; row < c->rows; row++) {
        const gf_cell *cells = gf_at(c, row, 0);
        for (size_t column = 0; column < columns; column++) {
            bombs[row * pitch + column] = (uint8_t)cells[column];
            count += cells[column];
        }
    }
    for (size_t i = 0; i < size; i++) {
        const uint8_t *at = bombs + i;
        kinds[i] = (uint8_t)(BOMB * *at + *(at - pitch) + at[-1] + at[1] + at[pitch]);
    }
    for (int row = 0; row < c->rows; row++) {
        kinds[row * pitch + columns] = MARGIN;
        observe_lone_bombs(observer, c, row, kinds + row * pitch);
    }
    for (int around = 0; around <= 4; around++)
        if (memchr(kinds, around, size))
            gf_note(observer, NEIGHBOURS, around);
    free(frame);
    return count;
}

static inline int differences(const gf_cell *cells, const gf_cell *others, ptrdiff_t stride,
                              int count) {
    int found = 0;
    for (int i = 0; i < count; i++)
        found += cells[i] != others[i * stride];
    return found;
}

static int flaws_in_row(const gf_case *c, int regularity, int y) {
    const gf_cell *row = gf_at(c, y, 0);
    int count = c->columns;
    switch (regularity) {
    case MIRRORED:
        return differences(row, row + count - 1, -1, count);
    case FLIPPED:
        return differences(row, gf_at(c, c->rows - 1 - y, 0), 1, count);
    case TRANSPOSED:
        return differences(row, gf_at(c, 0, y), count, count);
    case EVERY_ROW:
        return y < 1 ? 0 : differences(row, gf_at(c, y - 1, 0), 1, count);
    case EVERY_2_ROWS:
        return y < 2 ? 0 : differences(row, gf_at(c, y - 2, 0), 1, count);
    case EVERY_COLUMN:
        return differences(row, row + 1, 1, count - 1);
    default:
        return differences(row, row + 16, 1, count - 16);
    }
}

/* None, a cell, or up to a line's worth. Most grids are seen to have more within a few rows. */
static void observe_regularity(gf_observer *observer, const gf_case *c, int width) {
    for (int regularity = 0; regularity < REGULARITIES; regularity++) {
        int most = (c->rows < c->columns ? c->rows : c->columns) / 2;
        if ((regularity == TRANSPOSED && c->rows != c->columns) ||
            (regularity == EVERY_16_COLUMNS && c->columns < 32))
            continue;
        int flaws = 0;
        for (int y = 0; y < c->rows && flaws <= most; y++)
            flaws += flaws_in_row(c, regularity, y);
        if (flaws <= most)
            gf_note(observer, REGULARITY,
                    (regularity * FLAWS + (flaws > 0) + (flaws > 2)) * SIDES + width);
    }
}

static int density_class(size_t bombs, size_t area) {
    if (bombs == area || bombs <= 1)
        return bombs == area ? 5 : (int)bombs;
    return 2 + (4 * bombs >= area) + (4 * bombs >= 3 * area);
}

static int result_class(const gf_case *input, const gf_text *answer) {
    if (!memchr(answer->data, 'O', answer->size))
        return 0;
    if (!memchr(answer->data, '.', answer->size))
        return 1;
    gf_text given = {0};
    gf_text_grid(&given, input, ".O");
    bool same = given.size == answer->size && memcmp(given.data, answer->data, given.size) == 0;
    gf_text_free(&given);
    return same ? 2 : 3;
}

void bomberman_observe(gf_observer *observer, const gf_case *input, const gf_outcome *expected) {
    int phase = (int)phase_of(input);
    int time = class_of(input->header[HEADER_SECONDS], time_limits, TIMES);
    int height = class_of(input->rows, side_limits, SIDES);
    int width = class_of(input->columns, side_limits, SIDES);
    gf_note(observer, PHASE, phase);
    gf_note(observer, TIME, time);
    gf_note(observer, HEIGHT, height);
    gf_note(observer, WIDTH, width);
    gf_note(observer, LAST_WORD, class_of(input->columns % 64, rest_limits, 6));
    gf_note(observer, PHASE_BY_SIZE, (phase * SIDES + height) * SIDES + width);
    gf_note(observer, PHASE_BY_TIME, phase * TIMES + time);
    /* Where the bombs are counts only if they explode. */
    if (phase < AFTER_ONE_BLAST)
        return;
    int density = density_class(observe_cells(observer, input), gf_area(input));
    int tile_bits = __builtin_ctz((unsigned)(input->rows | input->columns | 64));
    gf_note(observer, TILES,
            (input->rows == input->columns) * 5 + (tile_bits > 2 ? tile_bits - 2 : 0));
    if (input->rows >= 8 && input->columns >= 8 && density >= 2 && density <= 3)
        observe_regularity(observer, input, width);
    gf_note(observer, DENSITY, density);
    gf_note(observer, PHASE_BY_CELLS, (phase * SIDES + width) * DENSITIES + density);
    if (phase == AFTER_TWO_BLASTS && expected->answer.size > 0)
        gf_note(observer, RESULT, result_class(input, &expected->answer));
}
