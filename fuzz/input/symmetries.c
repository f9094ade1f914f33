#include "input/symmetries.h"

#include "input/generate.h"
#include "input/grid.h"
#include "input/picks.h"

const char *const gf_symmetry_names[GF_SYMMETRIES] = {"mirror", "flip", "transpose"};

typedef struct {
    const gf_domain *domain;
    int section;
    gf_symmetry how;
} turning;

static void turn(void *context, gf_case *block) {
    const turning *t = context;
    gf_instance grid = gf_instance_of(t->domain, t->section, block);
    GF_AUTO(gf_case) before = {0};
    gf_case *c = grid.part;
    gf_case_copy_grid(&before, c);
    if (t->how == GF_TRANSPOSE)
        gf_case_reset_as(c, (gf_element)c->element, before.columns, before.rows);
    for (size_t i = 0; i < gf_area(c); i++)
        gf_set_cell(c, i,
                    gf_cell_at(&before, gf_turned_from(t->how, (size_t)before.rows,
                                                       (size_t)before.columns, i)));
    gf_follow_sides(&grid);
}

bool gf_turn_case(gf_case *c, const gf_domain *domain, gf_symmetry how) {
    const gf_layout *layout = &domain->layout;
    for (int id = 0; id < layout->grid_count; id++)
        gf_visit_blocks(layout, 0, c, layout->grids[id].section, turn,
                        &(turning){domain, layout->grids[id].section, how});
    return gf_contains(domain, c);
}

bool gf_check_symmetry(const gf_domain *domain, gf_symmetry how, gf_error *error) {
    enum { TRIALS = 200, TRIAL_SCALE = 30 };
    const gf_layout *layout = &domain->layout;
    GF_AUTO(gf_case) c = {0};
    GF_AUTO(gf_case) turned = {0};
    if (layout->moves)
        return gf_fail(error, "does not go with moves, which would have to be turned too");
    for (int id = 0; id < layout->grid_count; id++)
        if (layout->grids[id].layers_are && how != GF_MIRROR)
            return gf_fail(error, "does not go with layers");
    for (int i = 0; i < TRIALS; i++) {
        gf_rng rng = gf_rng_of(0, (uint64_t)i);
        gf_generate_at(&c, &rng, domain, i % TRIAL_SCALE);
        gf_case_copy(&turned, &c);
        if (gf_turn_case(&turned, domain, how) && !gf_case_equal(&turned, &c))
            return true;
    }
    return gf_fail(error, "turns no case into another one within the limits; see that the grids' "
                          "sides, fixed cells and requirements allow it");
}
