#include "compare/views_situations.h"

enum { SMALL = 32 };

/* A small number is its own class. A large one is mostly a set of bits. */
static int class_of_value(int64_t value) {
    return value >= -1 && value < SMALL - 1 ? (int)value + 1
                                            : SMALL - 1 + __builtin_popcountll((uint64_t)value);
}

/* SIZE_MAX if the two cannot be laid over each other. */
static size_t count_changes(const gf_item *item, const gf_item *before) {
    size_t changed = 0;
    if (!before || before->size != item->size)
        return SIZE_MAX;
    for (size_t i = 0; i < item->size / sizeof(int32_t); i++)
        changed += gf_load(item + 1, GF_INT32, i) != gf_load(before + 1, GF_INT32, i);
    return changed;
}

static int class_of_count(size_t count, size_t small) {
    return (int)(count < small ? count : small + 63 - (size_t)__builtin_clzll(count));
}

/* By how much it has changed, and by that and how nearly it is back where it was two steps ago. */
static void observe_cells(gf_observer *observer, int first, const gf_item *item,
                          const gf_item *const before[2]) {
    enum { RETURNS = 64, NEAR = 4, MOVES = 7 };
    size_t changed = count_changes(item, before[0]);
    size_t away = changed > 0 ? count_changes(item, before[1]) : SIZE_MAX;
    gf_note(observer, GF_FEATURE_SHOWN,
            first + (changed == SIZE_MAX ? GF_SHOWN_CLASSES - 1 : class_of_count(changed, SMALL)));
    if (away < NEAR)
        gf_note(observer, GF_FEATURE_SHOWN,
                first + RETURNS + (int)away * MOVES +
                    (int)gf_min(class_of_count(changed, 0), MOVES - 1));
}

void gf_observe_views(gf_observer *observer, gf_span views) {
    const gf_item *before[GF_SHOWN_ITEMS][2] = {{0}};
    for (gf_span view; gf_next_shown_view(&view, &views);) {
        const gf_item *item = NULL;
        for (int i = 0; i < GF_SHOWN_ITEMS && (item = gf_next_item(&view)); i++) {
            if (item->type == GF_SHOWN_VALUE)
                gf_note(observer, GF_FEATURE_SHOWN,
                        i * GF_SHOWN_CLASSES + class_of_value((int64_t)gf_item_cell(item, 0)));
            else
                observe_cells(observer, i * GF_SHOWN_CLASSES, item, before[i]);
            before[i][1] = before[i][0];
            before[i][0] = item;
        }
    }
}
