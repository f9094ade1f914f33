/* Mirroring, flipping and transposing all the grids of a case. */
#ifndef GRIDFUZZ_SYMMETRIES_H
#define GRIDFUZZ_SYMMETRIES_H

#include "input/domain.h"

typedef enum { GF_MIRROR, GF_FLIP, GF_TRANSPOSE, GF_SYMMETRIES } gf_symmetry;
typedef unsigned gf_symmetries; /* a bit for each */

extern const char *const gf_symmetry_names[GF_SYMMETRIES];

/* Where a cell of the turned grid comes from, in one of this size. Each symmetry undoes itself. */
static inline size_t gf_turned_from(gf_symmetry how, size_t rows, size_t columns, size_t index) {
    if (how == GF_TRANSPOSE)
        return index % rows * columns + index / rows;
    size_t row = index / columns;
    size_t column = index % columns;
    return how == GF_MIRROR ? row * columns + columns - 1 - column
                            : (rows - 1 - row) * columns + column;
}

/* False if the result is outside the domain. */
bool gf_turn_case(gf_case *c, const gf_domain *domain, gf_symmetry how);
/* Fails, with the cause, unless cases of the domain can be turned so. */
bool gf_check_symmetry(const gf_domain *domain, gf_symmetry how, gf_error *error);

#endif
