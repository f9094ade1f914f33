/* The sizes that a case gives its arrays, and the junk that they hold before a call. */
#ifndef GRIDFUZZ_ARRAYS_H
#define GRIDFUZZ_ARRAYS_H

#include "input/expression.h"

enum { GF_MAX_OUTPUT_CELLS = 1 << 24, GF_MAX_STRIDE = 1 << 20, GF_MAX_PADDING = 1 << 24 };

#define GF_TOO_LARGE_AN_OUTPUT "has more than 2^24 cells"
#define GF_TOO_SHORT_A_STRIDE "is below the columns"

/* Each row has its padding, the last one too. */
typedef struct {
    int layers;                /* 0 if it has none */
    int rows, columns, stride; /* `rows` counts those of all layers */
} gf_array_size;

static inline size_t gf_elements_in(gf_array_size size) {
    return (size_t)size.rows * (size_t)size.stride;
}

/* False if it has none. Where that is the description's fault, `bindings` says so. */
bool gf_size_array(gf_array_size *size, gf_bindings *bindings, const gf_array *array);

/* NULL if there is none. */
const gf_array *gf_array_named(const gf_layout *layout, const char *name);

/* Appends "dst[3][17]", or with a layer first. The column may lie in the padding. */
void gf_text_place(gf_text *text, const char *name, gf_array_size size, size_t row, size_t column);

/* An output's cells have the junk from 0 on, and the padding of any array from the second of these.
 */
enum { GF_JUNK_PERIOD = 1021, GF_JUNK_OF_PADDING = GF_JUNK_PERIOD / 2 };

typedef enum { GF_MODERATE_JUNK, GF_HIGH_JUNK, GF_LOW_JUNK, GF_NAN_JUNK, GF_KINDS_OF_JUNK } gf_junk;

/* Stored answers hold junk where a call writes nothing, so these must never change. */
gf_junk gf_junk_of(const gf_layout *layout, const gf_case *c);
gf_bits gf_junk_at(gf_junk kind, gf_element element, int array, size_t index);

#endif
