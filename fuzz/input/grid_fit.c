/* Cells that obey a grid's rules: making them, by changing few, and listing them. */
#include "input/grid.h"

static int from_either_end(int place, int side) {
    return place < 0 ? side + place : place;
}

/* What the border or one of the first `rules` fixed cells demands here. */
static gf_optional_cell demanded(const gf_grid_rules *grid, int rules, int rows, int columns,
                                 int row, int column) {
    bool on_rim = row == 0 || column == 0 || row == rows - 1 || column == columns - 1;
    if (on_rim && grid->border.is_given)
        return grid->border;
    for (int i = 0; i < rules; i++)
        if (from_either_end(grid->fixed[i].row, rows) == row &&
            from_either_end(grid->fixed[i].column, columns) == column)
            return (gf_optional_cell){true, grid->fixed[i].cell};
    return (gf_optional_cell){0};
}

static int count_rule(const gf_grid_rules *grid, gf_bits cell) {
    for (int i = 0; i < grid->count_rules; i++)
        for (int k = 0; k < grid->counts[i].cell_count; k++)
            if (grid->counts[i].cells[k] == cell)
                return i;
    return GF_MAX_RULES; /* the tally of all values without a rule */
}

/* The simplest value that no rule counts. */
static gf_optional_cell uncounted(const gf_grid_rules *grid) {
    gf_bits simplest = gf_simplest_cell(&grid->range);
    gf_bits cell = simplest;
    do {
        if (count_rule(grid, cell) == GF_MAX_RULES)
            return (gf_optional_cell){true, cell};
        cell = gf_next_cell(&grid->range, cell);
    } while (cell != simplest);
    return (gf_optional_cell){0};
}

/* Tallies the demanded cells by rule, and returns how many there are; or -1 if demands clash. */
static int64_t tally_demands(int64_t *tally, const gf_grid_rules *grid, int rows, int columns) {
    int64_t total = 0;
    if (grid->border.is_given) {
        total = (int64_t)rows * columns - gf_max(0, rows - 2) * gf_max(0, columns - 2);
        tally[count_rule(grid, grid->border.cell)] = total;
    }
    for (int i = 0; i < grid->fixed_rules; i++) {
        int row = from_either_end(grid->fixed[i].row, rows);
        int column = from_either_end(grid->fixed[i].column, columns);
        gf_optional_cell earlier = demanded(grid, i, rows, columns, row, column);
        if (row < 0 || row >= rows || column < 0 || column >= columns ||
            (earlier.is_given && earlier.cell != grid->fixed[i].cell))
            return -1;
        tally[count_rule(grid, grid->fixed[i].cell)] += !earlier.is_given;
        total += !earlier.is_given;
    }
    return total;
}

bool gf_size_can_obey(const gf_grid_rules *grid, int rows, int columns) {
    int64_t tally[GF_MAX_RULES + 1] = {0};
    int64_t taken = tally_demands(tally, grid, rows, columns);
    int64_t needed = 0;
    int64_t room = uncounted(grid).is_given ? GF_MAX_FILE_CELLS : 0;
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
    gf_optional_cell spare = uncounted(grid);
    size_t at = gf_hash(c->cells, gf_bytes_of(c, area)) % area;
    for (size_t i = 0; i < area; i++, at = (at + prime_above_any_area) % area) {
        int from = count_rule(grid, gf_cell_at(c, at));
        int to = neediest(grid, tally, !spare.is_given);
        if (filling && (to == GF_MAX_RULES || tally[to] >= grid->counts[to].min))
            return;
        bool movable = filling ? from == GF_MAX_RULES || tally[from] > grid->counts[from].min
                               : from != GF_MAX_RULES && tally[from] > grid->counts[from].max;
        if (!movable || demanded(grid, grid->fixed_rules, c->rows, c->columns,
                                 (int)(at / c->columns), (int)(at % c->columns))
                            .is_given)
            continue;
        gf_set_cell(c, at,
                    to == GF_MAX_RULES
                        ? spare.cell
                        : grid->counts[to].cells[at % (size_t)grid->counts[to].cell_count]);
        tally[from]--;
        tally[to]++;
    }
}

