/* Making a grid smaller and plainer. The moves work on a copy of it, since an offer that is taken
 * may change anything in the case. */
#include "input/grid.h"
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

static void cut_rows(gf_case *c, cut rows) {
    if (rows.count == 0)
        return;
    memmove(gf_at(c, rows.first, 0), gf_at(c, rows.first + rows.count, 0),
            (size_t)(c->rows - rows.first - rows.count) * (size_t)c->columns * sizeof(gf_cell));
    c->rows -= rows.count;
}

static void cut_cells(gf_case *c, cut rows, cut columns) {
    cut_rows(c, rows);
    if (columns.count == 0)
        return;
    gf_case_transpose(c);
    cut_rows(c, columns);
    gf_case_transpose(c);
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
        if (c->rows == m->best.rows && c->columns == m->best.columns)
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

/* A number, or a value of the grid's own block; otherwise 0. */
static int64_t plain_value(const gf_instance *instance, gf_expression expression) {
    const gf_layout *layout = &instance->domain->layout;
    int variable = gf_variable_of(layout, expression);
    if (layout->terms[expression].op == GF_OP_NUMBER)
        return layout->terms[expression].number;
    bool is_own =
        variable != GF_NONE && !layout->variables[variable].words &&
        layout->sections[layout->variables[variable].section].parent == instance->section->parent;
    return is_own ? *gf_value_in(instance->block, layout, variable) : 0;
}

/* Takes out a whole layer, or one row from each. False too if there is no such `place`. */
static bool offer_cut_of_layers(moves *m, bool whole_layer, int place) {
    const gf_layout *layout = &m->shrinker->domain->layout;
    gf_instance instance;
    if (m->is_over || !gf_draft_instance(&instance, m->shrinker))
        return false;
    const gf_term *stack = &layout->terms[gf_rules_at(&instance)->rows_are];
    gf_expression side = whole_layer ? stack->right : stack->left;
    int count = stack->op == GF_OP_MULTIPLY ? (int)plain_value(&instance, side) : 0;
    if (count < 2 || place >= count ||
        !gf_set_size(instance.block, layout, instance.section, gf_variable_of(layout, side),
                     count - 1))
        return false;
    int others = instance.part->rows / count;
    if (whole_layer)
        cut_rows(instance.part, (cut){place * others, others});
    for (int layer = others - 1; !whole_layer && layer >= 0; layer--)
        cut_rows(instance.part, (cut){layer * count + place, 1});
    return offer_case(m, true);
}

static bool cut_layers(moves *m) {
    const gf_layout *layout = &m->shrinker->domain->layout;
    bool shrunk = false;
    if (!layout->grids[layout->sections[m->shrinker->section].grid].has_layers)
        return false;
    for (int place = m->best.rows - 1; place >= 0; place--) {
        shrunk |= offer_cut_of_layers(m, true, place);
        shrunk |= offer_cut_of_layers(m, false, place);
    }
    return shrunk;
}

bool gf_cut_grid(gf_shrinker *shrinker) {
    GF_AUTO(moves) m = moves_of(shrinker);
    bool shrunk = false;
    for (int count = GF_MAX_SIDE / 2; count > 0; count /= 2) {
        shrunk |= cut_lines(&m, false, count);
        shrunk |= cut_lines(&m, true, count);
        shrunk |= cut_corners(&m, count);
    }
    return cut_layers(&m) || shrunk;
}

/* Clears runs of cells, halving their length down to single cells. */
bool gf_clear_cells(gf_shrinker *shrinker) {
    GF_AUTO(moves) m = moves_of(shrinker);
    bool shrunk = false;
    for (size_t run = gf_area(&m.best); run > 0; run = run > 1 ? (run + 1) / 2 : 0) {
        for (size_t first = 0; first < gf_area(&m.best) && !m.is_over; first += run) {
            size_t end = gf_shorter(first + run, gf_area(&m.best));
            size_t marked = first;
            while (marked < end && m.best.cells[marked] == 0)
                marked++;
            if (marked == end)
                continue;
            memset(draft(&m)->cells + first, 0, (end - first) * sizeof(gf_cell));
            shrunk |= offer(&m);
        }
    }
    return shrunk;
}

static bool offer_swap(moves *m, gf_cell high, gf_cell low, bool both_ways) {
    gf_case *c = draft(m);
    for (size_t i = 0; i < gf_area(c); i++)
        c->cells[i] = c->cells[i] == high               ? low
                      : both_ways && c->cells[i] == low ? high
                                                        : c->cells[i];
    return offer(m);
}

/* Every cell of one value at once, then each cell alone. */
bool gf_lower_cells(gf_shrinker *shrinker) {
    GF_AUTO(moves) m = moves_of(shrinker);
    bool shrunk = false;
    for (int alone = 0; alone < 2; alone++) {
        for (size_t i = 0; i < gf_area(&m.best) && !m.is_over; i++) {
            gf_cell cell = m.best.cells[i];
            const int lower[] = {1, 2, cell / 2, cell - 1};
            for (size_t k = 0; k < GF_COUNT(lower) && m.best.cells[i] == cell; k++) {
                if (lower[k] < 1 || lower[k] >= cell)
                    continue;
                draft(&m)->cells[i] = (gf_cell)lower[k];
                shrunk |= alone ? offer(&m)
                                : offer_swap(&m, cell, (gf_cell)lower[k], false) ||
                                      offer_swap(&m, cell, (gf_cell)lower[k], true);
            }
        }
    }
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
