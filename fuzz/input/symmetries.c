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

static void turn_cells(const gf_instance *grid, gf_symmetry how) {
    GF_AUTO(gf_case) before = {0};
    gf_case *c = grid->part;
    gf_case_copy_grid(&before, c);
    if (how == GF_TRANSPOSE)
        gf_case_reset(c, before.columns, before.rows);
    for (size_t i = 0; i < gf_area(c); i++)
        c->cells[i] =
            before.cells[gf_turned_from(how, (size_t)before.rows, (size_t)before.columns, i)];
    gf_follow_sides(grid);
}

/* A grid that is held as rows of values. */
static void turn_rows(const gf_instance *outer, gf_symmetry how) {
    const gf_layout *layout = &outer->domain->layout;
    const gf_section *inner = &layout->sections[outer->section->first];
    GF_AUTO(gf_case) before = {0};
    gf_case_copy(&before, outer->part);
    size_t rows = before.part_count;
    size_t columns = rows > 0 ? gf_part(before.parts, inner)->part_count : 0;
    size_t width = how == GF_TRANSPOSE ? rows : columns;
    gf_case_set_parts(outer->part, how == GF_TRANSPOSE ? columns : rows);
    for (size_t i = 0; i < rows * columns; i++) {
        size_t from = gf_turned_from(how, rows, columns, i);
        gf_case *row = &outer->part->parts[i / width];
        gf_case_set_parts(row, (size_t)outer->section->part_count);
        gf_case_set_parts(gf_part(row, inner), width);
        gf_case_copy(&gf_part(row, inner)->parts[i % width],
                     &gf_part(&before.parts[from / columns], inner)->parts[from % columns]);
    }
    gf_set_size(outer->block, layout, outer->section, gf_variable_of(layout, outer->section->count),
                (int64_t)outer->part->part_count);
    gf_set_size(outer->block, layout, outer->section, gf_variable_of(layout, inner->count),
                (int64_t)width);
}

static bool is_a_grid(const gf_section *section) {
    return section->kind == &gf_grid_kind || section->rows_of;
}

static void turn(void *context, gf_case *block) {
    const turning *t = context;
    gf_instance instance = gf_instance_of(t->domain, t->section, block);
    (instance.section->rows_of ? turn_rows : turn_cells)(&instance, t->how);
}

bool gf_turn_case(gf_case *c, const gf_domain *domain, gf_symmetry how) {
    const gf_layout *layout = &domain->layout;
    for (int id = 1; id < layout->section_count; id++)
        if (is_a_grid(&layout->sections[id]))
            gf_visit_blocks(layout, 0, c, id, turn, &(turning){domain, id, how});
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
        if (layout->grids[id].has_layers && how != GF_MIRROR)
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
