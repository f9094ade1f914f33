/* Mutations and crossover: a section is picked, and its kind does the rest. */
#include "input/generate.h"
#include "input/grid.h"

/* False if the case has no such section. */
static bool pick_site(gf_site *site, const gf_case *c, int section, gf_rng *rng,
                      const gf_domain *domain) {
    size_t count = gf_count_blocks(&domain->layout, c, section);
    if (count == 0)
        return false;
    size_t index = count > 1 ? gf_random(rng) % count : 0;
    *site = gf_site_of(domain, section, gf_find_block(&domain->layout, c, section, index));
    return true;
}

static int pick_section(gf_rng *rng, const gf_layout *layout) {
    int total = 0;
    for (int id = 1; id < layout->section_count; id++)
        total += layout->sections[id].kind->mutation_weight;
    int id = 1;
    for (int roll = gf_below(rng, total); roll >= layout->sections[id].kind->mutation_weight; id++)
        roll -= layout->sections[id].kind->mutation_weight;
    return id;
}

/* From the last section back, so that values meet the sizes that grids and lists have taken. */
void gf_coincide(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    const gf_layout *layout = &domain->layout;
    int sure = pick_section(rng, layout);
    for (int id = layout->section_count - 1; id > 0; id--) {
        gf_site site;
        if ((id == sure || !gf_one_in(rng, 3)) && pick_site(&site, c, id, rng, domain))
            site.section->kind->coincide(&site, rng);
    }
    gf_fit(c, domain);
}

void gf_vary(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    gf_site site;
    do {
        if ((!domain->sim->mutate || !domain->sim->mutate(c, rng, domain)) &&
            pick_site(&site, c, pick_section(rng, &domain->layout), rng, domain))
            site.section->kind->mutate(&site, rng);
        gf_fit(c, domain);
    } while (gf_one_in(rng, 3));
}

void gf_mutate(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    gf_site site;
    /* A fresh case now and then, so that an engine finds whatever the generators can. */
    if (gf_one_in(rng, 16)) {
        gf_generate_any(c, rng, domain);
        return;
    }
    if (domain->layout.grid_count > 0 &&
        pick_site(&site, c, gf_first_grid(domain)->section, rng, domain))
        gf_make_cheap(&site, rng);
    gf_fit(c, domain);
    gf_vary(c, rng, domain);
}

void gf_cross(gf_case *c, const gf_case *other, gf_rng *rng, const gf_domain *domain) {
    bool is_done = domain->sim->cross && domain->sim->cross(c, other, rng);
    for (int turns = is_done ? 0 : gf_between(rng, 1, 2); turns > 0; turns--) {
        int section = pick_section(rng, &domain->layout);
        gf_site ours;
        gf_site theirs;
        if (pick_site(&ours, c, section, rng, domain) &&
            pick_site(&theirs, other, section, rng, domain))
            ours.section->kind->cross(&ours, theirs.part, rng);
    }
    gf_fit(c, domain);
}
