#include "input/shrink.h"

#include "support/hashset.h"

enum { WINDOW = 4, WINDOW_SEARCH_AREA = 1024 };

struct gf_shrinker {
    const gf_domain *domain;
    gf_still_fails *still_fails;
    void *context;
    double deadline;
    bool out_of_time;
    gf_case *best;
    gf_case draft, fitted;
    gf_hashset tried;
};

/* Marked cells, their values, and how far they are from the bottom left. */
static void weigh(uint64_t weight[3], const gf_case *c) {
    weight[0] = weight[1] = weight[2] = 0;
    for (int row = 0; row < c->rows; row++) {
        for (int column = 0; column < c->columns; column++) {
            gf_cell cell = *gf_at(c, row, column);
            weight[0] += cell != 0;
            weight[1] += cell;
            weight[2] += cell ? (uint64_t)(c->rows - row + column) : 0;
        }
    }
}

/* A strict order with no endless descent, which is why shrinking ends. */
bool gf_is_simpler(const gf_case *a, const gf_case *b) {
    if (gf_area(a) != gf_area(b))
        return gf_area(a) < gf_area(b);
    for (int i = 0; i < GF_MAX_HEADER; i++)
        if (a->header[i] != b->header[i])
            return llabs(a->header[i]) < llabs(b->header[i]);
    uint64_t of_a[3];
    uint64_t of_b[3];
    weigh(of_a, a);
    weigh(of_b, b);
    for (int i = 0; i < 3; i++)
        if (of_a[i] != of_b[i])
            return of_a[i] < of_b[i];
    return false;
}

bool gf_offer(gf_shrinker *s, const gf_case *candidate) {
    s->out_of_time = s->out_of_time || gf_stop_signal || gf_now() > s->deadline;
    if (s->out_of_time)
        return false;
    gf_case_copy(&s->fitted, candidate);
    gf_fit(&s->fitted, s->domain);
    if (!gf_is_simpler(&s->fitted, s->best) ||
        !gf_hashset_add(&s->tried, gf_case_hash(&s->fitted)) ||
        !s->still_fails(s->context, &s->fitted))
        return false;
    gf_case_copy(s->best, &s->fitted);
    return true;
}

static gf_case *draft(gf_shrinker *s) {
    gf_case_copy(&s->draft, s->best);
    return &s->draft;
}

static bool offer_value(gf_shrinker *s, int index, int64_t value) {
    draft(s)->header[index] = value;
    return gf_offer(s, &s->draft);
}

/* The least values first, then less by each power of two, which keeps the low bits. */
static bool lower_header(gf_shrinker *s) {
    bool shrunk = false;
    for (int i = 0; i < s->domain->header_count; i++) {
        if (i == s->domain->rows.header || i == s->domain->columns.header)
            continue;
        const int64_t *value = &s->best->header[i];
        int64_t least = gf_clamp(0, s->domain->limits[i].min, s->domain->limits[i].max);
        for (int64_t above = 0; above < 12 && above < *value - least; above++)
            shrunk |= offer_value(s, i, least + above);
        for (int64_t step = (int64_t)1 << 62; step > 0; step /= 2)
            if (step <= llabs(*value - least))
                shrunk |= offer_value(s, i, *value < least ? *value + step : *value - step);
    }
    return shrunk;
}

static bool offer_without(gf_shrinker *s, bool columns, int first, int count) {
    gf_case *c = draft(s);
    if (columns)
        gf_case_transpose(c);
    memmove(gf_at(c, first, 0), gf_at(c, first + count, 0),
            (size_t)(c->rows - first - count) * (size_t)c->columns * sizeof(gf_cell));
    c->rows -= count;
    if (columns)
        gf_case_transpose(c);
    return gf_offer(s, c);
}

static bool cut_lines(gf_shrinker *s, bool columns, int count) {
    const int *side = columns ? &s->best->columns : &s->best->rows;
    bool shrunk = false;
    for (int end = *side; end >= count && !s->out_of_time; end -= count)
        if (count < *side && end <= *side)
            shrunk |= offer_without(s, columns, end - count, count);
    return shrunk;
}

/* A square grid loses rows and columns together, from any corner. */
static bool cut_corners(gf_shrinker *s, int count) {
    for (int corner = 0; corner < 4 && count < s->best->rows && count < s->best->columns;
         corner++) {
        gf_case_crop(draft(s), corner / 2 * count, corner % 2 * count, s->best->rows - count,
                     s->best->columns - count);
        if (gf_offer(s, &s->draft))
            return true;
    }
    return false;
}

