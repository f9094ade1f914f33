/* The grids of a call: laid out before it, and shown and checked after it. */
#ifndef GRIDFUZZ_CALL_ARRAYS_H
#define GRIDFUZZ_CALL_ARRAYS_H

#include "input/arrays.h"
#include "modules/case_reading.h"

/* Gives the reading's input the functions that a call's glue needs. A process has one set of
 * arrays, as only one model runs at a time. */
void gf_serve_calls(gf_case_reading *reading);

/* Of the case that was laid out last; NULL for a grid in a repeat. */
void *gf_laid_out_array(gf_array_size *size, int index);

#endif