static void fit_rules(gf_case *c, const gf_grid_rules *grid) {
    int64_t tally[GF_MAX_RULES + 1] = {0};
    for (int row = 0; row < c->rows; row++) {
        for (int column = 0; column < c->columns; column++) {
            gf_optional_cell demand =
                demanded(grid, grid->fixed_rules, c->rows, c->columns, row, column);
            size_t at = gf_index_of(c, row, column);
            if (demand.is_given)
                gf_set_cell(c, at, demand.cell);
            tally[count_rule(grid, gf_cell_at(c, at))]++;
        }
    }
    if (grid->count_rules > 0) {
        rebalance(c, grid, tally, false);
        rebalance(c, grid, tally, true);
    }
}

/* Stray pieces are cleared first. If the other rules bring some back, they are joined instead. */
bool gf_fit_cells(gf_case *c, const gf_grid_rules *grid) {
    enum { TRIES = 4 };
    bool has_rules = grid->count_rules > 0 || grid->fixed_rules > 0 || grid->border.is_given;
    gf_bits other = gf_simplest_cell(&grid->range);
    if (grid->connected.is_given && other == grid->connected.cell)
        other = gf_next_cell(&grid->range, other);
    gf_keep_in_range(c, &grid->range);
    if (has_rules && !gf_size_can_obey(grid, c->rows, c->columns))
        return false;
    for (int i = 0; i < TRIES; i++) {
        if (has_rules)
            fit_rules(c, grid);
        if (!grid->connected.is_given || gf_connect(c, grid->connected.cell, other, i > 0))
            return !has_rules || gf_keep_in_range(c, &grid->range);
    }
    return false;
}

/* `left` counts this cell and the free ones after it. */
static bool may_come_next(const gf_grid_rules *grid, const int64_t *tally, int64_t left,
                          gf_bits cell) {
    int rule = count_rule(grid, cell);
    int64_t needed = 0;
    for (int i = 0; i < grid->count_rules; i++)
        needed += gf_max(0, grid->counts[i].min - tally[i] - (i == rule));
    return needed < left && (rule == GF_MAX_RULES || tally[rule] < grid->counts[rule].max);
}

/* Of few values, only those are offered that the counts allow, so that no walk is in vain. */
static bool enumerate_cell(gf_bits *cell, const gf_grid_rules *grid, const int64_t *tally,
                           int64_t left, gf_odometer *odometer) {
    enum { FEW = 256 };
    const gf_cell_range *range = &grid->range;
    uint64_t last = range->highest - range->lowest;
    if (grid->count_rules == 0 || last >= FEW) {
        *cell = gf_bits_at_rank(range->element, range->lowest + gf_next_digit(odometer, last));
        return may_come_next(grid, tally, left, *cell);
    }
    gf_bits allowed[FEW];
    size_t count = 0;
    for (uint64_t i = 0; i <= last; i++) {
        allowed[count] = gf_bits_at_rank(range->element, range->lowest + i);
        count += may_come_next(grid, tally, left, allowed[count]);
    }
    if (count > 0)
        *cell = allowed[gf_next_digit(odometer, count - 1)];
    return count > 0;
}

bool gf_enumerate_cells(gf_case *c, const gf_grid_rules *grid, gf_odometer *odometer) {
    int64_t tally[GF_MAX_RULES + 1] = {0};
    int64_t taken = tally_demands(tally, grid, c->rows, c->columns);
    int64_t left = (int64_t)gf_area(c) - taken;
    if (taken < 0)
        return false;
    for (int row = 0; row < c->rows; row++) {
        for (int column = 0; column < c->columns; column++) {
            gf_optional_cell next =
                demanded(grid, grid->fixed_rules, c->rows, c->columns, row, column);
            if (!next.is_given && !enumerate_cell(&next.cell, grid, tally, left--, odometer))
                return false;
            tally[count_rule(grid, next.cell)] += !next.is_given;
            gf_set_cell(c, gf_index_of(c, row, column), next.cell);
        }
    }
    return true;
}
