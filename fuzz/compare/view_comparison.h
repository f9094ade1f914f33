/* Where the views of two models first differ. */
#ifndef GRIDFUZZ_VIEW_COMPARISON_H
#define GRIDFUZZ_VIEW_COMPARISON_H

#include "compare/failure.h"
#include "compare/views.h"

typedef struct {
    const gf_layout *layout;
    const char *names[2];   /* of the reference and the subject */
    double tolerance;       /* for reals */
    const gf_list *ignored; /* the names of items; may be NULL */
} gf_view_comparison;

/* Compares the steps that both have shown. If one differs, `difference` has its first item that
 * does as its site. */
bool gf_views_differ(gf_failure *difference, const gf_view_comparison *how, gf_span expected,
                     gf_span actual);
/* As gf_next_item, but past those that are ignored. */
const gf_item *gf_next_compared_item(const gf_view_comparison *how, gf_span *view);
/* The next two that are to be compared. One is NULL where only the other side shows any. */
bool gf_next_pair(const gf_item *items[2], const gf_view_comparison *how, gf_span view[2]);
/* `actual` is NULL if it was not shown. */
bool gf_item_differs(const gf_view_comparison *how, const gf_item *expected, const gf_item *actual);

#endif
