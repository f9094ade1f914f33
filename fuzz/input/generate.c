#include "input/generate.h"

#include "input/draw.h"
#include "input/instances.h"

enum { CASES_TO_FULL_SCALE = 200, DRAWS = 64 };

/* The places are known only once the whole case is drawn. */
static void paint_at_places(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    const gf_layout *layout = &domain->layout;
    int grid = 0;
    int odds = 16;
    for (int id = 0; id < layout->variable_count; id++) {
        if (layout->variables[id].grid != GF_NONE) {
            grid = layout->variables[id].grid;
            odds = 2;
        }
    }
    int section = layout->grids[grid].section;
    gf_case *block = layout->grid_count > 0 && gf_one_in(rng, odds)
                         ? gf_find_block(layout, c, section, 0)
                         : NULL;
    if (!block)
        return;
    gf_instance instance = gf_instance_of(domain, section, block);
    if (gf_area(instance.part) > 0)
        gf_paint_at_a_place(&instance, rng);
}

/* A draw that fails is mostly too small for its rules, so the next is larger. */
static void draw(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    for (int i = 0; i < DRAWS; i++) {
        gf_walk walk = {0};
        if (gf_draw_sections(&walk, c, rng, domain,
                             (int)gf_max(scale, gf_min(scale + 2 * i, GF_FULL_SCALE))) ||
            domain->layout.is_shape) {
            paint_at_places(c, rng, domain);
            return;
        }
    }
    gf_draw_safe_case(c, domain);
}

static int weight_of(const gf_strategy *list) {
    int total = 0;
    for (; list && list->name; list++)
        total += list->weight;
    return total;
}

/* Sets `is_late` if it is of the second list, which may be NULL. */
static const gf_strategy *pick_strategy(bool *is_late, gf_rng *rng, const gf_strategy *usual,
                                        const gf_strategy *late) {
    int usual_weight = weight_of(usual);
    int roll = gf_below(rng, usual_weight + weight_of(late));
    *is_late = late && roll >= usual_weight;
    const gf_strategy *strategy = *is_late ? late : usual;
    for (roll -= *is_late ? usual_weight : 0; roll >= strategy->weight && strategy[1].name;
         strategy++)
        roll -= strategy->weight;
    return strategy;
}

/* Gives the case what shortcuts go wrong on: values that meet, near regularity, and histories. It
 * goes from the last section back, so that values meet the sizes that grids and lists have taken.
 */
static void coincide(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    const gf_layout *layout = &domain->layout;
    int sure = gf_pick_section(rng, layout);
    for (int id = layout->section_count - 1; id > 0; id--) {
        gf_instance instance;
        if ((id == sure || !gf_one_in(rng, 3)) && gf_pick_instance(&instance, c, id, rng, domain))
            instance.section->kind->coincide(&instance, rng);
    }
    gf_fit(c, domain);
}

/* In a lone grid of a fixed size, only cells can coincide. Own strategies have had their turn in
 * the early cases, which generic ones cannot claim. */
static int coinciding_eighths(const gf_domain *domain) {
    return domain->layout.variable_count == 0 ? 2 : domain->sim->strategies ? 7 : 4;
}

void gf_generate_at(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    static const gf_strategy generic[] = {{"pattern", 1, draw}, {0}};
    const gf_simulation *sim = domain->sim;
    bool is_late = false;
    const gf_strategy *strategy =
        pick_strategy(&is_late, rng, sim->strategies ? sim->strategies : generic,
                      scale == GF_LATE_SCALE ? sim->late_strategies : NULL);
    memset(c->header, 0, sizeof c->header);
    if (domain->layout.is_shape && domain->layout.moves)
        gf_set_move_count(c, 0);
    if (domain->layout.is_shape)
        gf_case_reset(c, gf_first_grid(domain)->rows.min, gf_first_grid(domain)->columns.min);
    else
        gf_case_reset(c, 0, 0);
    strategy->make(c, rng, domain, strategy == generic ? scale : (int)gf_min(scale, GF_FULL_SCALE));
    gf_fit(c, domain);
    if (scale == GF_LATE_SCALE && !is_late && gf_below(rng, 8) < coinciding_eighths(domain))
        coincide(c, rng, domain);
}

