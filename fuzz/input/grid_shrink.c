/* Making a grid smaller and plainer. The moves work on a copy of it, since an offer that is taken
 * may change anything in the case. */
#include "input/grid.h"
#include "input/numbers.h"
#include "input/shrink.h"

enum { WINDOW = 4, WINDOW_SEARCH_AREA = 1024 };

typedef struct {
    gf_shrinker *shrinker;
    gf_case best, draft;
    bool is_over;
} moves;

/* Lines that are taken out of one side. */
typedef struct {
    int first, count;
} cut;

static moves moves_of(gf_shrinker *shrinker) {
    moves m = {.shrinker = shrinker};
    gf_instance instance;
    m.is_over = !gf_best_instance(&instance, shrinker);
    if (!m.is_over)
        gf_case_copy_grid(&m.best, instance.part);
    return m;
}

static void moves_free(moves *m) {
    gf_case_free(&m->best);
    gf_case_free(&m->draft);
}

static gf_case *draft(moves *m) {
    gf_case_copy_grid(&m->draft, &m->best);
    return &m->draft;
}

/* With `may_resize`, the moves go on if the grid is left at another size. */
static bool offer_case(moves *m, bool may_resize) {
    gf_instance instance;
    bool taken = gf_offer(m->shrinker, &m->shrinker->draft);
    m->is_over = m->shrinker->out_of_time;
    if (taken)
        m->is_over = !gf_best_instance(&instance, m->shrinker) ||
                     (!may_resize && (instance.part->rows != m->best.rows ||
                                      instance.part->columns != m->best.columns));
    if (taken && !m->is_over)
        gf_case_copy_grid(&m->best, instance.part);
    return taken;
}

static bool offer(moves *m) {
    gf_instance instance;
    if (m->is_over || !gf_draft_instance(&instance, m->shrinker))
        return false;
    gf_case_copy_grid(instance.part, &m->draft);
    gf_follow_sides(&instance);
    return offer_case(m, false);
}

static void cut_cells(gf_case *c, cut rows, cut columns) {
    gf_case_cut(c, GF_ROWS, rows.first, rows.count);
    gf_case_cut(c, GF_COLUMNS, columns.first, columns.count);
}

typedef struct {
    const gf_layout *layout;
    int variable;
    cut gone;
} move;

static void move_place(void *context, gf_case *block) {
    const move *m = context;
    int64_t *value = gf_value_in(block, m->layout, m->variable);
    int64_t line = *value - m->layout->variables[m->variable].origin;
    *value -= gf_clamp(line - m->gone.first, 0, m->gone.count);
}

/* Returns false if the grid has no places. */
static bool move_places(const gf_instance *instance, cut rows, cut columns) {
    const gf_layout *layout = &instance->domain->layout;
    bool any = false;
    for (int id = 0; id < layout->variable_count; id++) {
        const gf_variable *variable = &layout->variables[id];
        if (variable->grid != instance->section->grid || variable->axis == GF_BOTH_AXES)
            continue;
        move m = {layout, id, variable->axis == GF_ROW_AXIS ? rows : columns};
        gf_visit_blocks(layout, instance->section->parent, instance->block, variable->section,
                        move_place, &m);
        any = true;
    }
    return any;
}

/* Other grids of the same size lose the same lines. */
static bool offer_cut_once(moves *m, cut rows, cut columns, bool moves_places) {
    const gf_layout *layout = &m->shrinker->domain->layout;
    gf_instance instance;
    if (m->is_over || !gf_draft_instance(&instance, m->shrinker) ||
        (moves_places && !move_places(&instance, rows, columns)))
        return false;
    const gf_grid_rules *own = gf_rules_at(&instance);
    for (const gf_grid_rules *grid = layout->grids; grid < layout->grids + layout->grid_count;
         grid++) {
        const gf_section *section = &layout->sections[grid->section];
        if (section->parent != instance.section->parent || grid->rows.header != own->rows.header ||
            grid->columns.header != own->columns.header)
            continue;
        gf_case *c = gf_part(instance.block, section);
        if (c->rows == m->best.rows && c->columns == m->best.columns && c->layers == 0)
            cut_cells(c, rows, columns);
    }
    gf_follow_sides(&instance);
    return offer_case(m, true);
}

/* What looks like a place may be none, so it is tried both ways. */
static bool offer_cut(moves *m, cut rows, cut columns) {
    return offer_cut_once(m, rows, columns, true) || offer_cut_once(m, rows, columns, false);
}

static bool cut_lines(moves *m, bool columns, int count) {
    const int *side = columns ? &m->best.columns : &m->best.rows;
    const cut none = {0, 0};
    bool shrunk = false;
    for (int end = *side; end >= count && !m->is_over; end -= count) {
        cut lines = {end - count, count};
        if (count < *side && end <= *side)
            shrunk |= offer_cut(m, columns ? none : lines, columns ? lines : none);
    }
    return shrunk;
}

/* A square grid loses rows and columns together, from any corner. */
static bool cut_corners(moves *m, int count) {
    for (int corner = 0; corner < 4 && count < m->best.rows && count < m->best.columns; corner++)
        if (offer_cut(m, (cut){corner / 2 ? 0 : m->best.rows - count, count},
                      (cut){corner % 2 ? 0 : m->best.columns - count, count}))
            return true;
    return false;
}

