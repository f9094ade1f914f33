#include "compare/cell_errors.h"

#include "compare/tolerance.h"

#include <math.h>

gf_leeway gf_leeway_of(const gf_item *item, const gf_layout *layout, double tolerance) {
    const gf_array *array =
        item->type == GF_SHOWN_CELLS ? gf_array_named(layout, item->name) : NULL;
    return array && array->allowed.is_given ? (gf_leeway){array->allowed, 0}
                                            : (gf_leeway){.tolerance = tolerance};
}

gf_bits gf_junk_in(const gf_layout *layout, const gf_item *output, size_t index) {
    const gf_array *array = gf_array_named(layout, output->name);
    return array ? gf_junk_at(output->junk, output->element, (int)(array - layout->arrays), index)
                 : 0;
}

/* For floats, these are units of the last place, and the two zeros are one. */
static uint64_t steps_between(gf_element element, gf_bits a, gf_bits b) {
    uint64_t first = gf_rank_of(element, a);
    uint64_t second = gf_rank_of(element, b);
    bool crosses_zero = gf_is_float(element) && (a ^ b) & gf_top_bit(element);
    return (first > second ? first - second : second - first) - crosses_zero;
}

static bool is_finite(gf_element element, gf_bits cell) {
    return !gf_is_float(element) || (cell & ~gf_top_bit(element)) < gf_infinity(element);
}

bool gf_cells_agree(gf_element element, gf_bits expected, gf_bits actual, const gf_leeway *leeway) {
    const gf_allowed_error *own = &leeway->own;
    if (expected == actual || (gf_is_nan(element, expected) && gf_is_nan(element, actual)))
        return true;
    if (!gf_is_float(element))
        return (double)steps_between(element, expected, actual) <= own->absolute;
    if (!is_finite(element, expected) || !is_finite(element, actual))
        return false;
    double want = gf_as_real(element, expected);
    double got = gf_as_real(element, actual);
    if (!own->is_given)
        return leeway->tolerance > 0 && gf_is_within(want, got, leeway->tolerance);
    return fabs(got - want) <= own->absolute || fabs(got - want) <= own->relative * fabs(want) ||
           steps_between(element, expected, actual) <= own->ulps;
}

size_t gf_first_wrong_cell_of(const gf_item *expected, const gf_item *actual,
                              const gf_leeway *leeway) {
    size_t area = gf_item_area(expected);
    size_t index = memcmp(expected + 1, actual + 1, expected->size) == 0 ? area : 0;
    while (index < area && gf_cells_agree(expected->element, gf_item_cell(expected, index),
                                          gf_item_cell(actual, index), leeway))
        index++;
    return index;
}

gf_cell_errors gf_measure_errors(const gf_item *expected, const gf_item *actual,
                                 const gf_leeway *leeway) {
    gf_element element = expected->element;
    gf_cell_errors errors = {0};
    for (size_t i = 0; i < gf_item_area(expected); i++) {
        gf_bits want = gf_item_cell(expected, i);
        gf_bits got = gf_item_cell(actual, i);
        if (gf_cells_agree(element, want, got, leeway))
            continue;
        errors.count++;
        if (!is_finite(element, want) || !is_finite(element, got))
            continue;
        double error = fabs(gf_as_real(element, got) - gf_as_real(element, want));
        errors.absolute = error > errors.absolute ? error : errors.absolute;
        if (!errors.has_worst || steps_between(element, want, got) > errors.steps) {
            errors.has_worst = true;
            errors.worst = i;
            errors.steps = steps_between(element, want, got);
        }
    }
    return errors;
}
