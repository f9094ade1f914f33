#include "compare/case_drawing.h"

#include "compare/table.h"
#include "input/grid.h"
#include "input/moves.h"
#include "input/places.h"
#include "input/values.h"
#include "support/escape.h"

enum { SCREEN_COLUMNS = 78, GAP = 4, MOST_BLOCKS = 3, MOST_ROUNDS = 20, MOVE_COLUMNS = 44 };
enum { UNMARKED, LISTED, NAMED };
enum { MOST_LETTERS = 26, SHARED = '+' };

/* The part of a grid that is drawn. */
typedef struct {
    int top, left, rows, columns, cell_width;
    bool has_places;
    char marks[GF_WINDOW_ROWS][GF_WINDOW_COLUMNS];
    char letters[GF_WINDOW_ROWS][GF_WINDOW_COLUMNS]; /* SHARED where unlike places meet */
    int kinds[MOST_LETTERS][2];                      /* the variables of each letter's places */
    int kind_count;
} window;

static int kind_of(window *w, gf_place place) {
    int kind = 0;
    while (kind < w->kind_count && w->kinds[kind][0] != place.variables[0])
        kind++;
    kind = (int)gf_min(kind, MOST_LETTERS - 1);
    w->kind_count = (int)gf_max(w->kind_count, kind + 1);
    memcpy(w->kinds[kind], place.variables, sizeof place.variables);
    return kind;
}

static void centre_on_first(void *context, gf_place place) {
    window *w = context;
    kind_of(w, place);
    if (!w->has_places) {
        w->top = place.row;
        w->left = place.column;
    }
    w->has_places = true;
}

static void mark_place(void *context, gf_place place) {
    window *w = context;
    int row = place.row - w->top;
    int column = place.column - w->left;
    if (row < 0 || row >= w->rows || column < 0 || column >= w->columns)
        return;
    char *letter = &w->letters[row][column];
    char own = (char)('a' + kind_of(w, place));
    *letter = (char)(*letter && *letter != own ? SHARED : own);
    w->marks[row][column] = (char)gf_max(w->marks[row][column], place.is_listed ? LISTED : NAMED);
}

static gf_text cell_text(const gf_instance *instance, size_t index) {
    gf_text text = {0};
    gf_text_cell(&text, gf_rules_at(instance), gf_cell_at(instance->part, index));
    return text;
}

static window window_of(const gf_instance *instance) {
    const gf_case *c = instance->part;
    window w = {.rows = (int)gf_min(c->rows, GF_WINDOW_ROWS)};
    gf_visit_places(instance, centre_on_first, &w);
    w.top = (int)gf_clamp(w.top - w.rows / 2, 0, c->rows - w.rows);
    for (size_t i = gf_index_of(c, w.top, 0); i < gf_index_of(c, w.top + w.rows, 0); i++) {
        GF_AUTO(gf_text) cell = cell_text(instance, i);
        w.cell_width = (int)gf_max(w.cell_width, (int64_t)cell.size);
    }
    int spacing = w.has_places ? 2 + (w.kind_count > 1) : *gf_rules_at(instance)->separator != '\0';
    w.columns = (int)gf_clamp(GF_WINDOW_COLUMNS / gf_max(1, w.cell_width + spacing), 1, c->columns);
    w.left = (int)gf_clamp(w.left - w.columns / 2, 0, c->columns - w.columns);
    gf_visit_places(instance, mark_place, &w);
    return w;
}

static void name_letters(gf_text *out, const window *w, const gf_layout *layout) {
    for (int kind = 0; w->kind_count > 1 && kind < w->kind_count; kind++) {
        const int *pair = w->kinds[kind];
        gf_text_printf(out, "%c: %s%s%s\n", 'a' + kind, layout->variables[pair[0]].range.name,
                       pair[0] != pair[1] ? " " : "",
                       pair[0] != pair[1] ? layout->variables[pair[1]].range.name : "");
    }
    if (w->kind_count > 1 && memchr(w->letters, SHARED, sizeof w->letters))
        gf_text_printf(out, "%c: several\n", SHARED);
}