bool gf_cut_grid(gf_shrinker *shrinker) {
    GF_AUTO(moves) m = moves_of(shrinker);
    bool shrunk = false;
    for (int count = GF_MAX_SIDE / 2; count > 0 && m.best.layers == 0; count /= 2) {
        shrunk |= cut_lines(&m, false, count);
        shrunk |= cut_lines(&m, true, count);
        shrunk |= cut_corners(&m, count);
    }
    return gf_lower_sides(shrinker) || shrunk;
}

/* The first of these cells that is no zero, or `end`. */
static size_t first_marked(const gf_case *c, size_t first, size_t end) {
    while (first < end && gf_cell_at(c, first) == 0)
        first++;
    return first;
}

static gf_bits heaviest_of(const gf_case *c, size_t first, size_t end) {
    gf_bits heaviest = 0;
    for (size_t i = first; i < end; i++)
        if (gf_weight_of((gf_element)c->element, gf_cell_at(c, i)) >
            gf_weight_of((gf_element)c->element, heaviest))
            heaviest = gf_cell_at(c, i);
    return heaviest;
}

static bool offer_fill(moves *m, size_t first, size_t end, gf_bits cell) {
    gf_case *c = draft(m);
    for (size_t i = first; i < end; i++)
        if (gf_cell_at(c, i) != 0)
            gf_set_cell(c, i, cell);
    return offer(m);
}

/* Clears runs of cells, halving their length down to single cells. Numbers that must stay are
 * levelled to the largest of their run and the cell before it, so that fewer may do. */
bool gf_clear_cells(gf_shrinker *shrinker) {
    GF_AUTO(moves) m = moves_of(shrinker);
    bool shrunk = false;
    for (size_t run = gf_area(&m.best); run > 0; run = run > 1 ? (run + 1) / 2 : 0) {
        for (size_t first = 0; first < gf_area(&m.best) && !m.is_over; first += run) {
            size_t end = gf_shorter(first + run, gf_area(&m.best));
            size_t before = first - (first > 0);
            if (first_marked(&m.best, first, end) < end)
                shrunk |= offer_fill(&m, first, end, 0) ||
                          (m.best.element != GF_CODES &&
                           offer_fill(&m, before, end, heaviest_of(&m.best, before, end)));
        }
    }
    return shrunk;
}

static bool offer_swap(moves *m, gf_bits high, gf_bits low, bool both_ways) {
    gf_case *c = draft(m);
    for (size_t i = 0; i < gf_area(c); i++) {
        gf_bits cell = gf_cell_at(c, i);
        gf_set_cell(c, i, cell == high ? low : both_ways && cell == low ? high : cell);
    }
    return offer(m);
}

static bool lower_cell(moves *m, size_t index, bool alone) {
    gf_element element = (gf_element)m->best.element;
    bool shrunk = false;
    for (int attempt = 0; attempt < gf_count_simplifications(element) && !m->is_over; attempt++) {
        gf_bits cell = gf_cell_at(&m->best, index);
        gf_bits lower = gf_simplified(element, cell, attempt);
        if (lower == cell)
            continue;
        gf_set_cell(draft(m), index, lower);
        shrunk |= alone ? offer(m)
                        : offer_swap(m, cell, lower, false) || offer_swap(m, cell, lower, true);
    }
    return shrunk;
}

/* Every cell of one value at once, then each cell alone. Within a run of one number, that would
 * only add a change. */
bool gf_lower_cells(gf_shrinker *shrinker) {
    GF_AUTO(moves) m = moves_of(shrinker);
    GF_AUTO(gf_hashset) values = {0};
    bool shrunk = false;
    for (size_t i = 0; i < gf_area(&m.best) && !m.is_over; i++)
        if (gf_hashset_add(&values, gf_hash(&(gf_bits){gf_cell_at(&m.best, i)}, sizeof(gf_bits))))
            shrunk |= lower_cell(&m, i, false);
    for (size_t i = 0; i < gf_area(&m.best) && !m.is_over; i++)
        if (m.best.element == GF_CODES || i == 0 ||
            gf_cell_at(&m.best, i) != gf_cell_at(&m.best, i - 1))
            shrunk |= lower_cell(&m, i, true);
    return shrunk;
}

/* Where no removal helps, a small part of the grid may still fail by itself. */
bool gf_keep_window(gf_shrinker *shrinker) {
    GF_AUTO(moves) m = moves_of(shrinker);
    const gf_layout *layout = &shrinker->domain->layout;
    int least_rows = layout->grids[layout->sections[shrinker->section].grid].rows.min;
    for (int size = 0; size < WINDOW * WINDOW && gf_area(&m.best) <= WINDOW_SEARCH_AREA; size++) {
        int rows = size / WINDOW + 1;
        int columns = size % WINDOW + 1;
        for (int top = 0; top + rows <= m.best.rows; top++) {
            for (int left = 0; left + columns <= m.best.columns; left++) {
                gf_case_crop(draft(&m), top, left, rows, columns);
                /* A grid that cannot be so small gets the window at its bottom. */
                int missing = (int)gf_max(0, least_rows - rows);
                gf_case_crop(&m.draft, -missing, 0, rows + missing, columns);
                if (offer(&m))
                    return true;
            }
        }
    }
    return false;
}

bool gf_turn_grid(gf_shrinker *shrinker) {
    GF_AUTO(moves) m = moves_of(shrinker);
    if (m.is_over)
        return false;
    gf_case_mirror(draft(&m));
    if (offer(&m))
        return true;
    gf_case_transpose(draft(&m));
    return offer(&m);
}