static bool cut_grid(gf_shrinker *s) {
    bool shrunk = false;
    for (int count = GF_MAX_SIDE / 2; count > 0; count /= 2) {
        shrunk |= cut_lines(s, false, count);
        shrunk |= cut_lines(s, true, count);
        shrunk |= cut_corners(s, count);
    }
    return shrunk;
}

/* Clears runs of cells, halving their length down to single cells. */
static bool clear_cells(gf_shrinker *s) {
    bool shrunk = false;
    for (size_t run = gf_area(s->best); run > 0; run = run > 1 ? (run + 1) / 2 : 0) {
        for (size_t first = 0; first < gf_area(s->best) && !s->out_of_time; first += run) {
            size_t end = gf_shorter(first + run, gf_area(s->best));
            size_t marked = first;
            while (marked < end && s->best->cells[marked] == 0)
                marked++;
            if (marked == end)
                continue;
            memset(draft(s)->cells + first, 0, (end - first) * sizeof(gf_cell));
            shrunk |= gf_offer(s, &s->draft);
        }
    }
    return shrunk;
}

static bool offer_swap(gf_shrinker *s, gf_cell high, gf_cell low, bool both_ways) {
    gf_case *c = draft(s);
    for (size_t i = 0; i < gf_area(c); i++)
        c->cells[i] = c->cells[i] == high               ? low
                      : both_ways && c->cells[i] == low ? high
                                                        : c->cells[i];
    return gf_offer(s, c);
}

/* Every cell of one value at once, then each cell alone. */
static bool lower_cells(gf_shrinker *s) {
    bool shrunk = false;
    for (int alone = 0; alone < 2; alone++) {
        for (size_t i = 0; i < gf_area(s->best) && !s->out_of_time; i++) {
            gf_cell cell = s->best->cells[i];
            const int lower[] = {1, 2, cell / 2, cell - 1};
            for (size_t k = 0; k < GF_COUNT(lower) && s->best->cells[i] == cell; k++) {
                if (lower[k] < 1 || lower[k] >= cell)
                    continue;
                draft(s)->cells[i] = (gf_cell)lower[k];
                shrunk |= alone ? gf_offer(s, &s->draft)
                                : offer_swap(s, cell, (gf_cell)lower[k], false) ||
                                      offer_swap(s, cell, (gf_cell)lower[k], true);
            }
        }
    }
    return shrunk;
}

/* Where no removal helps, a small part of the grid may still fail by itself. */
static bool keep_window(gf_shrinker *s) {
    for (int size = 0; size < WINDOW * WINDOW && gf_area(s->best) <= WINDOW_SEARCH_AREA; size++) {
        int rows = size / WINDOW + 1;
        int columns = size % WINDOW + 1;
        for (int top = 0; top + rows <= s->best->rows; top++) {
            for (int left = 0; left + columns <= s->best->columns; left++) {
                gf_case_crop(draft(s), top, left, rows, columns);
                /* A grid that cannot be so small gets the window at its bottom. */
                int missing = (int)gf_max(0, s->domain->rows.min - rows);
                gf_case_crop(&s->draft, -missing, 0, rows + missing, columns);
                if (gf_offer(s, &s->draft))
                    return true;
            }
        }
    }
    return false;
}

static bool turn(gf_shrinker *s) {
    gf_case_mirror(draft(s));
    if (gf_offer(s, &s->draft))
        return true;
    gf_case_transpose(draft(s));
    return gf_offer(s, &s->draft);
}

static bool ask_simulation(gf_shrinker *s) {
    gf_case current = {0};
    gf_case_copy(&current, s->best);
    bool shrunk = s->domain->sim->simplify && s->domain->sim->simplify(s, &current);
    gf_case_free(&current);
    return shrunk;
}

bool gf_shrink(gf_case *c, const gf_domain *domain, gf_still_fails *still_fails, void *context,
               double seconds) {
    /* Cheapest first. Any success starts over, so the result resists every one of them. */
    static bool (*const passes[])(gf_shrinker *) = {
        cut_grid, lower_header, ask_simulation, clear_cells, keep_window, lower_cells, turn};
    gf_shrinker s = {.domain = domain,
                     .still_fails = still_fails,
                     .context = context,
                     .deadline = gf_now() + seconds,
                     .best = c};
    for (size_t i = 0; i < GF_COUNT(passes) && !s.out_of_time;)
        i = passes[i](&s) ? 0 : i + 1;
    gf_case_free(&s.draft);
    gf_case_free(&s.fitted);
    gf_hashset_free(&s.tried);
    return !s.out_of_time;
}