static void draw_grid(gf_text *out, const gf_instance *instance) {
    static const char *const brackets[][2] = {
        [UNMARKED] = {" ", " "}, [LISTED] = {"(", ")"}, [NAMED] = {"[", "]"}};
    const gf_grid_rules *rules = gf_rules_at(instance);
    window w = window_of(instance);
    gf_text_puts(out, rules->name);
    if (w.rows < instance->part->rows || w.columns < instance->part->columns)
        gf_text_printf(out, ", a part from row %d and column %d", w.top + 1, w.left + 1);
    gf_text_puts(out, ":\n");
    int layer = gf_rows_of_a_layer(instance->part);
    for (int row = 0; row < w.rows; row++) {
        gf_text_puts(out, row > 0 && (w.top + row) % layer == 0 ? "\n" : "");
        for (int column = 0; column < w.columns; column++) {
            GF_AUTO(gf_text)
            cell = cell_text(instance, gf_index_of(instance->part, w.top + row, w.left + column));
            const char *const *around = brackets[(int)w.marks[row][column]];
            int letter = w.letters[row][column] ? w.letters[row][column] : ' ';
            if (w.has_places)
                gf_text_printf(out, "%*s%.*s%s%s%s", w.cell_width - (int)cell.size, "",
                               w.kind_count > 1, (char[]){(char)letter, 0}, around[0], cell.data,
                               around[1]);
            else
                gf_text_printf(out, "%*s", w.cell_width + (column > 0 && *rules->separator),
                               cell.data);
        }
        gf_text_puts(out, "\n");
    }
    name_letters(out, &w, &instance->domain->layout);
}

static void draw_values(gf_text *out, const gf_instance *instance) {
    for (int i = 0; i < instance->section->variable_count; i++) {
        const gf_variable *v =
            &instance->domain->layout.variables[instance->section->first_variable + i];
        gf_text_printf(out, "%s%s = ", i > 0 ? ", " : "", v->range.name);
        gf_text_value(out, v, instance->part->header[i]);
    }
    gf_text_puts(out, "\n");
}

/* Long lines are folded, at a space. */
static void add_folded(gf_text *out, gf_span line) {
    size_t column = 0;
    for (gf_span word; gf_next_token(&word, &line); column += word.size + 1) {
        bool is_full = column > 0 && column + word.size > GF_WINDOW_COLUMNS;
        gf_text_puts(out, is_full ? "\n  " : column > 0 ? " " : "");
        gf_text_add(out, word.data, word.size);
        column = is_full ? 2 : column;
    }
    gf_text_puts(out, "\n");
}

static bool lies_in(const gf_layout *layout, int section, int repeat) {
    while (section && section != repeat)
        section = layout->sections[section].parent;
    return section == repeat;
}

static void draw_list(gf_text *out, const gf_instance *instance) {
    const gf_layout *layout = &instance->domain->layout;
    GF_AUTO(gf_text) text = {0};
    GF_AUTO(gf_text) folded = {0};
    for (int id = 0; id < layout->variable_count; id++)
        if (lies_in(layout, layout->variables[id].section, gf_id_of(instance)))
            gf_text_printf(&text, "%s%s", text.size ? " " : "", layout->variables[id].range.name);
    gf_text_printf(out, "%s:%s\n", gf_string(&text), instance->part->part_count ? "" : " none");
    gf_text_truncate(&text, 0);
    if (instance->part->part_count > 0)
        instance->section->kind->write(&text, instance);
    for (gf_span line, rest = gf_span_of(&text); gf_next_line(&line, &rest);)
        add_folded(&folded, line);
    size_t count = 0;
    gf_span rest = gf_span_of(&folded);
    for (gf_span line; count < MOST_ROUNDS && rest.size > 0;) {
        size_t aligned = gf_draw_rows(out, &rest, MOST_ROUNDS - count);
        if (aligned == 0 && gf_next_line(&line, &rest))
            gf_text_printf(out, "  %.*s\n", (int)line.size, line.data);
        count += aligned > 0 ? aligned : 1;
    }
    gf_text_puts(out, rest.size > 0 ? "  ...\n" : "");
}

