#include "modules/local_set.h"

#include "support/mapping.h"

void gf_open_local_set(gf_local_set *set, gf_current_input *current) {
    const gf_domain *domain = &set->domain;
    set->current =
        current ? current
                : gf_place_current_input(gf_map_zeros(gf_current_input_size(domain)), domain);
    set->domain.move_filter = NULL;
    set->test = gf_test_of(domain, &set->reference);
}

gf_executor *gf_local_executor(gf_local_set *set, int id) {
    for (size_t i = 0; i < set->test.subject_count; i++)
        if (set->test.subjects[i].id == id)
            return &set->test.subjects[i];
    return id == GF_REFERENCE_ID && set->reference.solve ? &set->reference : NULL;
}
