#include "input/instances.h"

bool gf_pick_instance(gf_instance *instance, const gf_case *c, int section, gf_rng *rng,
                      const gf_domain *domain) {
    size_t count = gf_count_blocks(&domain->layout, c, section);
    if (count == 0)
        return false;
    size_t index = count > 1 ? gf_random(rng) % count : 0;
    *instance = gf_instance_of(domain, section, gf_find_block(&domain->layout, c, section, index));
    return true;
}

int gf_pick_section(gf_rng *rng, const gf_layout *layout) {
    int total = 0;
    for (int id = 1; id < layout->section_count; id++)
        total += layout->sections[id].kind->mutation_weight;
    int id = 1;
    for (int roll = gf_below(rng, total); roll >= layout->sections[id].kind->mutation_weight; id++)
        roll -= layout->sections[id].kind->mutation_weight;
    return id;
}
