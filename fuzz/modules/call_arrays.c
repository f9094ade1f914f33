#include "modules/call_arrays.h"

#include "input/reals.h"
#include "modules/recording.h"
#include "modules/registers.h"
#include "modules/stray_access.h"

static struct {
    gf_array_size sizes[GF_MAX_ARRAYS];
    gf_guarded memories[GF_MAX_ARRAYS];
    gf_junk kind_of_junk;
    char *junk[GF_KINDS_OF_JUNK]
              [GF_MAX_ARRAYS]; /* two periods, so that one can be taken from anywhere */
    gf_argument arguments[GF_MAX_NAMES + GF_MAX_ARRAYS];
} all;

/* One array of the current input. */
typedef struct {
    const gf_case_reading *reading;
    const gf_array *array;
    const gf_case *grid; /* NULL for an output */
    gf_array_size size;
    size_t element_size;
    char *cells;
    const char *junk;
} laid_out;

static laid_out array_of(const gf_case_reading *r, int index) {
    const gf_layout *layout = &r->domain->layout;
    const gf_array *array = &layout->arrays[index];
    const gf_case *grid =
        array->grid == GF_NONE
            ? NULL
            : gf_part(r->c, &layout->sections[layout->grids[array->grid].section]);
    return (laid_out){r,
                      array,
                      grid,
                      all.sizes[index],
                      gf_size_of(array->element),
                      all.memories[index].start,
                      all.junk[all.kind_of_junk][index]};
}

static char *cell_in(const laid_out *a, size_t row, size_t column) {
    return a->cells + (row * (size_t)a->size.stride + column) * a->element_size;
}

static void fill_with_junk(const laid_out *a, char *to, size_t first, size_t count) {
    const char *junk = a->junk + first % GF_JUNK_PERIOD * a->element_size;
    for (size_t done = 0; done < count; done += GF_JUNK_PERIOD)
        memcpy(to + done * a->element_size, junk,
               gf_shorter(count - done, GF_JUNK_PERIOD) * a->element_size);
}

static bool holds_junk(const laid_out *a, const char *at, size_t first, size_t count) {
    const char *junk = a->junk + first % GF_JUNK_PERIOD * a->element_size;
    for (size_t done = 0; done < count; done += GF_JUNK_PERIOD)
        if (memcmp(at + done * a->element_size, junk,
                   gf_shorter(count - done, GF_JUNK_PERIOD) * a->element_size) != 0)
            return false;
    return true;
}

static gf_bits element_of_case(const laid_out *a, size_t index) {
    return gf_element_of_cell(a->reading, a->array->grid, gf_cell_at(a->grid, index));
}

/* With no padding, all rows are one run of cells. */
static size_t run_length(const laid_out *a) {
    return (size_t)a->size.columns * (a->size.stride == a->size.columns ? (size_t)a->size.rows : 1);
}

static size_t run_count(const laid_out *a) {
    return a->size.stride == a->size.columns ? 1 : (size_t)a->size.rows;
}

static void fill(const laid_out *a) {
    size_t length = run_length(a);
    size_t padding = (size_t)(a->size.stride - a->size.columns);
    for (size_t run = 0; run < run_count(a); run++) {
        char *to = cell_in(a, run, 0);
        if (!a->grid)
            fill_with_junk(a, to, run * length, length);
        else if (a->grid->element != GF_CODES)
            memcpy(to, gf_bytes_at(a->grid, (int)run, 0), length * a->element_size);
        else
            for (size_t i = 0; i < length; i++)
                gf_store(to, a->array->element, i, element_of_case(a, run * length + i));
        fill_with_junk(a, to + length * a->element_size, GF_JUNK_OF_PADDING + run * padding,
                       padding);
    }
}

static bool is_untouched(const laid_out *a, const void *cells) {
    size_t area = (size_t)a->size.rows * (size_t)a->size.columns;
    if (!a->grid)
        return holds_junk(a, cells, 0, area);
    if (a->grid->element != GF_CODES)
        return memcmp(cells, a->grid->cells, area * a->element_size) == 0;
    for (size_t i = 0; i < area; i++)
        if (gf_load(cells, a->array->element, i) != element_of_case(a, i))
            return false;
    return true;
}

static char *junk_for(const gf_array *array, int index) {
    char *junk = gf_alloc((size_t)2 * GF_JUNK_PERIOD * gf_size_of(array->element));
    for (size_t i = 0; i < (size_t)2 * GF_JUNK_PERIOD; i++)
        gf_store(junk, array->element, i, gf_junk_at(all.kind_of_junk, array->element, index, i));
    return junk;
}

static int lay_out(const gf_input *input) {
    const gf_case_reading *r = (const gf_case_reading *)input;
    const gf_layout *layout = &r->domain->layout;
    gf_bindings known = {0};
    gf_bind_block(&known, layout, 0, r->c);
    gf_watch_for_stray_accesses(layout, all.memories, r->current);
    all.kind_of_junk = gf_junk_of(layout, r->c);
    for (int id = 0; id < layout->variable_count; id++) {
        int64_t held = *gf_value_in(r->c, layout, id);
        all.arguments[id] = layout->variables[id].is_real
                                ? (gf_argument){.gf_real = gf_real_of(held)}
                                : (gf_argument){.gf_whole = gf_model_value(r, id, held)};
    }
    for (int i = 0; i < layout->array_count; i++) {
        const gf_array *array = &layout->arrays[i];
        if (array->grid != GF_NONE &&
            layout->sections[layout->grids[array->grid].section].parent != 0)
            continue;
        if (!gf_size_array(&all.sizes[i], &known, array))
            gf_refuse_model(r->current, "gets a case in which %s has no size", array->name);
        if (!all.junk[all.kind_of_junk][i])
            all.junk[all.kind_of_junk][i] = junk_for(array, i);
        gf_place_guarded(&all.memories[i],
                         gf_elements_in(all.sizes[i]) * gf_size_of(array->element),
                         (size_t)array->align, r->is_for_instrumented);
        laid_out a = array_of(r, i);
        fill(&a);
        all.arguments[layout->variable_count + i] =
            (gf_argument){.gf_cells = a.cells, .gf_count = gf_elements_in(a.size)};
    }
    return layout->array_count;
}

