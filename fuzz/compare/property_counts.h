/* How often each of a model's properties has been tried. */
#ifndef GRIDFUZZ_PROPERTY_COUNTS_H
#define GRIDFUZZ_PROPERTY_COUNTS_H

#include "support/base.h"

enum { GF_MOST_PROPERTIES = 64, GF_LONGEST_PROPERTY = 127 };

/* It holds no pointer, so that processes can share it. All zeros is ready for use. */
typedef struct {
    _Atomic int count;
    struct gf_property_count {
        char name[GF_LONGEST_PROPERTY + 1];
        int64_t by_reference, by_subject; /* the latter in the build that ships */
    } items[GF_MOST_PROPERTIES + 8];      /* with those that gridfuzz itself names */
} gf_property_counts;

/* NULL if the name is too long, or there is no room. */
struct gf_property_count *gf_property_named(gf_property_counts *counts, const char *name);
void gf_merge_property_counts(gf_property_counts *into, const gf_property_counts *from);

static inline int64_t gf_tries_of(const struct gf_property_count *property) {
    return property->by_subject > 0 ? property->by_subject : property->by_reference;
}

#endif
