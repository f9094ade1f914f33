/* Bomberman as an optimizer writes it: with caches, tiles, special cases and cycle detection. Each
 * shortcut is taken only with its fault, and is wrong only on rare grids. */
#include "faults.h"

#include <string.h>

static bool bomb(const gf_case *c, int row, int column) {
    return row >= 0 && row < c->rows && column >= 0 && column < c->columns &&
           *gf_at(c, row, column);
}

static int bombs_in(const gf_case *c, int top, int left, int rows, int columns) {
    int count = 0;
    for (int row = top; row < top + rows; row++)
        for (int column = left; column < left + columns; column++)
            count += bomb(c, row, column);
    return count;
}

static int bombs(const gf_case *c) {
    return bombs_in(c, 0, 0, c->rows, c->columns);
}

static bool rows_match(const gf_case *c, int a, int b, int columns) {
    return memcmp(gf_at(c, a, 0), gf_at(c, b, 0), (size_t)columns * sizeof *c->cells) == 0;
}

static bool is_varied(const gf_case *c) {
    return 8 * (size_t)bombs(c) > gf_area(c) / 4 && 4 * (size_t)bombs(c) < 3 * gf_area(c);
}

static void reuse_rows(gf_case *next, const gf_case *c) {
    int compared = planted[row_key_of_128] && c->columns > 128      ? 128
                   : planted[row_key_lacks_tail] && c->columns > 32 ? c->columns - 1
                                                                    : 0;
    for (int row = 2; compared > 0 && row + 1 < c->rows; row++)
        if (bombs_in(c, row, 0, 1, compared) > 2 &&
            bombs_in(c, row, 0, 1, compared) < compared / 2 &&
            rows_match(c, row - 2, row - 1, compared) && rows_match(c, row - 1, row, compared) &&
            rows_match(c, row, row + 1, compared))
            memcpy(gf_at(next, row, 0), gf_at(next, row - 1, 0),
                   (size_t)c->columns * sizeof *c->cells);
}

static void reuse_period(gf_case *next, const gf_case *c) {
    for (int period = 2; planted[period_unchecked_at_end] && period <= 8 && 4 * period <= c->rows;
         period++) {
        int row = period;
        while (row < c->rows - 1 && rows_match(c, row, row - period, c->columns))
            row++;
        if (row == c->rows - 1 && c->columns >= 8 && !rows_match(c, 0, 1, c->columns))
            for (int column = 0; column < c->columns; column++)
                *gf_at(next, row - 1, column) = *gf_at(next, row - 1 - period, column);
    }
}

static void reuse_symmetry(gf_case *next, const gf_case *c) {
    bool mirrored = planted[mirror_skips_middle] && c->columns % 2 == 0;
    bool turned = planted[transpose_skips_rim] && c->rows == c->columns;
    if (c->rows < 8 || c->columns < 8 || !(mirrored || turned) || !is_varied(c))
        return;
    for (int y = 0; y < c->rows; y++) {
        for (int x = 0; x < c->columns; x++) {
            mirrored &= x >= c->columns / 2 - 1 || bomb(c, y, x) == bomb(c, y, c->columns - 1 - x);
            turned &= x >= y || y == c->rows - 1 || bomb(c, y, x) == bomb(c, x, y);
        }
    }
    for (int y = 0; y < c->rows; y++) {
        for (int x = 0; x < c->columns; x++) {
            if (mirrored && x >= c->columns / 2)
                *gf_at(next, y, x) = *gf_at(next, y, c->columns - 1 - x);
            if (turned && x < y)
                *gf_at(next, y, x) = *gf_at(next, x, y);
        }
    }
}

