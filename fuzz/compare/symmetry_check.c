#include "compare/symmetry_check.h"

#include "compare/cell_errors.h"
#include "compare/item_difference.h"

gf_name gf_symmetry_property(gf_symmetry how) {
    return gf_namef("%s symmetry", gf_symmetry_names[how]);
}

bool gf_is_of_symmetry(const gf_failure *failure) {
    for (gf_symmetry how = 0;
         failure->kind == GF_PROPERTY && failure->has_step && how < GF_SYMMETRIES; how++)
        if (strcmp(failure->site, gf_symmetry_property(how).s) == 0)
            return true;
    return false;
}

static void add_grid(gf_text *out, const gf_item *item, gf_symmetry how) {
    gf_item *copy = (gf_item *)gf_text_extend(out, sizeof *item + item->size);
    memcpy(copy, item, sizeof *item + item->size);
    copy->role = GF_OF_A_MODEL; /* nothing is as it was before a call any more */
    copy->is_untouched = false;
    copy->rows = how == GF_TRANSPOSE ? item->columns : item->rows;
    copy->columns = how == GF_TRANSPOSE ? item->rows : item->columns;
    for (size_t i = 0; how != GF_SYMMETRIES && i < gf_item_area(item); i++) {
        size_t from = gf_turned_from(how, (size_t)item->rows, (size_t)item->columns, i);
        gf_store(copy + 1, item->element, i, gf_item_cell(item, from));
    }
}

void gf_copy_grids(gf_result *copy, gf_span views, gf_symmetry how) {
    gf_text *out = &copy->views_copy;
    gf_text_truncate(out, 0);
    for (gf_span view; gf_next_shown_view(&view, &views);) {
        size_t start = out->size;
        gf_text_extend(out, sizeof(uint64_t));
        for (const gf_item *item; (item = gf_next_item(&view));)
            if (!gf_is_one_value(item) && !gf_is_untouched_input(item))
                add_grid(out, item, how);
        *(uint64_t *)(out->data + start) = out->size - start - sizeof(uint64_t);
    }
    copy->views = gf_span_of(out);
    copy->form = GF_FORM_VIEWS;
}

/* Junk has no symmetry, so a cell that neither call wrote is made the same in both. */
static void pass_over_junk(const gf_view_comparison *comparison, gf_symmetry how, gf_span given,
                           gf_span turned) {
    const gf_layout *layout = comparison->layout;
    for (gf_span view[2]; gf_next_view(&view[0], &given) && gf_next_view(&view[1], &turned);) {
        for (const gf_item *items[2]; gf_next_pair(items, comparison, view);) {
            const gf_array *array = gf_have_one_form(items[0], items[1])
                                        ? gf_array_named(layout, items[0]->name)
                                        : NULL;
            if (!array || array->grid != GF_NONE)
                continue;
            size_t rows = (size_t)(how == GF_TRANSPOSE ? items[1]->columns : items[1]->rows);
            for (size_t i = 0, area = gf_item_area(items[0]); i < area; i++)
                if (gf_item_cell(items[0], i) == gf_junk_in(layout, items[0], i) &&
                    gf_item_cell(items[1], i) ==
                        gf_junk_in(layout, items[1], gf_turned_from(how, rows, area / rows, i)))
                    gf_store((gf_item *)items[1] + 1, items[1]->element, i,
                             gf_item_cell(items[0], i));
        }
    }
}

bool gf_breaks_symmetry(gf_failure *failure, gf_view_comparison comparison, gf_symmetry how,
                        const gf_result *given, gf_result *turned) {
    static const char *const turned_cases[] = {"the mirrored case, mirrored back",
                                               "the flipped case, flipped back",
                                               "the transposed case, transposed back"};
    gf_failure difference;
    comparison.names[0] = "the case as given";
    comparison.names[1] = turned_cases[how];
    pass_over_junk(&comparison, how, given->views, turned->views);
    if (!gf_views_differ(&difference, &comparison, given->views, turned->views))
        return false;
    gf_name property = gf_symmetry_property(how);
    gf_set_failure(failure, GF_PROPERTY, property.s, "the property '%s' does not hold: %s",
                   property.s, gf_without_step(difference.summary));
    gf_set_step(failure, difference.step);
    return true;
}
