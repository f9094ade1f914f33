#include "compare/property_counts.h"

/* Under a sanitizer, strcmp costs more than a step. */
static bool is_named(const struct gf_property_count *property, const char *name) {
    size_t at = 0;
    while (at < GF_LONGEST_PROPERTY && name[at] && name[at] == property->name[at])
        at++;
    return name[at] == property->name[at];
}

/* Two threads may each add one name. Merging joins those. */
struct gf_property_count *gf_property_named(gf_property_counts *counts, const char *name) {
    size_t room = GF_COUNT(counts->items);
    for (size_t i = 0; i < gf_shorter((size_t)counts->count, room); i++)
        if (is_named(&counts->items[i], name))
            return &counts->items[i];
    if (strnlen(name, GF_LONGEST_PROPERTY + 1) > GF_LONGEST_PROPERTY ||
        (size_t)counts->count >= room)
        return NULL;
    size_t place = (size_t)counts->count++;
    if (place >= room)
        return NULL;
    for (size_t at = 0; name[at]; at++)
        counts->items[place].name[at] = name[at];
    return &counts->items[place];
}

void gf_merge_property_counts(gf_property_counts *into, const gf_property_counts *from) {
    for (size_t i = 0; i < gf_shorter((size_t)from->count, GF_COUNT(from->items)); i++) {
        struct gf_property_count *sum = gf_property_named(into, from->items[i].name);
        if (!sum)
            continue;
        sum->by_reference += from->items[i].by_reference;
        sum->by_subject += from->items[i].by_subject;
    }
}
