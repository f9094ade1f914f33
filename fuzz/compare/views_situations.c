#include "compare/views_situations.h"

enum { SMALL = 32 };

/* A small number is its own class. A large one is mostly a set of bits. */
static int class_of_value(int64_t value) {
    return value >= -1 && value < SMALL - 1 ? (int)value + 1
                                            : SMALL - 1 + __builtin_popcountll((uint64_t)value);
}

static int class_of_change(const gf_item *item, const gf_item *before) {
    size_t words = item->size / sizeof(int32_t);
    size_t changed = 0;
    if (!before || before->size != item->size)
        return GF_SHOWN_CLASSES - 1;
    for (size_t i = 0; i < words; i++)
        changed += gf_item_cells(item)[i] != gf_item_cells(before)[i];
    return changed < SMALL ? (int)changed : SMALL + 63 - __builtin_clzll(changed);
}

void gf_observe_views(gf_observer *observer, gf_span views) {
    const gf_item *before[GF_SHOWN_ITEMS] = {0};
    for (gf_span view; gf_next_view(&view, &views);) {
        const gf_item *item = NULL;
        for (int i = 0; i < GF_SHOWN_ITEMS && (item = gf_next_item(&view)); i++) {
            int class = item->type == GF_SHOWN_VALUE ? class_of_value(gf_item_value(item))
                                                     : class_of_change(item, before[i]);
            gf_note(observer, GF_FEATURE_SHOWN, i * GF_SHOWN_CLASSES + class);
            before[i] = item;
        }
    }
}
