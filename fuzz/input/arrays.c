#include "input/arrays.h"

static bool blame(gf_bindings *bindings, const char *key, const char *fault) {
    bindings->fault = fault;
    bindings->fault_key = key;
    return false;
}

bool gf_size_array(gf_array_size *size, gf_bindings *bindings, const gf_array *array) {
    const gf_term *terms = bindings->layout->terms;
    int64_t sides[GF_DIMENSIONS] = {1};
    for (int i = 0; i < GF_DIMENSIONS; i++) {
        if (!gf_evaluate(&sides[i], bindings, array->sides[i]))
            return false;
        if (sides[i] < 0)
            return blame(bindings, terms[array->sides[i]].key, "is negative");
    }
    int64_t rows = sides[GF_LAYERS] * sides[GF_ROWS];
    int64_t stride = sides[GF_COLUMNS];
    if (array->grid == GF_NONE && rows * gf_max(1, sides[GF_COLUMNS]) > GF_MAX_OUTPUT_CELLS)
        return blame(bindings, array->key, GF_TOO_LARGE_AN_OUTPUT);
    if (!gf_evaluate(&stride, bindings, array->stride))
        return false;
    if (stride < sides[GF_COLUMNS])
        return blame(bindings, terms[array->stride].key, GF_TOO_SHORT_A_STRIDE);
    if (rows * (stride - sides[GF_COLUMNS]) > GF_MAX_PADDING)
        return blame(bindings, terms[array->stride].key, "makes over 2^24 cells of padding");
    *size = (gf_array_size){array->sides[GF_LAYERS] ? (int)sides[GF_LAYERS] : 0, (int)rows,
                            (int)sides[GF_COLUMNS], (int)stride};
    return true;
}

const gf_array *gf_array_named(const gf_layout *layout, const char *name) {
    for (int i = 0; i < layout->array_count; i++)
        if (strcmp(layout->arrays[i].name, name) == 0)
            return &layout->arrays[i];
    return NULL;
}

void gf_text_place(gf_text *text, const char *name, gf_array_size size, size_t row, size_t column) {
    size_t each = size.layers > 0 ? (size_t)(size.rows / size.layers) : 0;
    gf_text_puts(text, name);
    if (each > 0)
        gf_text_printf(text, "[%zu]", row / each);
    gf_text_printf(text, "[%zu][%zu]", each > 0 ? row % each : row, column);
}

/* Any one kind hides some fault, as low junk does in a maximum. It goes by a few first cells, so
 * that shrinking can cut the rest and keep it. */
gf_junk gf_junk_of(const gf_layout *layout, const gf_case *c) {
    enum { TELLING = 4 };
    uint64_t sum = 0;
    for (int id = 0; id < layout->variable_count && layout->grid_count == 0; id++)
        sum += (uint64_t)*gf_value_in(c, layout, id);
    for (int id = 0; id < layout->grid_count; id++) {
        const gf_case *grid = gf_part(c, &layout->sections[layout->grids[id].section]);
        for (size_t i = 0; i < gf_shorter(TELLING, gf_area(grid)); i++)
            sum += gf_cell_at(grid, i);
    }
    return (gf_junk)(sum % 1021 % GF_KINDS_OF_JUNK);
}

/* It is never zero, which is what a stray write stores most often. A wide signed type keeps away
 * from its ends, so that a kernel which adds to its output does not overflow. */
gf_bits gf_junk_at(gf_junk kind, gf_element element, int array, size_t index) {
    gf_rng rng = {(uint64_t)array << 32 | index % GF_JUNK_PERIOD};
    uint64_t random = gf_random(&rng);
    bool is_wide = gf_size_of(element) > 2;
    if (gf_is_float(element)) {
        double moderate = (double)((int)(random % 2048) - 1024) / 8 + 1.0 / 16;
        const double each[] = {moderate, (256 + moderate) * 0x1p90, (256 + moderate) * -0x1p90};
        return kind == GF_NAN_JUNK ? gf_all_bits(element) >> 1
                                   : gf_bits_of_real(element, each[kind]);
    }
    uint64_t margin = gf_is_signed_integer(element) && is_wide ? gf_top_bit(element) / 2 : 0;
    if (kind == GF_HIGH_JUNK)
        return gf_bits_at_rank(element, gf_all_bits(element) - margin - random % 4);
    if (kind == GF_LOW_JUNK)
        return gf_bits_at_rank(element, 1 + margin + random % 4);
    return 1 + random % (is_wide ? 1 << 20 : gf_all_bits(element) - 1);
}
