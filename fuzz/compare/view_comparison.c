#include "compare/view_comparison.h"

#include "compare/move_sets.h"
#include "compare/tolerance.h"
#include "input/reals.h"

#include <math.h>

static const double rounding = 1e-6; /* a few of a float's last places */

/* Without a tolerance, even the sign of a zero counts. One NaN is as good as another. */
static bool cells_agree(const gf_item *a, const gf_item *b, size_t index, double tolerance) {
    if (a->type == GF_SHOWN_CELLS)
        return gf_item_cells(a)[index] == gf_item_cells(b)[index];
    if (a->type != GF_SHOWN_REALS)
        return ((const int64_t *)(a + 1))[index] == ((const int64_t *)(b + 1))[index];
    double want = gf_item_real(a, index);
    double got = gf_item_real(b, index);
    return gf_store_real(want) == gf_store_real(got) || (isnan(want) && isnan(got)) ||
           (tolerance > 0 && gf_is_within(want, got, tolerance));
}

static bool have_one_form(const gf_item *a, const gf_item *b) {
    return a && b && a->type == b->type && a->rows == b->rows && a->columns == b->columns &&
           strcmp(a->name, b->name) == 0;
}

/* The area, if all agree. */
static size_t first_wrong_cell(const gf_item *a, const gf_item *b, double tolerance) {
    size_t index = memcmp(a + 1, b + 1, a->size) == 0 ? gf_item_area(a) : 0;
    while (index < gf_item_area(a) && cells_agree(a, b, index, tolerance))
        index++;
    return index;
}

const gf_item *gf_next_compared_item(const gf_view_comparison *how, gf_span *view) {
    const gf_item *item = gf_next_item(view);
    while (item && how->ignored && gf_list_has(how->ignored, item->name))
        item = gf_next_item(view);
    return item;
}

bool gf_item_differs(const gf_view_comparison *how, const gf_item *expected,
                     const gf_item *actual) {
    return !have_one_form(expected, actual) ||
           first_wrong_cell(expected, actual, how->tolerance) < gf_item_area(expected);
}

static gf_name form_of(const gf_item *item) {
    if (!item)
        return gf_namef("nothing more");
    if (item->type == GF_SHOWN_VALUE)
        return gf_namef("the value '%s'", item->name);
    return gf_namef("'%s' with %d x %d %s", item->name, item->rows, item->columns,
                    item->type == GF_SHOWN_REALS ? "reals" : "cells");
}

static void quote_cell(gf_text *out, const gf_layout *layout, const gf_item *item,
                       const gf_item *other, size_t index) {
    bool is_styled = item->style == GF_AS_CHARS || other->style == GF_AS_CHARS;
    int32_t cell = item->type == GF_SHOWN_CELLS ? gf_item_cells(item)[index] : 0;
    if (is_styled ? cell >= ' ' && cell <= '~' : gf_holds_characters(item, layout))
        gf_text_printf(out, "'%c'", cell);
    else if (other->style == GF_AS_BITS)
        gf_text_printf(out, "0x%016llx", (unsigned long long)gf_item_value(item));
    else
        gf_text_item_cell(out, item, index);
}

static void describe_texts(gf_failure *difference, const gf_view_comparison *how,
                           const gf_item *expected, const gf_item *actual) {
    enum { QUOTED = 96 };
    size_t first = gf_start_of_excerpt(expected, actual, QUOTED);
    GF_AUTO(gf_text) text = gf_textf("%s is ", expected->name);
    gf_quote_text(&text, actual, first, QUOTED);
    gf_text_printf(&text, " in %s, and ", how->names[1]);
    gf_quote_text(&text, expected, first, QUOTED);
    gf_set_failure(difference, GF_MISMATCH, expected->name, "%s in %s", text.data, how->names[0]);
}

static bool shows(gf_span view, const char *name) {
    for (const gf_item *item; (item = gf_next_item(&view));)
        if (strcmp(item->name, name) == 0)
            return true;
    return false;
}

