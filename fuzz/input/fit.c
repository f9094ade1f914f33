/* Bringing any case into a domain. Generators, mutators and the shrinker all end here, so none of
 * them has to know the rules. */
#include "input/domain.h"

static int from_either_end(int place, int side) {
    return place < 0 ? side + place : place;
}

/* The value that the border or one of the first `rules` fixed cells demands here, or GF_NO_CELL. */
static int demanded(const gf_domain *domain, int rules, int rows, int columns, int row,
                    int column) {
    bool on_rim = row == 0 || column == 0 || row == rows - 1 || column == columns - 1;
    if (on_rim && domain->border != GF_NO_CELL)
        return domain->border;
    for (int i = 0; i < rules; i++)
        if (from_either_end(domain->fixed[i].row, rows) == row &&
            from_either_end(domain->fixed[i].column, columns) == column)
            return domain->fixed[i].cell;
    return GF_NO_CELL;
}

static int count_rule(const gf_domain *domain, int cell) {
    for (int i = 0; i < domain->count_rules; i++)
        if (domain->counts[i].cell == cell)
            return i;
    return GF_MAX_RULES; /* the tally of all values without a rule */
}

/* Tallies the demanded cells by rule, and returns how many there are; or -1 if demands clash. */
static int64_t tally_demands(int64_t *tally, const gf_domain *domain, int rows, int columns) {
    int64_t total = 0;
    if (domain->border != GF_NO_CELL) {
        total = (int64_t)rows * columns - gf_max(0, rows - 2) * gf_max(0, columns - 2);
        tally[count_rule(domain, domain->border)] = total;
    }
    for (int i = 0; i < domain->fixed_rules; i++) {
        int row = from_either_end(domain->fixed[i].row, rows);
        int column = from_either_end(domain->fixed[i].column, columns);
        int earlier = demanded(domain, i, rows, columns, row, column);
        if (row < 0 || row >= rows || column < 0 || column >= columns ||
            (earlier != GF_NO_CELL && earlier != domain->fixed[i].cell))
            return -1;
        tally[count_rule(domain, domain->fixed[i].cell)] += earlier == GF_NO_CELL;
        total += earlier == GF_NO_CELL;
    }
    return total;
}

bool gf_size_can_obey(const gf_domain *domain, int rows, int columns) {
    int64_t tally[GF_MAX_RULES + 1] = {0};
    int64_t taken = tally_demands(tally, domain, rows, columns);
    int64_t needed = 0;
    int64_t room = domain->count_rules < domain->values ? GF_MAX_FILE_CELLS : 0;
    for (int i = 0; i < domain->count_rules; i++) {
        if (tally[i] > domain->counts[i].max)
            return false;
        needed += gf_max(0, domain->counts[i].min - tally[i]);
        room += domain->counts[i].max - tally[i];
    }
    int64_t free_cells = (int64_t)rows * columns - taken;
    return taken >= 0 && needed <= free_cells && free_cells <= room;
}

static int toward(int value, int goal) {
    return value + (value < goal) - (value > goal);
}

static void fit_size(gf_case *c, const gf_domain *domain) {
    int rows = (int)gf_clamp(c->rows, domain->rows.min, domain->rows.max);
    int columns = (int)gf_clamp(c->columns, domain->columns.min, domain->columns.max);
    bool square = domain->rows.header >= 0 && domain->rows.header == domain->columns.header;
    bool has_rules = domain->count_rules > 0 || domain->fixed_rules > 0;
    if (square)
        rows = columns = (int)gf_min(rows, columns);
    while ((int64_t)rows * columns > domain->max_cells ||
           (has_rules && !gf_size_can_obey(domain, rows, columns))) {
        rows = toward(rows, domain->safe_rows);
        columns = toward(columns, domain->safe_columns);
    }
    if (rows != c->rows || columns != c->columns)
        gf_case_crop(c, 0, 0, rows, columns);
}

/* The rule, or GF_MAX_RULES for the values without one, that has most need or room for a cell. */
static int neediest(const gf_domain *domain, const int64_t *tally) {
    int roomy = GF_MAX_RULES;
    for (int i = domain->count_rules - 1; i >= 0; i--) {
        if (tally[i] < domain->counts[i].min)
            return i;
        if (tally[i] < domain->counts[i].max && domain->count_rules == domain->values)
            roomy = i;
    }
    return roomy;
}

