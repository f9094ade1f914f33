/* What a model's module and the process that loads it agree on. */
#ifndef GRIDFUZZ_MODULE_CALLS_H
#define GRIDFUZZ_MODULE_CALLS_H

#include <gridfuzz/model.h>

#include <stddef.h>

enum { GF_WIDEST_MOVE = 8 }; /* a model is given room for so many values */

struct gf_input {
    int64_t (*value)(const gf_input *input, const char *name, bool as_real);
    gf_grid (*grid)(const gf_input *input, const char *name);
};

struct gf_view {
    void (*value)(gf_view *view, const char *name, int64_t value);
    void *(*grid)(gf_view *view, const char *name, int rows, int columns, bool of_reals);
};

/* A counter for each edge of the model's code; none, in a build without coverage. */
typedef struct {
    uint8_t *counters;
    size_t count;
} gf_edge_counters;

#define GF_COUNTERS_SYMBOL "gridfuzz_counters"
#define GF_COMPARISONS_SYMBOL "gridfuzz_comparisons" /* a pointer, for the loader to set */

#endif
