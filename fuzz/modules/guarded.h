/* Memory of an exact size and alignment, with a guard on both sides.
 *
 *     | no access | margin | data | margin ...   unused          | no access |     early
 *     | no access |          unused   ... margin | data | margin | no access |     late
 *
 * A page that faults catches even assembly, but only one end can lie against one. So one build has
 * the data early, and another late. The margins hold a pattern, and are poisoned for ASan. */
#ifndef GRIDFUZZ_GUARDED_H
#define GRIDFUZZ_GUARDED_H

#include "support/base.h"

/* All zeros to start with. It lasts as long as its process. */
typedef struct {
    char *first, *last; /* of what may be accessed */
    char *start, *end;  /* of the data */
} gf_guarded;

/* The data is aligned to `align`, and not to twice that. */
void gf_place_guarded(gf_guarded *memory, size_t bytes, size_t align, bool is_early);

/* The byte nearest to the data that has been written in a margin, or NULL. */
const char *gf_find_stray_write(const gf_guarded *memory);

/* Whether the address lies in the memory or in its guards. */
bool gf_is_near_guarded(const gf_guarded *memory, const char *address);

#endif
