/* The situations in a reference's views. They guide the engines where fast code has no branches. */
#ifndef GRIDFUZZ_VIEWS_SITUATIONS_H
#define GRIDFUZZ_VIEWS_SITUATIONS_H

#include "compare/views.h"
#include "input/situations.h"

/* Adds to what gf_observe has noted of the case: each value, and how much of each grid a step
 * changes. */
void gf_observe_views(gf_observer *observer, gf_span views);

#endif
