/* Two items of one name and shape whose numbers are of different types, as Python's may be from
 * case to case. */
#ifndef GRIDFUZZ_MIXED_ITEMS_H
#define GRIDFUZZ_MIXED_ITEMS_H

#include "compare/cell_errors.h"

bool gf_are_mixed(const gf_item *expected, const gf_item *actual);
/* The area of `expected`, if there is none. */
size_t gf_first_unequal_number(const gf_item *expected, const gf_item *actual,
                               const gf_leeway *leeway);
void gf_text_number_of(gf_text *out, const gf_item *item, size_t index);

#endif
