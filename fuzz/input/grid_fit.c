/* Making a grid's cells obey its rules, changing few, and none if they do. */
#include "input/grid.h"

static int from_either_end(int place, int side) {
    return place < 0 ? side + place : place;
}

/* The value that the border or one of the first `rules` fixed cells demands here, or GF_NO_CELL. */
static int demanded(const gf_grid_rules *grid, int rules, int rows, int columns, int row,
                    int column) {
    bool on_rim = row == 0 || column == 0 || row == rows - 1 || column == columns - 1;
    if (on_rim && grid->border != GF_NO_CELL)
        return grid->border;
    for (int i = 0; i < rules; i++)
        if (from_either_end(grid->fixed[i].row, rows) == row &&
            from_either_end(grid->fixed[i].column, columns) == column)
            return grid->fixed[i].cell;
    return GF_NO_CELL;
}

static int count_rule(const gf_grid_rules *grid, int cell) {
    for (int i = 0; i < grid->count_rules; i++)
        for (int k = 0; k < grid->counts[i].cell_count; k++)
            if (grid->counts[i].cells[k] == cell)
                return i;
    return GF_MAX_RULES; /* the tally of all values without a rule */
}

/* The simplest value that no rule counts, or GF_NO_CELL. */
static int uncounted(const gf_grid_rules *grid) {
    for (int cell = grid->lowest; cell <= grid->highest; cell++)
        if (count_rule(grid, cell) == GF_MAX_RULES)
            return cell;
    return GF_NO_CELL;
}

/* Tallies the demanded cells by rule, and returns how many there are; or -1 if demands clash. */
static int64_t tally_demands(int64_t *tally, const gf_grid_rules *grid, int rows, int columns) {
    int64_t total = 0;
    if (grid->border != GF_NO_CELL) {
        total = (int64_t)rows * columns - gf_max(0, rows - 2) * gf_max(0, columns - 2);
        tally[count_rule(grid, grid->border)] = total;
    }
    for (int i = 0; i < grid->fixed_rules; i++) {
        int row = from_either_end(grid->fixed[i].row, rows);
        int column = from_either_end(grid->fixed[i].column, columns);
        int earlier = demanded(grid, i, rows, columns, row, column);
        if (row < 0 || row >= rows || column < 0 || column >= columns ||
            (earlier != GF_NO_CELL && earlier != grid->fixed[i].cell))
            return -1;
        tally[count_rule(grid, grid->fixed[i].cell)] += earlier == GF_NO_CELL;
        total += earlier == GF_NO_CELL;
    }
    return total;
}

bool gf_size_can_obey(const gf_grid_rules *grid, int rows, int columns) {
    int64_t tally[GF_MAX_RULES + 1] = {0};
    int64_t taken = tally_demands(tally, grid, rows, columns);
    int64_t needed = 0;
    int64_t room = uncounted(grid) != GF_NO_CELL ? GF_MAX_FILE_CELLS : 0;
    for (int i = 0; i < grid->count_rules; i++) {
        if (tally[i] > grid->counts[i].max)
            return false;
        needed += gf_max(0, grid->counts[i].min - tally[i]);
        room += grid->counts[i].max - tally[i];
    }
    int64_t free_cells = (int64_t)rows * columns - taken;
    return taken >= 0 && needed <= free_cells && free_cells <= room;
}

/* The rule, or GF_MAX_RULES for the values without one, that has most need or room for a cell. */
static int neediest(const gf_grid_rules *grid, const int64_t *tally, bool all_counted) {
    int roomy = GF_MAX_RULES;
    for (int i = grid->count_rules - 1; i >= 0; i--) {
        if (tally[i] < grid->counts[i].min)
            return i;
        if (tally[i] < grid->counts[i].max && all_counted)
            roomy = i;
    }
    return roomy;
}

/* One pass over the free cells, in a scattered order so that repairs do not crowd in a corner. It
 * changes those that are too many or, if `filling`, those that can be spared for what is short. */
static void rebalance(gf_case *c, const gf_grid_rules *grid, int64_t *tally, bool filling) {
    const uint64_t prime_above_any_area = 2654435761;
    size_t area = gf_area(c);
    int spare = uncounted(grid);
    size_t at = gf_hash(c->cells, area * sizeof *c->cells) % area;
    for (size_t i = 0; i < area; i++, at = (at + prime_above_any_area) % area) {
        int from = count_rule(grid, c->cells[at]);
        int to = neediest(grid, tally, spare == GF_NO_CELL);
        if (filling && (to == GF_MAX_RULES || tally[to] >= grid->counts[to].min))
            return;
        bool movable = filling ? from == GF_MAX_RULES || tally[from] > grid->counts[from].min
                               : from != GF_MAX_RULES && tally[from] > grid->counts[from].max;
        if (!movable || demanded(grid, grid->fixed_rules, c->rows, c->columns,
                                 (int)(at / c->columns), (int)(at % c->columns)) != GF_NO_CELL)
            continue;
        c->cells[at] = to == GF_MAX_RULES
                           ? (gf_cell)spare
                           : grid->counts[to].cells[at % (size_t)grid->counts[to].cell_count];
        tally[from]--;
        tally[to]++;
    }
}

static void fit_rules(gf_case *c, const gf_grid_rules *grid) {
    int64_t tally[GF_MAX_RULES + 1] = {0};
    for (int row = 0; row < c->rows; row++) {
        for (int column = 0; column < c->columns; column++) {
            int cell = demanded(grid, grid->fixed_rules, c->rows, c->columns, row, column);
            if (cell != GF_NO_CELL)
                *gf_at(c, row, column) = (gf_cell)cell;
            tally[count_rule(grid, *gf_at(c, row, column))]++;
        }
    }
    if (grid->count_rules > 0) {
        rebalance(c, grid, tally, false);
        rebalance(c, grid, tally, true);
    }
}

/* Returns true if all were within it. */
static bool keep_in_range(gf_case *c, const gf_grid_rules *grid) {
    gf_cell lowest = (gf_cell)grid->lowest;
    gf_cell highest = (gf_cell)grid->highest;
    gf_cell changes = 0;
    for (gf_cell *cell = c->cells, *end = cell + gf_area(c); cell < end; cell++) {
        gf_cell kept = *cell < lowest ? lowest : *cell < highest ? *cell : highest;
        changes |= kept ^ *cell;
        *cell = kept;
    }
    return changes == 0;
}

/* Stray pieces are cleared first. If the other rules bring some back, they are joined instead. */
bool gf_fit_cells(gf_case *c, const gf_grid_rules *grid) {
    enum { TRIES = 4 };
    bool has_rules = grid->count_rules > 0 || grid->fixed_rules > 0 || grid->border != GF_NO_CELL;
    gf_cell other = (gf_cell)(grid->lowest + (grid->connected == grid->lowest));
    keep_in_range(c, grid);
    if (has_rules && !gf_size_can_obey(grid, c->rows, c->columns))
        return false;
    for (int i = 0; i < TRIES; i++) {
        if (has_rules)
            fit_rules(c, grid);
        if (grid->connected == GF_NO_CELL || gf_connect(c, (gf_cell)grid->connected, other, i > 0))
            return !has_rules || keep_in_range(c, grid);
    }
    return false;
}
