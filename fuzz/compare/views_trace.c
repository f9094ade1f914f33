#include "compare/views_trace.h"

#include "compare/case_drawing.h"
#include "compare/item_difference.h"
#include "compare/move_sets.h"
#include "compare/table.h"
#include "compare/views_text.h"
#include "input/moves.h"
#include "input/places.h"

enum { QUOTED_BYTES = 64, MOST_LONE_MOVES = 6 };

typedef struct {
    gf_trace *trace;
    const gf_domain *domain;
    const gf_case *c;
    gf_view_comparison how;
    int64_t step;
    gf_name label;
    bool has_actual, is_one_call;
    gf_span earlier; /* the reference's view of the step before */
} viewing;

static gf_frame *add_item(const viewing *v, const char *name, gf_text texts[2], bool wrong) {
    gf_span actual = gf_span_of(&texts[1]);
    gf_frame *frame = gf_add_frame(v->trace, gf_span_of_string(v->label.s), gf_span_of(&texts[0]),
                                   v->has_actual ? &actual : NULL, wrong);
    frame->item = gf_namef("%s", name);
    gf_text_free(&texts[0]);
    gf_text_free(&texts[1]);
    return frame;
}

/* The case's grid that is of the item's size. */
static bool find_grid(gf_instance *grid, const viewing *v, const gf_item *item) {
    const gf_layout *layout = &v->domain->layout;
    for (int id = layout->sections[0].first; id; id = layout->sections[id].next) {
        *grid = gf_instance_of(v->domain, id, v->c);
        if (grid->section->kind == &gf_grid_kind && grid->part->rows == item->rows &&
            grid->part->columns == item->columns)
            return true;
    }
    return false;
}

typedef struct {
    gf_frame *frame;
    const gf_case *move;
} marking;

static void mark_if_of_move(void *context, gf_place place) {
    const marking *m = context;
    if (place.block == m->move && m->frame->mark_count < GF_MOST_MARKS)
        m->frame->marks[m->frame->mark_count++] = (struct gf_mark){place.row, place.column};
}

/* Of many, only the one whose row and column are the move's first values, if it has changed. */
static void mark_changes(gf_frame *frame, const gf_item *item, gf_span earlier,
                         const int64_t *move) {
    const gf_item *before = gf_next_item(&earlier);
    while (before && strcmp(before->name, item->name) != 0)
        before = gf_next_item(&earlier);
    if (!before || !gf_have_one_form(before, item) || gf_is_float(item->element) || item->rows < 2)
        return;
    int count = 0;
    for (int i = 0; i < item->rows * item->columns; i++)
        if (gf_item_cell(item, (size_t)i) != gf_item_cell(before, (size_t)i) &&
            count++ < GF_MOST_MARKS)
            frame->marks[count - 1] = (struct gf_mark){i / item->columns, i % item->columns};
    frame->mark_count = count <= GF_MOST_MARKS ? count : 0;
    if (count <= GF_MOST_MARKS || move[0] < 0 || move[0] >= item->rows || move[1] < 0 ||
        move[1] >= item->columns)
        return;
    int64_t at = move[0] * item->columns + move[1];
    frame->marks[0] = (struct gf_mark){(int)move[0], (int)move[1]};
    frame->mark_count = gf_item_cell(item, (size_t)at) != gf_item_cell(before, (size_t)at);
}

/* By the places that the move names or, as only the model knows where its squares lie, by the cells
 * that it has changed. */
static void mark_move(gf_frame *frame, const viewing *v, const gf_item *item) {
    const gf_layout *layout = &v->domain->layout;
    gf_instance grid;
    if (!layout->moves || v->step < 1 || v->step > gf_count_steps(v->domain, v->c))
        return;
    const gf_case *move = &gf_moves_of(layout, v->c)->parts[v->step - 1];
    if (find_grid(&grid, v, item))
        gf_visit_places(&grid, mark_if_of_move, &(marking){frame, move});
    if (frame->mark_count == 0)
        mark_changes(frame, item, v->earlier,
                     gf_move_width(layout) > 1 ? move->header : (int64_t[]){GF_NONE, GF_NONE});
}

