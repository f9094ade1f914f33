/* A case as JSON, for a model in Python. */
#ifndef GRIDFUZZ_CASE_JSON_H
#define GRIDFUZZ_CASE_JSON_H

#include "modules/case_reading.h"

/* An object with each name of the description. A name in a repeat has a list, with an entry for
 * each round. The moves are left out, and so is a grid with a type, unless it is in a repeat. */
void gf_add_case_as_json(gf_text *out, const gf_case_reading *reading);

/* A list of [name, type, address, layers, rows, columns, stride, whether it has a "type", whether
 * it is an output]. */
void gf_add_arrays_as_json(gf_text *out, const gf_layout *layout);

/* For each value of a move, its words, or none if it is a number. */
void gf_add_words_of_moves_as_json(gf_text *out, const gf_layout *layout);

#endif
