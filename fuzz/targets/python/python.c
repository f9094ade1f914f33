/* With a host, this makes the library that runtime/model_host.py loads. The interpreter is then the
 * host's process, and the model's functions are callbacks into it. */
#include "modules/recording.h"
#include "targets/python/case_json.h"

int main(int argc, char **argv);

int gf_python_host(int argc, char **argv, gf_symbol_finder *find);
const char *gf_python_case(const gf_input *input, bool is_for_a_call);
const char *gf_python_words_of_moves(const gf_input *input);
void gf_python_show(gf_view *view, const char *name, const int32_t form[5], const void *cells);
void gf_python_show_call(const gf_input *input, gf_view *view, int kind, int64_t whole,
                         double real);
void gf_python_add_moves(gf_move_list *moves, const int64_t *values, size_t count);
void gf_python_refuse(const char *why);

static gf_text json;

int gf_python_host(int argc, char **argv, gf_symbol_finder *find) {
    gf_interpreters_symbols = find;
    return main(argc, argv);
}

/* A list of its names and its arrays. */
const char *gf_python_case(const gf_input *input, bool is_for_a_call) {
    const gf_case_reading *reading = (const gf_case_reading *)input;
    const gf_layout *layout = &reading->domain->layout;
    if (is_for_a_call || layout->is_typed)
        input->lay_out(input);
    gf_text_truncate(&json, 0);
    gf_text_puts(&json, "[");
    gf_add_case_as_json(&json, reading);
    gf_text_puts(&json, ",");
    gf_add_arrays_as_json(&json, layout);
    gf_text_puts(&json, "]");
    return json.data;
}

const char *gf_python_words_of_moves(const gf_input *input) {
    gf_text_truncate(&json, 0);
    gf_add_words_of_moves_as_json(&json, &((const gf_case_reading *)input)->domain->layout);
    return json.data;
}

/* Whole numbers take the narrowest of a model's types that holds them all, so that equal grids have
 * one form. */
static gf_element element_for(gf_element given, const void *cells, size_t area) {
    uint64_t offset = given == GF_INT64 ? (uint64_t)1 << 31 : 0;
    uint64_t all = 0;
    if (given != GF_INT64 && given != GF_UINT64)
        return given;
    for (size_t i = 0; i < area; i++)
        all |= ((const uint64_t *)cells)[i] + offset;
    if (all <= INT32_MAX + offset)
        return GF_INT32;
    return all <= INT64_MAX ? GF_INT64 : given;
}

/* The form is a gf_item_type, a gf_element, a gf_item_style, the rows and the columns. */
void gf_python_show(gf_view *view, const char *name, const int32_t form[5], const void *cells) {
    gf_element given = (gf_element)form[1];
    size_t area = (size_t)form[3] * (size_t)form[4];
    gf_element element = form[0] == GF_SHOWN_CELLS ? element_for(given, cells, area) : given;
    gf_item *item = gf_add_item(view, name, (gf_item_type)form[0], element, form[3], form[4]);
    item->style = (uint32_t)form[2];
    if (gf_size_of(element) == gf_size_of(given))
        memcpy(item + 1, cells, area * gf_size_of(given));
    else
        for (size_t i = 0; i < area; i++)
            ((int32_t *)(item + 1))[i] = (int32_t)((const int64_t *)cells)[i];
}

void gf_python_show_call(const gf_input *input, gf_view *view, int kind, int64_t whole,
                         double real) {
    input->show_call(input, view, &(gf_call_result){(gf_result_kind)kind, whole, real, NULL});
}

void gf_python_add_moves(gf_move_list *moves, const int64_t *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        moves->add(moves, values + i * moves->width);
}

void gf_python_refuse(const char *why) {
    gf_refuse_model(gf_speaking.current, "%s", why);
}