static gf_cell cell_of_rule(const gf_domain *domain, int rule) {
    if (rule < GF_MAX_RULES)
        return domain->counts[rule].cell;
    gf_cell cell = 0;
    while (count_rule(domain, cell) != GF_MAX_RULES)
        cell++;
    return cell;
}

/* One pass over the free cells, in a scattered order so that repairs do not crowd in a corner. It
 * changes those that are too many or, if `filling`, those that can be spared for what is short. */
static void rebalance(gf_case *c, const gf_domain *domain, int64_t *tally, bool filling) {
    const uint64_t prime_above_any_area = 2654435761;
    size_t area = gf_area(c);
    size_t at = gf_case_hash(c) % area;
    for (size_t i = 0; i < area; i++, at = (at + prime_above_any_area) % area) {
        int from = count_rule(domain, c->cells[at]);
        int to = neediest(domain, tally);
        if (filling && (to == GF_MAX_RULES || tally[to] >= domain->counts[to].min))
            return;
        bool movable = filling ? from == GF_MAX_RULES || tally[from] > domain->counts[from].min
                               : from != GF_MAX_RULES && tally[from] > domain->counts[from].max;
        if (!movable || demanded(domain, domain->fixed_rules, c->rows, c->columns,
                                 (int)(at / c->columns), (int)(at % c->columns)) != GF_NO_CELL)
            continue;
        c->cells[at] = cell_of_rule(domain, to);
        tally[from]--;
        tally[to]++;
    }
}

static void fit_rules(gf_case *c, const gf_domain *domain) {
    int64_t tally[GF_MAX_RULES + 1] = {0};
    for (int row = 0; row < c->rows; row++) {
        for (int column = 0; column < c->columns; column++) {
            int cell = demanded(domain, domain->fixed_rules, c->rows, c->columns, row, column);
            if (cell != GF_NO_CELL)
                *gf_at(c, row, column) = (gf_cell)cell;
            tally[count_rule(domain, *gf_at(c, row, column))]++;
        }
    }
    if (domain->count_rules > 0) {
        rebalance(c, domain, tally, false);
        rebalance(c, domain, tally, true);
    }
}

void gf_fit(gf_case *c, const gf_domain *domain) {
    fit_size(c, domain);
    for (int i = 0; i < GF_MAX_HEADER; i++) {
        const gf_range *range = &domain->limits[i];
        c->header[i] =
            i < domain->header_count ? gf_clamp(c->header[i], range->min, range->max) : 0;
    }
    if (domain->rows.header >= 0)
        c->header[domain->rows.header] = c->rows;
    if (domain->columns.header >= 0)
        c->header[domain->columns.header] = c->columns;
    gf_cell last = (gf_cell)(domain->values - 1);
    for (gf_cell *cell = c->cells, *end = cell + gf_area(c); cell < end; cell++)
        *cell = *cell < last ? *cell : last;
    if (domain->count_rules > 0 || domain->fixed_rules > 0 || domain->border != GF_NO_CELL)
        fit_rules(c, domain);
    if (domain->sim->repair)
        domain->sim->repair(c, domain);
}

bool gf_contains(const gf_domain *domain, const gf_case *c) {
    gf_case fitted = {0};
    gf_case_copy(&fitted, c);
    gf_fit(&fitted, domain);
    bool unchanged = gf_case_equal(&fitted, c);
    gf_case_free(&fitted);
    return unchanged;
}

bool gf_case_equal(const gf_case *a, const gf_case *b) {
    return a->rows == b->rows && a->columns == b->columns &&
           memcmp(a->header, b->header, sizeof a->header) == 0 &&
           memcmp(a->cells, b->cells, gf_area(a) * sizeof *a->cells) == 0;
}

uint64_t gf_case_hash(const gf_case *c) {
    return gf_hash(c->cells, gf_area(c) * sizeof *c->cells) ^
           gf_hash(c->header, sizeof c->header) * 3;
}
