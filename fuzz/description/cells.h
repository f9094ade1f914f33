/* A grid's "cells", which decide how it is held and, where it has no "type", what a call gets. */
#ifndef GRIDFUZZ_DESCRIPTION_CELLS_H
#define GRIDFUZZ_DESCRIPTION_CELLS_H

#include "description/compiler.h"

/* Gives `rules` a range of numbers, or `shape` the values of its codes. `json` is the grid. */
bool gf_compile_cells(gf_grid_rules *rules, gf_shape *shape, gf_array *array, gf_compiler *c,
                      const json_t *json);

#endif
