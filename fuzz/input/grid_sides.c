/* Shrinking by the values that sides depend on. */
#include "input/grid.h"
#include "input/shrink.h"

/* `count` comes off a variable, and the lines that go are those from its `first` on. */
typedef struct {
    int variable;
    int64_t first, count;
    bool others_follow; /* those that it is the least of, as a stride's width is */
} lowering;

/* By how much an expression falls, or 0 if that is not known. */
static int64_t fall_of(gf_expression expression, gf_bindings *known, lowering how) {
    int64_t before = 0;
    int64_t after = 0;
    bool is_known = gf_evaluate(&before, known, expression);
    *known->values[how.variable] -= how.count;
    is_known = is_known && gf_evaluate(&after, known, expression);
    *known->values[how.variable] += how.count;
    return is_known ? before - after : 0;
}

static void cut_grid(gf_case *c, const gf_array *array, gf_bindings *known, lowering how) {
    for (gf_dimension dimension = 0; dimension < GF_DIMENSIONS; dimension++) {
        const int sides[GF_DIMENSIONS] = {c->layers, gf_rows_of_a_layer(c), c->columns};
        int64_t lines = fall_of(array->sides[dimension], known, how);
        if (lines > 0 && lines < sides[dimension])
            gf_case_cut(c, dimension,
                        (int)gf_min(how.first * lines / how.count, sides[dimension] - lines),
                        (int)lines);
    }
}

static bool offer_lowered(gf_shrinker *s, lowering how) {
    const gf_layout *layout = &s->domain->layout;
    gf_bindings known = {0};
    gf_instance instance;
    if (!gf_draft_instance(&instance, s))
        return false;
    gf_bind_block(&known, layout, instance.section->parent, instance.block);
    bool has_followed = false;
    for (int id = 0; how.others_follow && id < layout->variable_count; id++) {
        int64_t fall = known.values[id] ? fall_of(layout->variables[id].least, &known, how) : 0;
        has_followed |= fall != 0;
        if (fall != 0)
            *known.values[id] -= fall;
    }
    if (how.others_follow && !has_followed)
        return false;
    for (int id = 0; id < layout->grid_count; id++)
        if (known.grids[id])
            cut_grid(known.grids[id], &layout->arrays[id], &known, how);
    *known.values[how.variable] -= how.count;
    return gf_offer(s, &s->draft);
}

/* 0 once the grid is gone, or if the variable is of another block. */
static int64_t best_value(const gf_shrinker *s, int variable) {
    const gf_layout *layout = &s->domain->layout;
    gf_instance instance;
    bool is_own =
        gf_best_instance(&instance, s) && !layout->variables[variable].words &&
        layout->sections[layout->variables[variable].section].parent == instance.section->parent;
    return is_own ? *gf_value_in(instance.block, layout, variable) : 0;
}

static bool lower_by(gf_shrinker *s, int variable, int64_t count) {
    int64_t least = gf_max(0, s->domain->limits[variable].min);
    bool shrunk = false;
    for (int64_t first = best_value(s, variable) - count;
         first >= 0 && best_value(s, variable) - count >= least; first -= count)
        shrunk |= offer_lowered(s, (lowering){variable, first, count, true}) ||
                  offer_lowered(s, (lowering){variable, first, count, false});
    return shrunk;
}

bool gf_lower_sides(gf_shrinker *s) {
    const gf_layout *layout = &s->domain->layout;
    const gf_grid_rules *grid = &layout->grids[layout->sections[s->section].grid];
    gf_names names = layout->terms[grid->rows_are].names | layout->terms[grid->columns_are].names;
    bool shrunk = false;
    for (int64_t count = GF_MAX_SIDE / 2; count > 0; count /= 2)
        for (gf_names rest = names; rest; rest &= rest - 1)
            if (best_value(s, __builtin_ctzll(rest)) <= GF_MAX_SIDE)
                shrunk |= lower_by(s, __builtin_ctzll(rest), count);
    return shrunk;
}
