/* What a configuration's models are held to. */
#ifndef GRIDFUZZ_CHECKED_H
#define GRIDFUZZ_CHECKED_H

#include "compare/property_counts.h"
#include "executors/config.h"

/* Whether anything is compared with their views: a reference's, or their own after a turn or an
 * undo. */
bool gf_are_views_checked(const gf_config *config);

/* After a search. It fails if a symmetry was never tried, or if a model has
 * nothing but properties, and tried none. */
bool gf_has_checked_anything(const gf_config *config, const gf_property_counts *properties,
                             int64_t cases, gf_error *error);

#endif