void gf_generate_any(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    int roll = gf_below(rng, 120);
    gf_generate_at(c, rng, domain, roll < 115 ? (int)gf_min(roll, GF_FULL_SCALE) : GF_LATE_SCALE);
}

int64_t gf_ramp(int64_t count) {
    return gf_min(count / 2, CASES_TO_FULL_SCALE);
}

/* Strategies choose their own sizes, so this takes the largest of many. */
static void enlarge(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    enum { TRIES = 400, MOST_CELLS_IN_ALL = 1 << 23 };
    GF_AUTO(gf_case) other = {0};
    int64_t made = gf_case_size(c);
    for (int i = 0;
         i < TRIES && made < MOST_CELLS_IN_ALL && gf_case_size(c) * 100 < domain->max_cells * 99;
         i++) {
        gf_generate_at(&other, rng, domain, GF_FULL_SCALE);
        made += gf_case_size(&other);
        if (gf_case_size(&other) > gf_case_size(c))
            gf_case_copy(c, &other);
    }
}

static void set_values_to_limits(gf_case *c, const gf_domain *domain, bool keeps_places) {
    const gf_layout *layout = &domain->layout;
    for (int id = 0; id < layout->variable_count; id++) {
        const gf_variable *v = &layout->variables[id];
        if (gf_repeat_around(layout, id) == 0 && !v->is_size &&
            !(keeps_places && v->grid != GF_NONE))
            *gf_value_in(c, layout, id) = domain->limits[id].max;
    }
}

typedef struct {
    const gf_domain *domain;
    gf_rng *rng;
    int section;
    gf_plain_pattern pattern;
} painting;

static void paint_plainly(void *context, gf_case *block) {
    const painting *p = context;
    gf_instance grid = gf_instance_of(p->domain, p->section, block);
    gf_paint_plainly(grid.part, p->rng, &gf_rules_at(&grid)->range, p->pattern);
}

/* The first stays as it was drawn. The others have every other value at its limit too, and from the
 * third on, each has one plain pattern in all of its grids. */
static void make_largest(gf_case *c, gf_rng *rng, const gf_domain *domain, int64_t which) {
    const gf_layout *layout = &domain->layout;
    GF_AUTO(gf_case) extreme = {0};
    enlarge(c, rng, domain);
    if (which == 0)
        return;
    gf_case_copy(&extreme, c);
    set_values_to_limits(&extreme, domain, which > 1);
    for (int id = 0; which > 1 && id < layout->grid_count; id++) {
        painting p = {domain, rng, layout->grids[id].section, (gf_plain_pattern)(which - 2)};
        gf_visit_blocks(layout, 0, &extreme, p.section, paint_plainly, &p);
    }
    if (gf_try_to_fit(&extreme, domain))
        gf_case_copy(c, &extreme);
}

void gf_generate(gf_case *c, const gf_domain *domain, uint64_t seed, int64_t index, int64_t count) {
    _Static_assert(GF_LARGEST_CASES == 2 + GF_PLAIN_PATTERNS, "each pattern has its case");
    gf_rng rng = gf_rng_of(seed, (uint64_t)index);
    int64_t ramp = gf_ramp(count);
    int scale = index >= GF_FIRST_LATE_CASE ? GF_LATE_SCALE : GF_FULL_SCALE;
    gf_generate_at(c, &rng, domain, index < ramp ? (int)(index * GF_FULL_SCALE / ramp) : scale);
    if (ramp > 0 && index >= ramp && index < ramp + GF_LARGEST_CASES)
        make_largest(c, &rng, domain, index - ramp);
}

void gf_narrow_for_engines(gf_domain *domain) {
    domain->max_cells = gf_min(domain->max_cells, gf_max(GF_MAX_FUZZED_CELLS, domain->safe_size));
}