static void *array_at(const gf_input *input, int index, size_t *bytes) {
    (void)input;
    *bytes = (size_t)(all.memories[index].end - all.memories[index].start);
    return all.memories[index].start;
}

void *gf_laid_out_array(gf_array_size *size, int index) {
    *size = all.sizes[index];
    return all.memories[index].start;
}

static void call(const gf_input *input, gf_call_function *function) {
    (void)input;
    const char *lost = gf_call_and_check_registers(function, all.arguments);
    if (lost)
        gf_note_broken_rule(GF_KEPT_REGISTERS,
                            gf_namef("the call changes %s, and does not restore it", lost).s);
}

static void check_padding(const laid_out *a) {
    size_t columns = (size_t)a->size.columns;
    size_t padding = (size_t)a->size.stride - columns;
    for (size_t row = 0; padding > 0 && row < (size_t)a->size.rows; row++) {
        size_t first = GF_JUNK_OF_PADDING + row * padding;
        if (holds_junk(a, cell_in(a, row, columns), first, padding))
            continue;
        size_t at = 0;
        while (holds_junk(a, cell_in(a, row, columns + at), first + at, 1))
            at++;
        GF_AUTO(gf_text) detail = gf_textf("a write to ");
        gf_text_place(&detail, a->array->name, a->size, row, columns + at);
        gf_text_printf(&detail, " fell in the padding, after the row's %zu column%s", columns,
                       gf_plural(columns));
        gf_note_broken_rule(gf_namef("no write to the padding of %s", a->array->name).s,
                            detail.data);
        return;
    }
}

static void check_margins(const gf_array *array, const gf_guarded *memory) {
    const char *stray = gf_find_stray_write(memory);
    if (stray)
        gf_note_broken_rule(gf_namef("no write outside %s", array->name).s,
                            gf_namef("a write fell %s", gf_beside_array(array, memory, stray).s).s);
}

static void show_array(gf_view *view, const laid_out *a) {
    gf_item *item = gf_add_item(view, a->array->name, GF_SHOWN_CELLS, a->array->element,
                                a->size.rows, a->size.columns);
    size_t bytes = run_length(a) * a->element_size;
    for (size_t run = 0; run < run_count(a); run++)
        memcpy((char *)(item + 1) + run * bytes, cell_in(a, run, 0), bytes);
    item->style = a->array->is_of_chars ? GF_AS_CHARS : GF_AS_NUMBERS;
    item->role = a->grid ? GF_INPUT_ARRAY : GF_OUTPUT_ARRAY;
    item->junk = all.kind_of_junk;
    item->layers = (uint32_t)a->size.layers;
    item->is_untouched = is_untouched(a, item + 1);
}

/* Addresses differ from side to side, so it goes by the grid that it points into. */
static gf_name pointer_in_words(const gf_layout *layout, const volatile void *pointer) {
    for (int i = 0; i < layout->array_count; i++) {
        uintptr_t offset = (uintptr_t)pointer - (uintptr_t)all.memories[i].start;
        if (offset <= (size_t)(all.memories[i].end - all.memories[i].start))
            return gf_namef("%s + %zu", layout->arrays[i].name,
                            offset / gf_size_of(layout->arrays[i].element));
    }
    return gf_namef(pointer ? GF_POINTS_ELSEWHERE : "NULL");
}

static void show_result(gf_view *view, const gf_layout *layout, const gf_call_result *result) {
    gf_item *item = NULL;
    if (result->kind == GF_GIVES_POINTER) {
        gf_name words = pointer_in_words(layout, result->pointer);
        item = gf_add_item(view, GF_RESULT, GF_SHOWN_CELLS, GF_UINT8, 1, (int)strlen(words.s));
        item->style = GF_AS_TEXT;
        memcpy(item + 1, words.s, gf_item_area(item));
    } else {
        gf_element element = result->kind == GF_GIVES_FLOAT                           ? GF_FLOAT32
                             : result->kind == GF_GIVES_DOUBLE                        ? GF_FLOAT64
                             : result->kind == GF_GIVES_UNSIGNED && result->whole < 0 ? GF_UINT64
                                                                                      : GF_INT64;
        item = gf_add_item(view, GF_RESULT, GF_SHOWN_VALUE, element, 1, 1);
        gf_store(item + 1, element, 0,
                 gf_is_float(element) ? gf_bits_of_real(element, result->real)
                                      : (gf_bits)result->whole);
    }
    item->role = GF_CALLS_RESULT;
}

/* Outputs come first, as a wrong one is mostly the better clue. */
static void show_call(const gf_input *input, gf_view *view, const gf_call_result *result) {
    const gf_case_reading *r = (const gf_case_reading *)input;
    const gf_layout *layout = &r->domain->layout;
    for (int turn = 0; turn < layout->array_count; turn++) {
        int index = (layout->grid_count + turn) % layout->array_count;
        laid_out a = array_of(r, index);
        check_margins(a.array, &all.memories[index]);
        check_padding(&a);
        show_array(view, &a);
    }
    if (result->kind != GF_GIVES_NOTHING)
        show_result(view, layout, result);
}

void gf_serve_calls(gf_case_reading *reading) {
    reading->input.lay_out = lay_out;
    reading->input.array = array_at;
    reading->input.call = call;
    reading->input.show_call = show_call;
}
