#include "compare/mixed_items.h"

static gf_element element_of(const gf_item *item) {
    return item->style == GF_AS_BITS ? GF_UINT64 : (gf_element)item->element;
}

static bool is_empty_list(const gf_item *item, const gf_item *other) {
    return item->rows == 1 && item->columns == 0 && gf_item_area(other) == 0;
}

static bool is_of_numbers(const gf_item *item) {
    return !gf_is_about_moves(item) && item->style != GF_AS_TEXT;
}

/* C shows an unsigned value as a signed one, so only one that is known to be negative is mixed with
 * bits. */
bool gf_are_mixed(const gf_item *a, const gf_item *b) {
    if (a->element == b->element && a->rows == b->rows && a->style != GF_AS_NEGATIVE &&
        b->style != GF_AS_NEGATIVE && gf_item_area(a) > 0)
        return false;
    if (!is_of_numbers(a) || !is_of_numbers(b) || strcmp(a->name, b->name) != 0)
        return false;
    if (a->role == GF_CALLS_RESULT && (gf_is_float(a->element) || gf_is_float(b->element)))
        return false;
    return is_empty_list(a, b) || is_empty_list(b, a) ||
           (a->rows == b->rows && a->columns == b->columns && element_of(a) != element_of(b));
}

static long double number_at(const gf_item *item, size_t index) {
    gf_bits cell = gf_item_cell(item, index);
    if (gf_is_float(item->element))
        return gf_as_real(item->element, cell);
    return element_of(item) == GF_UINT64 ? (long double)cell
                                         : (long double)gf_as_integer(item->element, cell);
}

/* A tolerance is for reals, so one of the two must be that. */
static bool are_equal(const gf_item *expected, const gf_item *actual, size_t index,
                      const gf_leeway *leeway) {
    long double want = number_at(expected, index);
    long double got = number_at(actual, index);
    return want == got || ((gf_is_float(expected->element) || gf_is_float(actual->element)) &&
                           want == (double)want && got == (double)got &&
                           gf_cells_agree(GF_FLOAT64, gf_bits_of_real(GF_FLOAT64, (double)want),
                                          gf_bits_of_real(GF_FLOAT64, (double)got), leeway));
}

size_t gf_first_unequal_number(const gf_item *expected, const gf_item *actual,
                               const gf_leeway *leeway) {
    size_t index = 0;
    while (index < gf_item_area(expected) && are_equal(expected, actual, index, leeway))
        index++;
    return index;
}

void gf_text_number_of(gf_text *out, const gf_item *item, size_t index) {
    gf_text_element(out, element_of(item), gf_item_cell(item, index));
}
