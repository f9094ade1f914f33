/* A case as a model reads it: by names, and with no text. */
#ifndef GRIDFUZZ_CASE_READING_H
#define GRIDFUZZ_CASE_READING_H

#include "modules/module.h"

typedef struct {
    void *data;
    size_t size;
} gf_handed_out;

typedef struct {
    gf_input input; /* first, so that it leads back to the rest */
    const gf_domain *domain;
    gf_current_input *current;
    const gf_case *c;
    bool has_read_move_count;
    bool is_for_instrumented;                 /* the model that is running */
    int64_t meanings[GF_MAX_NAMES][256];      /* of words */
    int32_t cell_meanings[GF_MAX_GRIDS][256]; /* of listed cells, for gf_grid_of */
    gf_bits cell_elements[GF_MAX_GRIDS][256]; /* the same in the type of their array */
    gf_handed_out grids[GF_MAX_GRIDS], lists[GF_MAX_NAMES];
    gf_handed_out masters[GF_MAX_GRIDS]; /* converted once for each current input */
    uint64_t master_serials[GF_MAX_GRIDS];
} gf_case_reading;

void gf_case_reading_init(gf_case_reading *reading, const gf_domain *domain,
                          gf_current_input *current);

/* What a model is given for a value that a case holds. */
static inline int64_t gf_model_value(const gf_case_reading *reading, int variable, int64_t held) {
    return reading->domain->layout.variables[variable].words ? reading->meanings[variable][held]
                                                             : held;
}

/* What a cell of a grid is in the type of its array. */
static inline gf_bits gf_element_of_cell(const gf_case_reading *reading, int grid, gf_bits cell) {
    const gf_layout *layout = &reading->domain->layout;
    const gf_grid_rules *rules = &layout->grids[grid];
    if (rules->cells)
        return reading->cell_elements[grid][cell];
    return gf_holds_codes(rules)
               ? gf_bits_of_integer(layout->arrays[grid].element, rules->cell_min + (int64_t)cell)
               : cell;
}

#endif
