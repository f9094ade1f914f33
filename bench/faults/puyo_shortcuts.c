/* Puyo as an optimizer writes it: with what earlier steps did, it skips work or stops early. Each
 * shortcut is taken only with its fault. */
#include "faults.h"

#include <string.h>

enum { ROWS = 12, COLUMNS = 6, AREA = ROWS * COLUMNS, COLOURS = 5 };

typedef struct {
    gf_cell cells[AREA];
    bool gone[AREA], gone_before[AREA];
    int steps, same_cells, same_colours;
    unsigned colours, colours_before;
    int colour_seen[COLOURS + 1], column_seen[COLUMNS]; /* the last step that took from each */
    bool seems_mirrored;
} game;

static int count_of(const game *g, gf_cell colour) {
    int count = 0;
    for (int at = 0; at < AREA; at++)
        count += g->cells[at] == colour;
    return count;
}

static int height_of(const game *g, int column) {
    int height = 0;
    for (int at = column; at < AREA; at += COLUMNS)
        height += g->cells[at] != 0;
    return height;
}

static bool is_skipped(const game *g, int at) {
    gf_cell colour = g->cells[at];
    return (planted[colour_goes_stale] && g->steps - g->colour_seen[colour] >= 10) ||
           (planted[column_goes_stale] && g->steps - g->column_seen[at % COLUMNS] >= 10) ||
           (planted[last_four_of_a_colour] && g->steps >= 8 && count_of(g, colour) == 4 &&
            count_of(g, 0) < AREA - 24);
}

static int list_group(int *list, const game *g, int start) {
    bool seen[AREA] = {false};
    int size = 0;
    seen[list[size++] = start] = true;
    for (int head = 0; head < size; head++) {
        int at = list[head];
        int x = at % COLUMNS;
        bool parts = g->seems_mirrored && planted[mirror_parts_halves];
        const int next[] = {at - COLUMNS, at + COLUMNS, x > 0 && !(parts && x == 3) ? at - 1 : -1,
                            x < COLUMNS - 1 && !(parts && x == 2) ? at + 1 : -1};
        for (int i = 0; i < 4; i++)
            if (next[i] >= 0 && next[i] < AREA && !seen[next[i]] &&
                g->cells[next[i]] == g->cells[start] && !is_skipped(g, next[i]))
                seen[list[size++] = next[i]] = true;
    }
    return size;
}

static void mark(game *g) {
    memset(g->gone, 0, sizeof g->gone);
    g->colours = 0;
    for (int at = 0, list[AREA]; at < AREA; at++) {
        int size = g->cells[at] && !g->gone[at] && !is_skipped(g, at) ? list_group(list, g, at) : 0;
        if (size < 4 || (planted[size_in_five_bits] && size == 32))
            continue;
        g->colours |= 1U << g->cells[at];
        while (size-- > 0)
            g->gone[list[size]] = true;
    }
}

static bool columns_match(const game *g, int a, int b, int first_row) {
    for (int row = first_row; row < ROWS; row++)
        if (g->cells[row * COLUMNS + a] != g->cells[row * COLUMNS + b])
            return false;
    return true;
}

static void fall(game *g) {
    int moving = 0;
    for (int x = 0; x < COLUMNS; x++) {
        int height = height_of(g, x);
        int to = AREA - COLUMNS + x;
        bool moves = false;
        for (int at = to; at >= 0; at -= COLUMNS) {
            gf_cell cell = g->cells[at];
            g->cells[at] = 0;
            if (g->gone[at])
                g->colour_seen[cell] = g->column_seen[x] = g->steps + 1;
            if (!cell || g->gone[at])
                continue;
            moves |= to != at;
            bool is_lost = planted[five_falling_columns] && moves && moving == 5 && g->steps >= 3;
            g->cells[to] = is_lost ? 0 : cell;
            to -= COLUMNS;
        }
        moving += moves;
        if (planted[full_column_emptied] && height == ROWS && height_of(g, x) == 0 && g->steps > 0)
            memset(g->cells, 0, sizeof g->cells);
    }
}

static bool is_level(const game *g) {
    for (int x = 1; x < COLUMNS; x++)
        if (height_of(g, x) != height_of(g, 0))
            return false;
    return height_of(g, 0) >= 3;
}

static bool seems_to_be_over(game *g) {
    g->same_cells = memcmp(g->gone, g->gone_before, sizeof g->gone) == 0 ? g->same_cells + 1 : 0;
    g->same_colours = g->colours == g->colours_before ? g->same_colours + 1 : 0;
    g->colours_before = g->colours;
    memcpy(g->gone_before, g->gone, sizeof g->gone);
    return (planted[same_cells_thrice] && g->same_cells == 2) ||
           (planted[same_colour_five_times] && g->same_colours == 4) ||
           (planted[five_colours_later] && g->steps > 0 && g->colours == 0x3E) ||
           (planted[level_after_steps] && g->steps >= 3 && is_level(g));
}

static void use_symmetry(game *g) {
    int first_row = planted[mirror_skips_top] ? ROWS - height_of(g, 0) + 1 : 0;
    g->seems_mirrored = count_of(g, 0) <= AREA - 24 && columns_match(g, 0, 5, first_row) &&
                        columns_match(g, 1, 4, first_row) && columns_match(g, 2, 3, first_row);
    for (int at = 0; planted[mirror_skips_top] && g->seems_mirrored && at < AREA; at++)
        if (at % COLUMNS >= 3)
            g->cells[at] = g->cells[at + 5 - 2 * (at % COLUMNS)];
    for (int x = 2; planted[twin_columns] && x < COLUMNS; x++)
        if (height_of(g, x) >= 6 && height_of(g, x) == height_of(g, x - 2) &&
            columns_match(g, x, x - 2, ROWS - height_of(g, x) + 1))
            for (int at = x; at < AREA; at += COLUMNS)
                g->cells[at] = g->cells[at - 2];
}

void puyo_shortcuts(gf_outcome *outcome, const gf_case *input) {
    game g = {0};
    memcpy(g.cells, input->cells, sizeof g.cells);
    bool was_full = count_of(&g, 0) == 0;
    use_symmetry(&g);
    for (mark(&g); g.colours && !seems_to_be_over(&g); mark(&g)) {
        fall(&g);
        g.steps++;
    }
    if (planted[all_clear_at_depth] && was_full && g.steps >= 4 && g.steps <= 12 &&
        count_of(&g, 0) == AREA)
        g.steps--;
    gf_text_printf(&outcome->answer, "%d\n", g.steps);
}
