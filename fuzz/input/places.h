/* Places: the values of a case that name a cell of a grid. */
#ifndef GRIDFUZZ_PLACES_H
#define GRIDFUZZ_PLACES_H

#include "input/walk.h"

/* Marks the variables whose limits make them places. Those that index a grid are marked already. */
void gf_find_places(gf_layout *layout);

/* Rows and columns count from 0, and lie inside the grid. */
typedef struct {
    int row, column;
    bool is_listed;       /* in a repeat */
    int variables[2];     /* of its row and column; one and the same if it counts cells */
    const gf_case *block; /* that has those */
} gf_place;

typedef void gf_place_visitor(void *context, gf_place place);
void gf_visit_places(const gf_instance *grid, gf_place_visitor *visit, void *context);

#endif
