/* Mutations and crossover: a section is picked, and its kind does the rest. */
#include "input/fullness.h"
#include "input/generate.h"
#include "input/instances.h"

void gf_vary(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    gf_instance instance;
    if (domain->is_selective && gf_one_in(rng, 2) && gf_fill_a_little(c, rng, domain)) {
        gf_fit(c, domain);
        return;
    }
    do {
        if ((!domain->sim->mutate || !domain->sim->mutate(c, rng, domain)) &&
            gf_pick_instance(&instance, c, gf_pick_section(rng, &domain->layout), rng, domain))
            instance.section->kind->mutate(&instance, rng);
        gf_fit(c, domain);
    } while (gf_one_in(rng, 3));
}

void gf_mutate(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    gf_instance instance;
    /* A fresh case now and then, so that an engine finds whatever the generators can. */
    if (gf_one_in(rng, 16)) {
        gf_generate_any(c, rng, domain);
        return;
    }
    if (domain->layout.grid_count > 0 &&
        gf_pick_instance(&instance, c, gf_first_grid(domain)->section, rng, domain))
        gf_make_cheap(&instance, rng);
    gf_fit(c, domain);
    gf_vary(c, rng, domain);
}

void gf_cross(gf_case *c, const gf_case *other, gf_rng *rng, const gf_domain *domain) {
    bool is_done = domain->sim->cross && domain->sim->cross(c, other, rng);
    for (int turns = is_done ? 0 : gf_between(rng, 1, 2); turns > 0; turns--) {
        int section = gf_pick_section(rng, &domain->layout);
        gf_instance ours;
        gf_instance theirs;
        if (gf_pick_instance(&ours, c, section, rng, domain) &&
            gf_pick_instance(&theirs, other, section, rng, domain))
            ours.section->kind->cross(&ours, theirs.part, rng);
    }
    gf_fit(c, domain);
}
