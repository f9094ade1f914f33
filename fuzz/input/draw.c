#include "input/draw.h"

#include "input/picks.h"

/* Both searches are bounded by work and not by time, so that every machine decides alike. */
enum { MOST_DRAWS = 4000, TRIAL_DRAWS = 400, MOST_WORK = 2000000, TRIAL_SIZE = 5000 };
enum { CHEAP_SIZE = 4096 };

/* Large cases cost the most, so mostly one size is long; but all are, and all at their limits, in a
 * few cases of every hundred. A kernel's limits are often vast, so late cases go there the less. */
bool gf_draw_sections(gf_walk *walk, gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    gf_series series[GF_MAX_NAMES];
    memset(series, 0, (size_t)domain->layout.variable_count * sizeof *series);
    int roll = scale < 40 ? 100 : gf_below(rng, 100);
    walk->rng = rng;
    walk->scale = (int)gf_min(scale, GF_FULL_SCALE);
    walk->series = series;
    walk->all_long = roll < 6 && scale >= GF_FULL_SCALE &&
                     (scale == GF_FULL_SCALE || !domain->layout.is_typed ||
                      gf_below(rng, (int)domain->max_cells) < CHEAP_SIZE);
    walk->at_limits = walk->all_long && roll < 3;
    walk->long_sizes = roll < 60;
    if (scale >= 20 && gf_one_in(rng, walk->at_limits ? 3 : 24))
        walk->lean = gf_one_in(rng, 3) ? -1 : 1;
    walk->lean_of_cells = walk->lean != 0 ? gf_between(rng, -1, 1) : 0;
    walk->leans_loosely = gf_one_in(rng, 2);
    walk->keeps_styles = gf_one_in(rng, 3);
    bool fits = gf_walk_case(walk, domain, c, GF_GENERATE);
    walk->series = NULL;
    return fits;
}

static bool draw_number(gf_walk *walk, gf_case *c, const gf_domain *domain, int number) {
    gf_rng rng = gf_rng_of(0, (uint64_t)number);
    bool fits = gf_draw_sections(walk, c, &rng, domain, (int)gf_min(number / 2, GF_FULL_SCALE));
    walk->rng = NULL;
    return fits;
}

static bool is_sound(const gf_walk *walk, gf_error *error) {
    return !walk->known.fault || gf_fail(error, "%s: %s for some values within the limits",
                                         walk->known.fault_key, walk->known.fault);
}

bool gf_find_safe_case(gf_domain *domain, gf_error *error) {
    GF_AUTO(gf_case) c = {0};
    const char *unmet = NULL;
    for (int64_t work = 0; domain->safe_draw < MOST_DRAWS && work < MOST_WORK;
         domain->safe_draw++) {
        gf_walk walk = {0};
        bool fits = draw_number(&walk, &c, domain, domain->safe_draw);
        if (!is_sound(&walk, error))
            return false;
        domain->safe_size = walk.size;
        if (fits)
            return true;
        unmet = unmet ? unmet : walk.unmet;
        work += walk.effort + gf_case_size(&c);
    }
    return gf_fail(error,
                   "%s: no case was found that meets this, within the limits and at most 2^22 "
                   "cells and 2^20 rounds",
                   unmet);
}

/* It is drawn as it was found, whatever room the domain has since been left. */
void gf_draw_safe_case(gf_case *c, const gf_domain *domain) {
    gf_domain *as_found = gf_alloc(sizeof *as_found);
    gf_walk walk = {0};
    *as_found = *domain;
    as_found->max_cells = domain->safe_room;
    draw_number(&walk, c, as_found, domain->safe_draw);
    free(as_found);
}

bool gf_try_expressions(const gf_domain *domain, gf_error *error) {
    GF_AUTO(gf_case) c = {0};
    gf_domain small = *domain;
    small.max_cells = gf_min(domain->max_cells, gf_max(TRIAL_SIZE, domain->safe_size));
    int64_t work = 0;
    for (int i = 0; i < TRIAL_DRAWS && work < MOST_WORK / 4; i++) {
        gf_walk walk = {0};
        draw_number(&walk, &c, &small, i % 2 ? i : 2 * GF_FULL_SCALE + i);
        if (!is_sound(&walk, error))
            return false;
        work += walk.effort + walk.size;
    }
    return true;
}
