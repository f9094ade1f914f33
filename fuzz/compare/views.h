/* What a model has shown of one case: a view after the start, and one after each step. A view is
 * its size, in 64 bits, and then its items. An item is a gf_item, and then its data. */
#ifndef GRIDFUZZ_VIEWS_H
#define GRIDFUZZ_VIEWS_H

#include "input/arrays.h"
#include "runtime/module.h"
#include "support/span.h"

/* The names of the items about moves, and so the sites of mismatches in them. */
#define GF_SITE_LEGAL "gridfuzz_legal"
#define GF_SITE_MOVES "gridfuzz_moves"
#define GF_SITE_NAME "gridfuzz_move_name"
/* Those of a subject that rejects a case, and of a view that cannot be read. */
#define GF_SITE_DAMAGED "a damaged view"
#define GF_SITE_REJECT "gf_reject"

/* The name of a call's value, and what it is if that points into no grid. */
#define GF_RESULT "result"
#define GF_POINTS_ELSEWHERE "outside the grids"

/* After what is shown come the items about moves, in this order; see move_sets.h. A side has only
 * those that it can give. */
typedef enum {
    GF_SHOWN_VALUE,
    GF_SHOWN_CELLS,
    GF_PLAYED_NAME,
    GF_LISTED_MOVES,
    GF_LEGAL_MOVES,
    GF_LISTED_NAMES,
} gf_item_type;

/* A model's own glue shows what it likes. That of a call shows these. */
typedef enum { GF_OF_A_MODEL, GF_INPUT_ARRAY, GF_OUTPUT_ARRAY, GF_CALLS_RESULT } gf_item_role;

typedef struct {
    char name[32];
    uint32_t type : 3, style : 3, element : 4, role : 2; /* each of its gf_ type */
    uint32_t is_untouched : 1;                           /* an array is as it was before the call */
    uint32_t junk : 2;                                   /* the gf_junk that it had then */
    uint32_t layers : 17;                                /* as in gf_array_size */
    int32_t rows, columns;
    uint32_t size; /* of its data, rounded up to 8 bytes */
} gf_item;

static inline bool gf_is_an_array(const gf_item *item) {
    return item->role == GF_INPUT_ARRAY || item->role == GF_OUTPUT_ARRAY;
}

/* It says no more than the case does. */
static inline bool gf_is_untouched_input(const gf_item *item) {
    return item->role == GF_INPUT_ARRAY && item->is_untouched;
}

static inline bool gf_is_about_moves(const gf_item *item) {
    return item && item->type >= GF_PLAYED_NAME;
}

static inline bool gf_is_one_value(const gf_item *item) {
    return item->type == GF_SHOWN_VALUE || item->style == GF_AS_TEXT;
}

static inline bool gf_are_texts(const gf_item *a, const gf_item *b) {
    return a && b && a->style == GF_AS_TEXT && b->style == GF_AS_TEXT &&
           strcmp(a->name, b->name) == 0;
}

static inline size_t gf_item_area(const gf_item *item) {
    return (size_t)item->rows * (size_t)item->columns;
}

static inline size_t gf_item_data_size(const gf_item *item) {
    return (gf_item_area(item) * gf_size_of(item->element) + 7) / 8 * 8;
}

static inline gf_bits gf_item_cell(const gf_item *item, size_t index) {
    return gf_load(item + 1, item->element, index);
}

/* For an item of integers. */
static inline int64_t gf_item_integer(const gf_item *item, size_t index) {
    return gf_as_integer(item->element, gf_item_cell(item, index));
}

/* Each takes its piece off the front. What a stray write has damaged ends the list. */
bool gf_next_view(gf_span *view, gf_span *views);
const gf_item *gf_next_item(gf_span *view);
/* As gf_next_view, but only the part that gridfuzz_show has given. */
bool gf_next_shown_view(gf_span *view, gf_span *views);

/* Whether its cells are written as characters: they were shown so, or are all of one of the
 * layout's grids. */
bool gf_holds_characters(const gf_item *item, const gf_layout *layout);
/* Whether each is a character that can be seen or, with `or_space`, a space. */
bool gf_is_printable(const gf_item *item, bool or_space);
/* At most so many bytes of a text, from `first` on, in quotes and with C's escapes. */
void gf_quote_text(gf_text *out, const gf_item *item, size_t first, size_t most);
/* From where so many bytes of two texts show their first difference. */
size_t gf_start_of_excerpt(const gf_item *a, const gf_item *b, size_t most);
/* A value, or one cell, as a number. */
void gf_text_item_cell(gf_text *out, const gf_item *item, size_t index);

int64_t gf_count_views(gf_span views);

#endif
