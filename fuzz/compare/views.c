#include "compare/views.h"

#include "compare/move_sets.h"
#include "compare/tolerance.h"
#include "input/reals.h"

#include <ctype.h>
#include <math.h>

static const double rounding = 1e-6; /* a few of a float's last places */

bool gf_next_view(gf_span *view, gf_span *views) {
    const uint64_t *size = (const uint64_t *)views->data;
    if (views->size < sizeof *size || *size > views->size - sizeof *size || *size % 8 != 0)
        return false;
    *view = (gf_span){views->data + sizeof *size, *size};
    *views = (gf_span){view->data + view->size, views->size - sizeof *size - view->size};
    return true;
}

const gf_item *gf_next_item(gf_span *view) {
    const gf_item *item = (const gf_item *)view->data;
    if (view->size < sizeof *item || item->size > view->size - sizeof *item || item->rows < 0 ||
        item->columns < 0 || item->size != gf_item_data_size(item) ||
        item->name[sizeof item->name - 1])
        return NULL;
    *view =
        (gf_span){view->data + sizeof *item + item->size, view->size - sizeof *item - item->size};
    return item;
}

bool gf_next_shown_view(gf_span *view, gf_span *views) {
    if (!gf_next_view(view, views))
        return false;
    gf_span rest = *view;
    const gf_item *item = gf_next_item(&rest);
    while (item && item->type < GF_MOVE_SET)
        item = gf_next_item(&rest);
    view->size = item ? (size_t)((const char *)item - view->data) : view->size;
    return true;
}

int64_t gf_count_views(gf_span views) {
    int64_t count = 0;
    for (gf_span view; gf_next_view(&view, &views);)
        count++;
    return count;
}

static bool is_character_of(const gf_grid_rules *grid, int32_t cell) {
    return cell > ' ' && cell <= '~' && !isdigit(cell) && grid->one_byte_cells &&
           grid->cell_of[cell] != GF_NO_CELL;
}

bool gf_holds_characters(const gf_item *item, const gf_layout *layout) {
    for (int grid = 0; item->type == GF_SHOWN_CELLS && grid < layout->grid_count; grid++) {
        size_t at = 0;
        while (at < gf_item_area(item) &&
               is_character_of(&layout->grids[grid], gf_item_cells(item)[at]))
            at++;
        if (at == gf_item_area(item))
            return true;
    }
    return false;
}

static double real_at(const gf_item *item, size_t index) {
    return ((const double *)(item + 1))[index];
}

void gf_text_item_cell(gf_text *out, const gf_item *item, size_t index) {
    if (item->type == GF_SHOWN_REALS)
        gf_text_real(out, real_at(item, index));
    else
        gf_text_printf(out, "%lld",
                       (long long)(item->type == GF_SHOWN_VALUE ? gf_item_value(item)
                                                                : gf_item_cells(item)[index]));
}

/* Without a tolerance, even the sign of a zero counts. One NaN is as good as another. */
static bool cells_agree(const gf_item *a, const gf_item *b, size_t index, double tolerance) {
    if (a->type == GF_SHOWN_CELLS)
        return gf_item_cells(a)[index] == gf_item_cells(b)[index];
    if (a->type != GF_SHOWN_REALS)
        return ((const int64_t *)(a + 1))[index] == ((const int64_t *)(b + 1))[index];
    double want = real_at(a, index);
    double got = real_at(b, index);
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
        gf_describe_move_sets(difference, how, expected, actual);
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
