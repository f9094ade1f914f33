/* What a model has shown of one case: a view after the start, and one after each step. A view is
 * its size, in 64 bits, and then its items. An item is a gf_item, and then its data. */
#ifndef GRIDFUZZ_VIEWS_H
#define GRIDFUZZ_VIEWS_H

#include "input/layout.h"
#include "support/span.h"

/* The name of the set of moves that gridfuzz_legal allows, and so the site of a mismatch in it. */
#define GF_SITE_LEGAL "gridfuzz_legal"

/* Sets of moves come last in a view; see move_sets.h. */
typedef enum { GF_SHOWN_VALUE, GF_SHOWN_CELLS, GF_SHOWN_REALS, GF_MOVE_SET } gf_item_type;

typedef struct {
    char name[32];
    int32_t type, rows, columns;
    uint32_t size; /* of its data, rounded up to 8 bytes */
} gf_item;

static inline size_t gf_item_area(const gf_item *item) {
    return (size_t)item->rows * (size_t)item->columns;
}

static inline size_t gf_item_data_size(const gf_item *item) {
    return (gf_item_area(item) * (item->type == GF_SHOWN_CELLS ? 4 : 8) + 7) / 8 * 8;
}

static inline const int32_t *gf_item_cells(const gf_item *item) {
    return (const int32_t *)(item + 1);
}

static inline int64_t gf_item_value(const gf_item *item) {
    return *(const int64_t *)(item + 1);
}

static inline double gf_item_real(const gf_item *item, size_t index) {
    return ((const double *)(item + 1))[index];
}

/* Each takes its piece off the front. What a stray write has damaged ends the list. */
bool gf_next_view(gf_span *view, gf_span *views);
const gf_item *gf_next_item(gf_span *view);
/* As gf_next_view, but only the part that gridfuzz_show has given. */
bool gf_next_shown_view(gf_span *view, gf_span *views);

/* Whether its cells are all characters of one of the layout's grids, and so are written as those.
 */
bool gf_holds_characters(const gf_item *item, const gf_layout *layout);
/* A value, or one cell, as a number. */
void gf_text_item_cell(gf_text *out, const gf_item *item, size_t index);

int64_t gf_count_views(gf_span views);

#endif