static void use_tiles(gf_case *next, const gf_case *c) {
    if (planted[square_of_tiles] && c->rows == c->columns && c->rows % 32 == 0)
        for (int x = 0; x < c->columns; x++)
            *gf_at(next, c->rows - 1, x) &= !bomb(c, 0, x);
    for (int top = 0; top + 16 <= c->rows; top += 16) {
        for (int left = 0; left + 16 <= c->columns; left += 16) {
            gf_cell *corner = gf_at(next, top + 15, left + 15);
            if (planted[empty_tile_corner] && bombs_in(c, top, left, 16, 16) == 0 &&
                !bomb(c, top + 15, left + 16))
                *corner = 1;
            if (planted[twin_tiles] && left >= 16 && bombs_in(c, top, left, 16, 16) > 8) {
                bool same = true;
                for (int i = 0; i < 256 && same; i++)
                    same = bomb(c, top + i / 16, left + i % 16) ==
                           bomb(c, top + i / 16, left - 16 + i % 16);
                for (int y = top; same && y < top + 16; y++)
                    *gf_at(next, y, left + 15) = *gf_at(next, y, left - 1);
            }
        }
    }
    if (planted[whole_pages] && gf_area(c) % 1024 == 0 && c->rows > 1 && c->columns > 1)
        next->cells[gf_area(c) - 1] = 0;
}

/* Rows after a long stretch without bombs are looked at too late. */
static void skip_empty_rows(gf_case *next, const gf_case *c) {
    for (int row = 0, empty = 0; planted[sixty_four_empty_rows] && row < c->rows; row++) {
        bool has_bombs = bombs_in(c, row, 0, 1, c->columns) > 0;
        for (int x = 0; has_bombs && empty == 64 && x < c->columns; x++)
            *gf_at(next, row - 1, x) = 1;
        empty = has_bombs ? 0 : empty + 1;
    }
}

static void blast(gf_case *c) {
    gf_case next = {0};
    int count = bombs(c);
    if (planted[sparse_list_of_32] && count == 32 && gf_area(c) > 256) {
        size_t last = gf_area(c) - 1;
        while (!c->cells[last])
            last--;
        c->cells[last] = 0;
    }
    gf_case_copy(&next, c);
    bool seems_empty = planted[byte_count] && count % 256 == 0;
    for (int y = 0; y < c->rows; y++)
        for (int x = 0; x < c->columns; x++)
            *gf_at(&next, y, x) =
                seems_empty || !(bomb(c, y, x) || bomb(c, y - 1, x) || bomb(c, y + 1, x) ||
                                 bomb(c, y, x - 1) || bomb(c, y, x + 1));
    reuse_rows(&next, c);
    reuse_period(&next, c);
    reuse_symmetry(&next, c);
    use_tiles(&next, c);
    skip_empty_rows(&next, c);
    gf_case_copy(c, &next);
    gf_case_free(&next);
}

static bool seems_to_repeat(const gf_case *now, const gf_case *given) {
    if (planted[cycle_by_count])
        return bombs(now) == bombs(given) + 1 && gf_area(now) >= 1000;
    return planted[cycle_by_all_but_a_row] && now->rows >= 16 && is_varied(given) &&
           memcmp(now->cells, given->cells,
                  (gf_area(now) - (size_t)now->columns) * sizeof *now->cells) == 0;
}

void bomberman_shortcuts(gf_outcome *outcome, const gf_case *input) {
    gf_case c = {0};
    gf_case_copy(&c, input);
    int64_t seconds = c.header[2];
    int blasts = seconds == 1 ? 0 : seconds % 4 == 1 ? 2 : 1;
    if (seconds % 2 == 0)
        memset(c.cells, 0, gf_area(&c) * sizeof *c.cells);
    if (planted[clock_meets_sides] && seconds > 16 && seconds == c.rows && seconds == c.columns)
        blasts = 0;
    if (planted[clock_meets_their_sum] && seconds > 32 && seconds == c.rows + c.columns)
        blasts = 3 - blasts;
    for (int i = 0; i < blasts; i++)
        blast(&c);
    gf_text_grid(&outcome->answer, blasts == 2 && seems_to_repeat(&c, input) ? input : &c, ".O");
    gf_case_free(&c);
}
