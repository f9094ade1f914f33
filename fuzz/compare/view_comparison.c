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
    size_t index = 0;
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

static void quote_cell(gf_text *out, const gf_layout *layout, const gf_item *item, size_t index) {
    if (gf_holds_characters(item, layout))
        gf_text_printf(out, "'%c'", gf_item_cells(item)[index]);
    else
        gf_text_item_cell(out, item, index);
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
    if (expected && actual && expected->type == GF_MOVE_SET && actual->type == GF_MOVE_SET) {
        gf_describe_move_sets(difference, how->layout, how->names, expected, actual);
        return;
    }
    expected = expected && expected->type == GF_MOVE_SET ? NULL : expected;
    actual = actual && actual->type == GF_MOVE_SET ? NULL : actual;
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
    quote_cell(&text, how->layout, actual, index);
    gf_text_printf(&text, " in %s, and ", how->names[1]);
    quote_cell(&text, how->layout, expected, index);
    bool is_rounding = how->tolerance == 0 && cells_agree(expected, actual, index, rounding);
    gf_set_failure(difference, GF_MISMATCH, name, "%s in %s%s", text.data, how->names[0],
                   is_rounding ? "; if such rounding does not matter, set a tolerance" : "");
}

static bool view_differs(gf_failure *difference, const gf_view_comparison *how, gf_span view[2]) {
    for (;;) {
        const gf_item *expected = gf_next_compared_item(how, &view[0]);
        const gf_item *actual = gf_next_compared_item(how, &view[1]);
        if (!expected && !actual)
            break;
        /* A side that has died while it was asked about its moves has no set of them. */
        if ((!expected || !actual) && (expected ? expected : actual)->type == GF_MOVE_SET)
            continue;
        if (gf_item_differs(how, expected, actual)) {
            describe(difference, how, expected, actual, view[1]);
            return true;
        }
    }
    if (view[0].size + view[1].size > 0)
        gf_set_failure(difference, GF_MISMATCH, "a damaged view",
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