static void set_layers_apart(gf_text *text, int rows_of_one) {
    gf_text apart = {0};
    gf_span rest = gf_span_of(text);
    gf_span line;
    for (int row = 0; gf_next_line(&line, &rest); row++)
        gf_text_printf(&apart, "%s%.*s\n", row > 0 && row % rows_of_one == 0 ? "\n" : "",
                       (int)line.size, line.data);
    gf_text_free(text);
    *text = apart;
}

/* Both sides are written alike, as characters if either has asked for that. */
static bool are_characters(const gf_item *const items[2], const gf_layout *layout) {
    bool any = false;
    for (int side = 0; side < 2; side++) {
        if (items[side] && !gf_is_printable(items[side], true))
            return false;
        any |= items[side] &&
               (items[side]->style == GF_AS_CHARS || gf_holds_characters(items[side], layout));
    }
    return any;
}

/* A copy of the subject's item, so that only the numbers that are too far off are marked. */
static gf_item *without_rounding(const viewing *v, const gf_item *const items[2]) {
    gf_leeway leeway = gf_leeway_of(items[0], v->how.layout, v->how.tolerance);
    gf_element element = items[1]->element;
    gf_item *copy =
        memcpy(gf_alloc(sizeof *copy + items[1]->size), items[1], sizeof *copy + items[1]->size);
    for (size_t i = 0; i < gf_item_area(copy); i++) {
        gf_bits expected = gf_item_cell(items[0], i);
        if (expected == gf_item_cell(copy, i) ||
            !gf_cells_agree(element, expected, gf_item_cell(copy, i), &leeway))
            continue;
        gf_store(copy + 1, element, i, expected);
        v->trace->hides_rounding |= !gf_is_nan(element, expected);
    }
    return copy;
}

static int rows_of_a_layer(const viewing *v, const gf_item *item) {
    gf_instance grid;
    if (gf_is_an_array(item))
        return item->layers > 1 ? item->rows / (int)item->layers : item->rows;
    return find_grid(&grid, v, item) ? gf_rows_of_a_layer(grid.part) : item->rows;
}

/* Layers are set apart only where all of them are drawn, since a part goes by its rows' numbers. */
static void add_grid(const viewing *v, const gf_item *const items[2], bool differs) {
    const gf_item *either = items[!items[0]];
    gf_item *tidied = gf_have_one_form(items[0], items[1]) ? without_rounding(v, items) : NULL;
    const gf_item *drawn[2] = {items[0], tidied ? tidied : items[1]};
    gf_text rows[2] = {{0}};
    int layer = rows_of_a_layer(v, either);
    bool has_layers = layer < either->rows && either->rows + either->rows / layer <= GF_WINDOW_ROWS;
    bool as_characters = are_characters(items, &v->domain->layout);
    for (int side = 0; side < 2; side++) {
        if (drawn[side])
            gf_text_item(&rows[side], drawn[side], as_characters);
        if (has_layers)
            set_layers_apart(&rows[side], layer);
    }
    gf_frame *frame = add_item(v, either->name, rows, differs);
    frame->is_numeric = !as_characters && (gf_is_an_array(either) || gf_is_float(either->element));
    frame->layer_rows = layer < either->rows ? layer : 0;
    if (!has_layers)
        mark_move(frame, v, either);
    free(tidied);
}

static void write_values(gf_text texts[2], const gf_item *const items[2]) {
    size_t first = gf_are_texts(items[0], items[1]) &&
                           memcmp(items[0], items[1],
                                  sizeof(gf_item) + gf_shorter(items[0]->size, items[1]->size)) != 0
                       ? gf_start_of_excerpt(items[0], items[1], QUOTED_BYTES)
                       : 0;
    for (int side = 0; side < 2; side++) {
        if (!items[side])
            continue;
        gf_text_printf(&texts[side], "%s = ", items[side]->name);
        if (items[side]->style == GF_AS_TEXT) {
            gf_quote_text(&texts[side], items[side], first, QUOTED_BYTES);
            gf_text_puts(&texts[side], "\n");
        } else {
            gf_text_item(&texts[side], items[side], false);
        }
    }
}

