/* Puyo Puyo Tsu, for one field and without time. docs/built-in.md has the rules, in this order. */
#include "reference.h"

#include <string.h>

enum { VISIBLE = 12, MARK_ROW = 14, START_COLUMN = 3, START_ROW = 12 };
enum { ABOVE, RIGHT, BELOW, LEFT };

/* From the axis to the child, by rotation. These are also a cell's four neighbours. */
static const int across[4] = {0, 1, 0, -1};
static const int upward[4] = {1, 0, -1, 0};

/* ---- The field ---- */

int reference_tsu_height(const tsu_field *f, int x) {
    int height = 0;
    for (int y = 1; y <= TSU_ROWS; y++)
        height += f->cell[x][y] != '.';
    return height;
}

static bool is_inside(int x, int y, int top_row) {
    return x >= 1 && x <= TSU_COLUMNS && y >= 1 && y <= top_row;
}

/* ---- Resolving, and its score ---- */

typedef struct {
    bool has[TSU_COLUMNS + 1][TSU_ROWS + 1];
} cell_set;

/* Adds this cell if it is visible and has the colour, then its neighbours. Returns how many. */
static int collect(cell_set *group, const tsu_field *f, int x, int y, char colour) {
    if (!is_inside(x, y, VISIBLE) || group->has[x][y] || f->cell[x][y] != colour)
        return 0;
    group->has[x][y] = true;
    int size = 1;
    for (int way = 0; way < 4; way++)
        size += collect(group, f, x + across[way], y + upward[way], colour);
    return size;
}

/* Lists the cells of all groups of four or more, and returns the step's score. */
static int find_groups(cell_set *popped, const tsu_field *f, int step) {
    static const int chain_power[] = {0,   0,   8,   16,  32,  64,  96,  128, 160, 192,
                                      224, 256, 288, 320, 352, 384, 416, 448, 480, 512};
    static const int colour_bonus[] = {0, 0, 3, 6, 12, 24};
    static const int group_bonus[] = {0, 0, 0, 0, 0, 2, 3, 4, 5, 6, 7, 10};
    int cells = 0;
    int colours = 0;
    int bonus = 0;
    for (const char *colour = "RGBPY"; *colour; colour++) {
        int cells_before = cells;
        cell_set seen = {{{false}}};
        for (int x = 1; x <= TSU_COLUMNS; x++) {
            for (int y = 1; y <= VISIBLE; y++) {
                int size = collect(&seen, f, x, y, *colour);
                if (size < 4)
                    continue;
                collect(popped, f, x, y, *colour);
                cells += size;
                bonus += group_bonus[size < 11 ? size : 11];
            }
        }
        colours += cells > cells_before;
    }
    if (cells == 0)
        return 0;
    bonus += chain_power[step] + colour_bonus[colours];
    return 10 * cells * (bonus < 1 ? 1 : bonus > 999 ? 999 : bonus);
}

static void clear(tsu_field *f, const cell_set *popped) {
    int garbage_rows = f->clears_hidden_garbage ? TSU_ROWS : VISIBLE;
    for (int x = 1; x <= TSU_COLUMNS; x++) {
        for (int y = 1; y <= VISIBLE; y++) {
            if (!popped->has[x][y])
                continue;
            f->cell[x][y] = '.';
            for (int way = 0; way < 4; way++) {
                int beside_x = x + across[way];
                int beside_y = y + upward[way];
                if (is_inside(beside_x, beside_y, garbage_rows) &&
                    f->cell[beside_x][beside_y] == 'O')
                    f->cell[beside_x][beside_y] = '.';
            }
        }
    }
}

static void fall(tsu_field *f) {
    for (int x = 1; x <= TSU_COLUMNS; x++) {
        int landed = 0;
        for (int y = 1; y <= TSU_ROWS; y++) {
            char cell = f->cell[x][y];
            f->cell[x][y] = '.';
            if (cell != '.')
                f->cell[x][++landed] = cell;
        }
    }
}

static bool is_empty(const tsu_field *f) {
    for (int x = 1; x <= TSU_COLUMNS; x++)
        if (reference_tsu_height(f, x) > 0)
            return false;
    return true;
}

tsu_chain reference_tsu_resolve(tsu_field *f) {
    tsu_chain chain = {0};
    for (;;) {
        cell_set popped = {{{false}}};
        int score = find_groups(&popped, f, chain.steps + 1);
        if (score == 0)
            break;
        clear(f, &popped);
        fall(f);
        chain.steps++;
        chain.score += score;
    }
    chain.is_all_clear = chain.steps > 0 && is_empty(f);
    return chain;
}

/* ---- Placing ---- */

void reference_tsu_drop(tsu_field *f, int x, char puyo) {
    int y = reference_tsu_height(f, x) + 1;
    if (y == MARK_ROW)
        f->mark[x] = true;
    else
        f->cell[x][y] = puyo;
}

void reference_tsu_place(tsu_field *f, char axis, char child, int x, int rotation) {
    if (rotation == BELOW)
        reference_tsu_drop(f, x, child);
    reference_tsu_drop(f, x, axis);
    if (rotation != BELOW)
        reference_tsu_drop(f, x + across[rotation], child);
}

/* ---- Which placements can be reached ---- */

static bool is_free(const tsu_field *f, int x, int y) {
    return is_inside(x, y, MARK_ROW) && (y == MARK_ROW ? !f->mark[x] : f->cell[x][y] == '.');
}

typedef struct {
    bool has[TSU_COLUMNS + 1][TSU_ROWS + 1][4];
} position_set;

/* Adds the position if it is legal, and then all that one move leads to from there. */
static void visit(position_set *found, const tsu_field *f, int x, int y, int rotation) {
    if (y > TSU_ROWS || !is_free(f, x, y) ||
        !is_free(f, x + across[rotation], y + upward[rotation]) || found->has[x][y][rotation])
        return;
    found->has[x][y][rotation] = true;
    visit(found, f, x - 1, y, rotation);
    visit(found, f, x + 1, y, rotation);
    visit(found, f, x, y - 1, rotation);
    for (int quarters = 1; quarters <= 3; quarters += 2) {
        int turned = (rotation + quarters) % 4;
        if (is_free(f, x + across[turned], y + upward[turned]))
            visit(found, f, x, y, turned);
        else if (turned != ABOVE)
            visit(found, f, x - across[turned], y - upward[turned], turned);
    }
    if ((rotation == ABOVE || rotation == BELOW) && !is_free(f, x - 1, y) && !is_free(f, x + 1, y))
        visit(found, f, x, y + upward[rotation], (rotation + 2) % 4);
}

void reference_tsu_reach(bool reachable[TSU_COLUMNS + 1][4], const tsu_field *f) {
    position_set found = {{{{false}}}};
    visit(&found, f, START_COLUMN, START_ROW, ABOVE);
    memset(reachable, 0, (TSU_COLUMNS + 1) * sizeof *reachable);
    for (int x = 1; x <= TSU_COLUMNS; x++)
        for (int y = 1; y <= TSU_ROWS; y++)
            for (int rotation = 0; rotation < 4; rotation++)
                reachable[x][rotation] |= found.has[x][y][rotation];
}

/* ---- Death ---- */

bool reference_tsu_is_dead(const tsu_field *f) {
    return f->cell[START_COLUMN][START_ROW] != '.';
}
