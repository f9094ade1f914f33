#include "compare/variety.h"

#include "input/moves.h"

static uint64_t cell_at(const gf_item *item, size_t index) {
    gf_bits cell = gf_item_cell(item, index);
    return gf_is_nan(item->element, cell) ? UINT64_MAX : cell;
}

/* A grid that is all one value looks the same at any size, as one that was never filled does.
 * So does one that a call has left alone. */
static uint64_t look_of(const gf_item *item) {
    if (item->is_untouched)
        return 0;
    for (size_t i = 1; i < gf_item_area(item); i++)
        if (cell_at(item, i) != cell_at(item, 0))
            return gf_hash(item + 1, item->size);
    return cell_at(item, 0);
}

static void note_item(gf_variety *variety, int place, const char *name, uint64_t look,
                      bool varies) {
    struct gf_watched_item *item = &variety->items[place];
    if (!item->is_seen) {
        *item = (struct gf_watched_item){.look = look, .is_seen = true};
        memcpy(item->name, name, sizeof item->name - 1);
        variety->count++;
        variety->constant_count++;
    }
    if (!item->varies &&
        (varies || look != item->look || strncmp(name, item->name, sizeof item->name - 1) != 0)) {
        item->varies = true;
        variety->constant_count--;
    }
}

static void note_view(gf_variety *variety, gf_span view) {
    const gf_item *item = NULL;
    for (int place = 0; place < GF_WATCHED_ITEMS && (item = gf_next_item(&view)); place++) {
        if (variety->items[place].varies || gf_item_area(item) == 0)
            continue;
        uint64_t rest = place == GF_WATCHED_ITEMS - 1 ? gf_hash(view.data, view.size) : 0;
        note_item(variety, place, item->name, look_of(item) + rest, false);
        variety->items[place].may_stay = item->role == GF_INPUT_ARRAY;
    }
}

const char *gf_why_nothing_shows(const gf_variety *variety) {
    if (variety->count > 0 && variety->constant_count == variety->count)
        return variety->has_steps ? "no shown value ever varied after the start"
                                  : "no shown value ever varied";
    return variety->has_steps && !variety->has_changed_in_a_step ? "no step ever changed a view"
                                                                 : NULL;
}

static void note_length(gf_variety *variety, const gf_case *c, const gf_domain *domain) {
    enum { FAR_LONGER = 5 * GF_SHORT_GAME };
    const gf_layout *layout = &domain->layout;
    gf_expression count = layout->sections[layout->moves].count;
    int limit = gf_variable_of(layout, count);
    if ((limit == GF_NONE ? layout->terms[count].max : domain->limits[limit].max) < FAR_LONGER)
        return;
    variety->games++;
    variety->short_games += gf_count_steps(domain, c) <= GF_SHORT_GAME;
}

void gf_note_views(gf_variety *variety, gf_span views, const gf_case *c, const gf_domain *domain) {
    const gf_layout *layout = &domain->layout;
    if (layout->moves)
        note_length(variety, c, domain);
    gf_span before = {NULL, 0};
    if (gf_has_steps(layout))
        gf_next_shown_view(&before, &views);
    if (variety->count == 0 && before.size > 0 && gf_is_an_array((const gf_item *)before.data))
        note_view(variety, before); /* or a call that no tick ever makes would go unnoticed */
    for (gf_span view; gf_next_shown_view(&view, &views); before = view) {
        if (variety->count == 0 || variety->constant_count > 0)
            note_view(variety, view);
        else if (variety->has_changed_in_a_step || !before.data)
            return;
        variety->has_steps |= before.data != NULL;
        if (before.data && !variety->has_changed_in_a_step)
            variety->has_changed_in_a_step = !gf_span_equal(before, view);
    }
    if (!gf_why_nothing_shows(variety))
        return;
    uint64_t bit = gf_case_hash(c) % GF_CASE_BITS;
    variety->cases[bit / 64] |= (uint64_t)1 << bit % 64;
}

void gf_merge_variety(gf_variety *into, const gf_variety *from) {
    for (int place = 0; place < GF_WATCHED_ITEMS; place++) {
        const struct gf_watched_item *item = &from->items[place];
        if (item->is_seen)
            note_item(into, place, item->name, item->look, item->varies);
        into->items[place].may_stay |= item->may_stay;
    }
    into->games += from->games;
    into->short_games += from->short_games;
    into->has_steps |= from->has_steps;
    into->has_changed_in_a_step |= from->has_changed_in_a_step;
    for (size_t i = 0; i < GF_COUNT(into->cases); i++)
        into->cases[i] |= from->cases[i];
}

int gf_count_different_cases(const gf_variety *variety) {
    int count = 0;
    for (size_t i = 0; i < GF_COUNT(variety->cases); i++)
        count += __builtin_popcountll(variety->cases[i]);
    return count;
}
