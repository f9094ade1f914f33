#include "compare/view_comparison.h"

#include "compare/item_difference.h"
#include "compare/mixed_items.h"
#include "compare/move_sets.h"

const gf_item *gf_next_compared_item(const gf_view_comparison *how, gf_span *view) {
    const gf_item *item = gf_next_item(view);
    while (item && how->ignored && gf_list_has(how->ignored, item->name))
        item = gf_next_item(view);
    return item;
}

bool gf_item_differs(const gf_view_comparison *how, const gf_item *expected,
                     const gf_item *actual) {
    if (!expected || !actual)
        return true;
    bool are_mixed = gf_are_mixed(expected, actual);
    if (!are_mixed && !gf_have_one_form(expected, actual))
        return true;
    gf_leeway leeway = gf_leeway_of(expected, how->layout, how->tolerance);
    return (are_mixed ? gf_first_unequal_number
                      : gf_first_wrong_cell_of)(expected, actual, &leeway) < gf_item_area(expected);
}

static bool shows(gf_span view, const char *name) {
    for (const gf_item *item; (item = gf_next_item(&view));)
        if (strcmp(item->name, name) == 0)
            return true;
    return false;
}

/* Forms that differ go by the name that one side lacks, where there is one. */
static void describe(gf_failure *difference, const gf_view_comparison *how,
                     const gf_item *const items[2], const gf_span rest[2]) {
    bool is_extra = items[1] && (!items[0] || shows(rest[1], items[0]->name));
    if (gf_is_about_moves(items[0])) {
        gf_describe_moves(difference, how->layout, how->names, items, rest);
    } else if (gf_are_texts(items[0], items[1])) {
        gf_describe_texts(difference, how->names, items);
    } else if (items[0] && items[1] && gf_are_mixed(items[0], items[1])) {
        gf_leeway leeway = gf_leeway_of(items[0], how->layout, how->tolerance);
        gf_describe_mixed(difference, how->names, items, &leeway);
    } else if (gf_have_one_form(items[0], items[1])) {
        gf_leeway leeway = gf_leeway_of(items[0], how->layout, how->tolerance);
        gf_describe_cells(difference, how->names, items, how->layout, &leeway);
    } else {
        gf_describe_forms(difference, how->names, items, items[is_extra]->name);
    }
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
        describe(difference, how, items, view);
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
        gf_span all = view;
        for (const gf_item *item; (item = gf_next_item(&all));)
            shows_any |= !gf_is_untouched_input(item);
        for (const gf_item *item; (item = gf_next_compared_item(how, &view));)
            if (!gf_is_untouched_input(item))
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
            if (difference->kind != GF_BROKEN)
                gf_set_step(difference, step);
            return true;
        }
    }
    return false;
}