/* Several to a line, which begins with the number of its first. */
static void draw_moves(gf_text *out, const gf_instance *instance, const gf_list *names) {
    const gf_section *line = gf_move_line(&instance->domain->layout);
    size_t count = instance->part->part_count;
    GF_AUTO(gf_list) moves = {0};
    int widest = 1;
    for (size_t i = 0; i < count; i++) {
        GF_AUTO(gf_text) values = {0};
        gf_write_block(&values, instance->domain, gf_id_of(instance), &instance->part->parts[i]);
        if (i < names->count && *names->items[i])
            gf_list_add(&moves, names->items[i]);
        else
            gf_list_addf(&moves, line->variable_count > 1 ? "(%.*s)" : "%.*s", (int)values.size - 1,
                         values.data);
        widest = (int)gf_max(widest, (int64_t)strlen(moves.items[i]));
    }
    gf_text_puts(out, "moves");
    for (int i = 0; i < line->variable_count && (names->count == 0 || !*names->items[0]); i++)
        gf_text_printf(out, "%s%s%s", i ? " " : " (",
                       instance->domain->layout.variables[line->first_variable + i].range.name,
                       i + 1 < line->variable_count ? "" : ")");
    gf_text_puts(out, count ? ":" : ": none");
    size_t in_a_line = (size_t)gf_clamp((int64_t)MOVE_COLUMNS / (widest + 1) / 2 * 2, 1, 10);
    for (size_t i = 0; i < moves.count && i < MOST_ROUNDS * in_a_line; i++) {
        if (i % in_a_line == 0)
            gf_text_printf(out, "\n%4zu.", i + 1);
        gf_text_printf(out, " %-*s", widest, moves.items[i]);
    }
    gf_text_puts(out, count > MOST_ROUNDS * in_a_line ? "\n  ...\n" : "\n");
}

static size_t width_of(gf_span text) {
    size_t width = 0;
    for (gf_span line; gf_next_line(&line, &text);)
        width = line.size > width ? line.size : width;
    return width;
}

static void add_line(gf_text *out, gf_span left, size_t width, gf_span right) {
    GF_AUTO(gf_text)
    line = gf_textf("  %-*.*s%.*s", (int)width, (int)left.size, left.data, (int)right.size,
                    right.data);
    gf_escape_plain(out, line.data, gf_span_trim_end(gf_span_of(&line)).size);
    gf_text_puts(out, "\n");
}

/* Or one under the other, where there is no room. */
static void set_side_by_side(gf_text *out, gf_span left, gf_span right) {
    const gf_span nothing = {"", 0};
    size_t width = left.size > 0 ? width_of(left) + GAP : 0;
    gf_span line[2];
    if (width + width_of(right) > SCREEN_COLUMNS) {
        while (gf_next_line(&line[0], &right) || gf_next_line(&line[0], &left))
            add_line(out, line[0], 0, nothing);
        return;
    }
    while (gf_next_line(&line[0], &left) + gf_next_line(&line[1], &right) > 0)
        add_line(out, line[0], width, line[1]);
}

static bool holds_a_grid(const gf_layout *layout, int repeat) {
    for (int id = repeat + 1; id < layout->section_count; id++)
        if (layout->sections[id].kind == &gf_grid_kind && lies_in(layout, id, repeat))
            return true;
    return false;
}

/* Rounds that hold grids, such as test cases, are drawn below as the whole is. */
static void draw_block(gf_text *out, const gf_domain *domain, int owner, const gf_case *block,
                       const gf_list *names) {
    const gf_layout *layout = &domain->layout;
    GF_AUTO(gf_text) grids = {0};
    GF_AUTO(gf_text) others = {0};
    GF_AUTO(gf_text) below = {0};
    for (int id = layout->sections[owner].first; id; id = layout->sections[id].next) {
        gf_instance instance = gf_instance_of(domain, id, block);
        size_t rounds = instance.part->part_count;
        if (instance.section->kind == &gf_line_kind) {
            draw_values(&others, &instance);
        } else if (instance.section->kind == &gf_grid_kind) {
            draw_grid(&grids, &instance);
        } else if (id == layout->moves) {
            draw_moves(&others, &instance, names);
        } else if (!holds_a_grid(layout, id)) {
            draw_list(&others, &instance);
        } else {
            for (size_t i = 0; i < gf_shorter(rounds, MOST_BLOCKS); i++) {
                gf_text_printf(&below, "  Round %zu of %zu:\n", i + 1, rounds);
                draw_block(&below, domain, id, &instance.part->parts[i], names);
            }
        }
    }
    set_side_by_side(out, gf_span_of(&grids), gf_span_of(&others));
    gf_text_add(out, below.data, below.size);
}

void gf_draw_case(gf_text *out, const gf_domain *domain, const gf_case *c, const gf_list *names) {
    const gf_layout *layout = &domain->layout;
    if (layout->moves || (!layout->is_shape && holds_a_grid(layout, 0)))
        draw_block(out, domain, 0, c, names);
}