/* It goes by the name that one side lacks, where there is one. */
static void describe(gf_failure *difference, const gf_view_comparison *how, const gf_item *expected,
                     const gf_item *actual, gf_span rest_of_actual) {
    bool is_extra = actual && (!expected || shows(rest_of_actual, expected->name));
    const char *name = is_extra ? actual->name : expected->name;
    if (!have_one_form(expected, actual)) {
        gf_set_failure(difference, GF_MISMATCH, name, "%s shows %s where %s shows %s",
                       how->names[1], form_of(actual).s, how->names[0], form_of(expected).s);
        return;
    }
    size_t index = first_wrong_cell(expected, actual, how->tolerance);
    size_t columns = (size_t)expected->columns;
    GF_AUTO(gf_text) text = gf_textf("%s", name);
    if (expected->type != GF_SHOWN_VALUE)
        gf_text_printf(&text, "[%zu][%zu]", index / columns, index % columns);
    gf_text_puts(&text, " is ");
    quote_cell(&text, how->layout, actual, expected, index);
    gf_text_printf(&text, " in %s, and ", how->names[1]);
    quote_cell(&text, how->layout, expected, actual, index);
    bool is_rounding = how->tolerance == 0 && cells_agree(expected, actual, index, rounding);
    gf_set_failure(difference, GF_MISMATCH, name, "%s in %s%s", text.data, how->names[0],
                   is_rounding ? "; if such rounding does not matter, set a tolerance" : "");
}

/* An item about moves that only one side has is passed over. */
bool gf_next_pair(const gf_item *items[2], const gf_view_comparison *how, gf_span view[2]) {
    for (;;) {
        gf_span rest[] = {view[0], view[1]};
        for (int side = 0; side < 2; side++)
            items[side] = gf_next_compared_item(how, &rest[side]);
        bool are_alike = items[0] && items[1] &&
                         (items[0]->type == items[1]->type ||
                          !(gf_is_about_moves(items[0]) || gf_is_about_moves(items[1])));
        if (are_alike || (!items[0] && !items[1])) {
            view[0] = rest[0];
            view[1] = rest[1];
            return are_alike;
        }
        int first = !items[0] || (items[1] && items[1]->type < items[0]->type);
        view[first] = rest[first];
        items[!first] = NULL;
        if (!gf_is_about_moves(items[first]))
            return true;
    }
}

static bool view_differs(gf_failure *difference, const gf_view_comparison *how, gf_span view[2]) {
    for (const gf_item *items[2]; gf_next_pair(items, how, view);) {
        if (!gf_item_differs(how, items[0], items[1]))
            continue;
        if (gf_is_about_moves(items[0]))
            gf_describe_moves(difference, how->layout, how->names, items, view);
        else if (gf_are_texts(items[0], items[1]))
            describe_texts(difference, how, items[0], items[1]);
        else
            describe(difference, how, items[0], items[1], view[1]);
        return true;
    }
    if (view[0].size + view[1].size > 0)
        gf_set_failure(difference, GF_MISMATCH, GF_SITE_DAMAGED,
                       "a write past the cells of a view has damaged it");
    return view[0].size + view[1].size > 0;
}

static bool is_all_ignored(const gf_view_comparison *how, gf_span views) {
    bool shows_any = false;
    for (gf_span view; gf_next_shown_view(&view, &views);) {
        shows_any |= view.size > 0;
        if (gf_next_compared_item(how, &view))
            return false;
    }
    return shows_any;
}

bool gf_views_differ(gf_failure *difference, const gf_view_comparison *how, gf_span expected,
                     gf_span actual) {
    if (gf_span_equal(expected, actual))
        return false;
    if (how->ignored && how->ignored->count > 0 && is_all_ignored(how, expected)) {
        gf_set_failure(difference, GF_BROKEN, "",
                       "all that %s shows is ignored, so nothing can be compared", how->names[0]);
        return true;
    }
    gf_span view[2];
    for (int64_t step = 0; gf_next_view(&view[0], &expected) && gf_next_view(&view[1], &actual);
         step++) {
        if (!gf_span_equal(view[0], view[1]) && view_differs(difference, how, view)) {
            gf_set_step(difference, step);
            return true;
        }
    }
    return false;
}
