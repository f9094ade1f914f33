#include "compare/item_difference.h"

#include "compare/mixed_items.h"

static const gf_leeway rounding = {.tolerance = 1e-6}; /* a few of a float's last places */

static gf_name form_of(const gf_item *item) {
    if (!item)
        return gf_namef("nothing more");
    if (item->type == GF_SHOWN_VALUE)
        return gf_namef("the value '%s'", item->name);
    return gf_namef("'%s' with %d x %d %s", item->name, item->rows, item->columns,
                    gf_is_float(item->element) ? "reals" : "cells");
}

static const char *kind_of_result(const gf_item *item) {
    if (!item)
        return "nothing";
    if (item->style == GF_AS_TEXT)
        return "a pointer";
    return item->element == GF_FLOAT32   ? "a float"
           : item->element == GF_FLOAT64 ? "a double"
                                         : "an integer";
}

void gf_describe_forms(gf_failure *difference, const char *const names[2],
                       const gf_item *const items[2], const char *site) {
    if (items[!items[0]]->role == GF_CALLS_RESULT)
        gf_set_failure(
            difference, GF_BROKEN, "",
            "the call of %s gives %s, and that of %s %s; make both give one type, or nothing",
            names[1], kind_of_result(items[1]), names[0], kind_of_result(items[0]));
    else
        gf_set_failure(difference, GF_MISMATCH, site, "%s shows %s where %s shows %s", names[1],
                       form_of(items[1]).s, names[0], form_of(items[0]).s);
}

void gf_describe_texts(gf_failure *difference, const char *const names[2],
                       const gf_item *const items[2]) {
    enum { QUOTED = 96 };
    size_t first = gf_start_of_excerpt(items[0], items[1], QUOTED);
    GF_AUTO(gf_text) text = gf_textf("%s is ", items[0]->name);
    gf_quote_text(&text, items[1], first, QUOTED);
    gf_text_printf(&text, " in %s, and ", names[1]);
    gf_quote_text(&text, items[0], first, QUOTED);
    gf_set_failure(difference, GF_MISMATCH, items[0]->name, "%s in %s", text.data, names[0]);
}

static void add_place(gf_text *out, const gf_item *item, size_t index) {
    size_t columns = (size_t)item->columns;
    if (item->type == GF_SHOWN_VALUE)
        gf_text_puts(out, item->name);
    else
        gf_text_place(out, item->name,
                      (gf_array_size){item->layers, item->rows, item->columns, item->columns},
                      index / columns, index % columns);
}

void gf_describe_mixed(gf_failure *difference, const char *const names[2],
                       const gf_item *const items[2], const gf_leeway *leeway) {
    size_t index = gf_first_unequal_number(items[0], items[1], leeway);
    GF_AUTO(gf_text) text = {0};
    add_place(&text, items[0], index);
    gf_text_puts(&text, " is ");
    gf_text_number_of(&text, items[1], index);
    gf_text_printf(&text, " in %s, and ", names[1]);
    gf_text_number_of(&text, items[0], index);
    gf_set_failure(difference, GF_MISMATCH, items[0]->name, "%s in %s", text.data, names[0]);
}

static void quote_cell(gf_text *out, const gf_layout *layout, const gf_item *item,
                       const gf_item *other, size_t index) {
    bool is_styled = item->style == GF_AS_CHARS || other->style == GF_AS_CHARS;
    int64_t cell = item->type == GF_SHOWN_CELLS ? gf_item_integer(item, index) : 0;
    if (is_styled ? cell >= ' ' && cell <= '~' : gf_holds_characters(item, layout))
        gf_text_printf(out, "'%c'", (int)cell);
    else if (other->style == GF_AS_BITS)
        gf_text_printf(out, "0x%016llx", (unsigned long long)gf_item_cell(item, index));
    else
        gf_text_item_cell(out, item, index);
}

static bool is_as_before(const gf_layout *layout, const gf_item *item, size_t index) {
    return item->is_untouched || (item->role == GF_OUTPUT_ARRAY &&
                                  gf_item_cell(item, index) == gf_junk_in(layout, item, index));
}

static void add_errors(gf_text *out, const gf_item *const items[2], const gf_leeway *leeway,
                       size_t first) {
    gf_cell_errors errors = gf_measure_errors(items[0], items[1], leeway);
    bool is_of_floats = gf_is_float(items[0]->element);
    if (errors.count > 1)
        gf_text_printf(out, "; %zu of %zu cells differ", errors.count, gf_item_area(items[0]));
    if (!errors.has_worst || (errors.count == 1 && !is_of_floats))
        return;
    if (errors.steps == 0) {
        gf_text_puts(out, "; zeros differ in their sign");
        return;
    }
    gf_text_printf(out, "; the %serror is %llu%s%s", errors.count > 1 ? "worst " : "",
                   (unsigned long long)errors.steps, is_of_floats ? " ulp" : "",
                   is_of_floats ? gf_plural(errors.steps) : "");
    if (errors.worst != first) {
        gf_text_puts(out, ", at ");
        add_place(out, items[0], errors.worst);
    }
    if (is_of_floats)
        gf_text_printf(out, errors.count > 1 ? ", and none is over %.3g" : ", or %.3g",
                       errors.absolute);
}

void gf_describe_cells(gf_failure *difference, const char *const names[2],
                       const gf_item *const items[2], const gf_layout *layout,
                       const gf_leeway *leeway) {
    const gf_item *expected = items[0];
    size_t index = gf_first_wrong_cell_of(expected, items[1], leeway);
    GF_AUTO(gf_text) text = {0};
    bool is_unwritten = false;
    add_place(&text, expected, index);
    for (int side = 1; side >= 0; side--) {
        bool stays = is_as_before(layout, items[side], index);
        is_unwritten |= stays && expected->role == GF_OUTPUT_ARRAY;
        gf_text_puts(&text, side ? " is " : ", and ");
        quote_cell(&text, layout, items[side], items[!side], index);
        gf_text_printf(&text, " in %s%s", names[side], stays ? ", as before the call" : "");
    }
    if (!is_unwritten && (gf_is_an_array(expected) || gf_is_float(expected->element)))
        add_errors(&text, items, leeway, index);
    if (leeway->tolerance == 0 && gf_is_float(expected->element) && leeway->own.absolute == 0 &&
        gf_cells_agree(expected->element, gf_item_cell(expected, index),
                       gf_item_cell(items[1], index), &rounding))
        gf_text_printf(&text, "; if such rounding does not matter, %s",
                       !gf_is_an_array(expected) ? "set a tolerance"
                       : leeway->own.is_given    ? "give the grid \"within\""
                                                 : "give the grid \"ulps\" or \"within\"");
    gf_set_failure(difference, GF_MISMATCH, expected->name, "%s", text.data);
}
