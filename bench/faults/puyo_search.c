/* Puyo by breadth-first search, as most submissions do it. */
#include "faults.h"

#include <string.h>

enum { ROWS = 12, COLUMNS = 6, AREA = ROWS * COLUMNS, YELLOW = 5, GIVE_UP = 99 };

typedef struct {
    bool seen[AREA];
    int list[AREA], listed;
    gf_cell *cells;
} game;

/* The cell one step away, or -1. */
static int neighbour(const game *g, int at, int way) {
    int row = at / COLUMNS + (way == 0) - (way == 1);
    int column = at % COLUMNS + (way == 2) - (way == 3) + (way == 1 && planted[diagonals]);
    int flat = row * COLUMNS + column;
    if (planted[reads_below_floor] && way == 0 && g->cells[flat] != g->cells[at])
        return -1;
    if (flat < 0 || flat >= AREA || (way == 1 && planted[never_upward]))
        return -1;
    return planted[rows_wrap] || (column >= 0 && column < COLUMNS) ? flat : -1;
}

/* Lists the group, and returns its size. */
static int search(game *g, int start) {
    int first = g->listed;
    int end = planted[queue_of_32] && first + 32 < AREA ? first + 32 : AREA;
    int depth[AREA];
    g->seen[start] = true;
    depth[first] = 1;
    g->list[g->listed++] = start;
    for (int head = first; head < g->listed; head++) {
        for (int way = 0; way < 4 && g->listed < end; way++) {
            int next = neighbour(g, g->list[head], way);
            if (next < 0 || g->seen[next] || g->cells[next] != g->cells[start])
                continue;
            g->seen[next] = true;
            depth[g->listed] = depth[head] + 1;
            g->list[g->listed++] = next;
        }
    }
    return planted[depth_for_size] ? depth[g->listed - 1] : g->listed - first;
}

static void fall(game *g) {
    int farthest = planted[one_cell_fall] ? 1 : planted[ten_cell_fall] ? 10 : ROWS;
    for (int from = AREA - COLUMNS - 1; from >= (planted[top_row_stays] ? COLUMNS : 0); from--) {
        int at = from;
        for (int i = 0; i < farthest && at + COLUMNS < AREA && !g->cells[at + COLUMNS]; i++) {
            g->cells[at + COLUMNS] = g->cells[at];
            g->cells[at] = 0;
            at += COLUMNS;
        }
    }
}

/* Returns the number of groups that vanished. */
static int vanish(game *g) {
    int least = 4 - planted[threes_pop] + planted[fours_stay];
    int most = planted[falls_per_group] ? 1 : planted[ten_groups] ? 10 : AREA;
    int groups = 0;
    int doomed = 0;
    g->listed = 0;
    for (int at = planted[top_row_unscanned] ? COLUMNS : 0; at < AREA && groups < most; at++) {
        gf_cell colour = g->cells[at];
        if (!colour || g->seen[at] || (colour == YELLOW && planted[no_yellow]) ||
            (planted[one_colour_a_step] && groups > 0 && colour != g->cells[g->list[0]]))
            continue;
        if (search(g, at) >= least) {
            groups++;
            doomed = g->listed;
        } else if (!planted[small_groups_listed]) {
            g->listed = doomed;
        }
    }
    for (int i = 0; i < doomed && !(planted[list_of_64] && i == 64); i++)
        g->cells[g->list[i]] = 0;
    return groups;
}

void puyo_search(gf_outcome *outcome, const gf_case *input) {
    gf_cell cells[AREA];
    game g = {.cells = memcpy(cells, input->cells, sizeof cells)};
    int most = planted[fourteen_steps] ? 14 : planted[seventeen_steps] ? 17 : GIVE_UP;
    int steps = 0;
    if (planted[falls_first])
        fall(&g);
    for (int groups; steps < most && (groups = vanish(&g)) > 0;) {
        steps += planted[counts_groups] ? groups : 1;
        fall(&g);
        if (!planted[seen_kept])
            memset(g.seen, 0, sizeof g.seen);
    }
    gf_text_printf(&outcome->answer, "%d\n", steps);
}