static void write_lone_moves(gf_text texts[2], const viewing *v, const gf_item *const items[2],
                             const gf_span rest[2]) {
    int rows[2] = {0};
    int counts[2] = {0};
    for (int side = 0; side < 2; side++)
        gf_text_printf(&texts[side],
                       "%s only here:", items[side]->type == GF_LEGAL_MOVES ? "legal" : "listed");
    for (int side; (side = gf_next_lone_row(rows, items)) != GF_NONE;)
        if (counts[side]++ < MOST_LONE_MOVES)
            gf_text_printf(&texts[side], " %s",
                           gf_name_move(&v->domain->layout, gf_row_of(items[side], rows[side] - 1),
                                        rest[side], GF_LISTED_NAMES)
                               .s);
    for (int side = 0; side < 2; side++)
        gf_text_printf(&texts[side],
                       counts[side] > MOST_LONE_MOVES ? " and %d more\n"
                       : counts[side]                 ? "\n"
                                                      : " none\n",
                       counts[side] - MOST_LONE_MOVES);
}

static void add_view(const viewing *v, gf_span view[2]) {
    gf_text values[2][2] = {{{0}}}; /* those that agree, and those that do not */
    for (const gf_item *items[2]; gf_next_pair(items, &v->how, view);) {
        const gf_item *either = items[!items[0]];
        bool differs = v->has_actual && gf_item_differs(&v->how, items[0], items[1]);
        if (either->type == GF_LISTED_MOVES || either->type == GF_LEGAL_MOVES) {
            if (differs && either->columns == (int)gf_move_width(&v->domain->layout) &&
                items[1]->columns == either->columns)
                write_lone_moves(values[differs], v, items, view);
        } else if (gf_is_one_value(either)) {
            write_values(values[differs], items);
        } else if (!gf_is_about_moves(either) && (differs || !gf_is_untouched_input(either))) {
            add_grid(v, items, differs);
        }
    }
    for (int differs = 0; differs < 2; differs++)
        if (values[differs][0].size + values[differs][1].size > 0)
            add_item(v, "", values[differs], differs)->is_of_values = true;
}

static gf_name label_of(const viewing *v, const gf_list *names, int64_t step) {
    if (step > 0 && (size_t)step <= names->count && *names->items[step - 1])
        return gf_namef("move %lld (%s)", (long long)step, names->items[step - 1]);
    return v->is_one_call ? gf_namef("the call") : gf_step_label(v->domain, v->c, step);
}

void gf_trace_views(gf_trace *trace, const gf_test *test, const gf_verdict *verdict) {
    viewing v = {trace,
                 test->domain,
                 &verdict->failing_case,
                 .how = gf_comparison_of(&test->comparator, ""),
                 .earlier = {"", 0},
                 .is_one_call = verdict->subject->is_one_call};
    gf_span rest[] = {verdict->expected.views, verdict->actual.views};
    GF_AUTO(gf_list) names = gf_names_of_moves(rest[0], rest[1]);
    if (rest[0].size == 0) { /* there is no reference */
        rest[0] = rest[1];
        rest[1].size = 0;
    }
    int64_t last = verdict->failure.step;
    trace->of_views = true;
    trace->failing_step = label_of(&v, &names, last);
    for (gf_span own; v.step <= last && gf_next_view(&own, &rest[0]); v.step++) {
        gf_span view[] = {own, {"", 0}};
        v.has_actual = gf_next_view(&view[1], &rest[1]);
        v.label = label_of(&v, &names, v.step);
        if (v.step > last - GF_MOST_FRAMES)
            add_view(&v, view);
        v.earlier = own;
    }
}
