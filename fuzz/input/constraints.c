#include "input/constraints.h"

#include "input/equations.h"

/* Searches stop at this many tries, and so many more for each cell and round. */
enum { LEAST_EFFORT = 100000, EFFORT_BY_SIZE = 200, RANDOM_TRIES = 32, ORDERED_TRIES = 64 };

static uint64_t tuple_of(const gf_walk *walk, int index) {
    const gf_constraint *constraint = &walk->layout->constraints[index];
    uint64_t words[2 + GF_MAX_NAMES];
    size_t count = 0;
    words[count++] = (uint64_t)index;
    words[count++] = walk->lists[constraint->repeat];
    for (gf_names rest = constraint->names; rest; rest &= rest - 1)
        words[count++] = (uint64_t)*walk->known.values[__builtin_ctzll(rest)];
    return gf_hash(words, count * sizeof *words);
}

bool gf_holds(gf_walk *walk, int constraint) {
    gf_expression expression = walk->layout->constraints[constraint].expression;
    int64_t value = 0;
    if (!expression)
        return !gf_tuples_have(&walk->tuples, tuple_of(walk, constraint));
    return gf_evaluate(&value, &walk->known, expression) && value != 0;
}

void gf_take_values(gf_walk *walk, gf_constraint_set met) {
    for (; met; met &= met - 1) {
        const gf_constraint *rule = &walk->layout->constraints[__builtin_ctz(met)];
        if (!rule->expression)
            gf_tuples_add(&walk->tuples, tuple_of(walk, __builtin_ctz(met)));
        if (rule->sum)
            gf_evaluate(&walk->known.sums[walk->layout->terms[rule->sum].number], &walk->known,
                        rule->sum);
    }
}

static bool all_hold(gf_walk *walk, gf_constraint_set set) {
    for (; set; set &= set - 1)
        if (!gf_holds(walk, __builtin_ctz(set)))
            return false;
    return true;
}

/* Gives the variables their combination number `index`, or one that `rng` draws. Returns how many
 * there are, as far as this one shows, or 0 if it leaves a variable no choice. */
static uint64_t assign(gf_walk *walk, gf_names names, uint64_t index, gf_rng *rng) {
    uint64_t combinations = 1;
    for (; names; names &= names - 1) {
        int variable = __builtin_ctzll(names);
        gf_choices choices;
        if (!gf_choices_of(&choices, walk, variable))
            return 0;
        uint64_t count = gf_last_choice(&choices) + 1;
        *walk->known.values[variable] =
            gf_choice_at(&choices, (rng ? gf_random(rng) : index) % count);
        index /= count;
        if (__builtin_mul_overflow(combinations, count, &combinations))
            combinations = UINT64_MAX;
    }
    return combinations;
}

/* A generator draws first. Otherwise the least values come first, which suits the shrinker. A sweep
 * for distinct values goes on where the last one ended, so a full list costs no more than twice. */
static bool search(gf_walk *walk, gf_names names, int constraint, gf_constraint_set wanted) {
    gf_rng own = {(uint64_t)walk->effort};
    uint64_t from_start = 0;
    uint64_t *cursor =
        walk->layout->constraints[constraint].expression ? &from_start : &walk->cursors[constraint];
    int first_drawn = walk->rng ? 0 : ORDERED_TRIES;
    uint64_t combinations = 1;
    for (uint64_t tries = 0; tries < RANDOM_TRIES || tries - RANDOM_TRIES < combinations; tries++) {
        if (++walk->effort > LEAST_EFFORT + EFFORT_BY_SIZE * walk->size)
            return false;
        bool draws = tries >= (uint64_t)first_drawn && tries < (uint64_t)first_drawn + RANDOM_TRIES;
        uint64_t count = draws ? assign(walk, names, 0, walk->rng ? walk->rng : &own)
                               : assign(walk, names, (*cursor)++, NULL);
        combinations = count > combinations ? count : combinations;
        if (count > 0 && all_hold(walk, wanted))
            return true;
    }
    return false;
}

static bool change_values(gf_walk *walk, gf_names names, int constraint, gf_constraint_set wanted) {
    int64_t before[GF_MAX_NAMES];
    for (gf_names rest = names; rest; rest &= rest - 1)
        before[__builtin_ctzll(rest)] = *walk->known.values[__builtin_ctzll(rest)];
    gf_expression expression = walk->layout->constraints[constraint].expression;
    if (((gf_solve_equation(walk, expression, names) ||
          gf_solve_inequality(walk, expression, names)) &&
         all_hold(walk, wanted)) ||
        (names && search(walk, names, constraint, wanted)))
        return true;
    for (gf_names rest = names; rest; rest &= rest - 1)
        *walk->known.values[__builtin_ctzll(rest)] = before[__builtin_ctzll(rest)];
    return false;
}

static bool change_cell(gf_walk *walk, int owner, int constraint) {
    walk->known.last_grid = GF_NONE;
    gf_holds(walk, constraint);
    if (walk->known.last_grid == GF_NONE)
        return false;
    const gf_grid_rules *rules = &walk->layout->grids[walk->known.last_grid];
    if (walk->layout->sections[rules->section].parent != owner)
        return false;
    gf_case *grid = walk->known.grids[walk->known.last_grid];
    size_t index = walk->known.last_cell;
    gf_bits before = gf_cell_at(grid, index);
    gf_bits cell = gf_simplest_cell(&rules->range);
    for (int tries = 0; tries < gf_min(rules->values, ORDERED_TRIES); tries++) {
        gf_set_cell(grid, index, cell);
        if (gf_holds(walk, constraint))
            return true;
        cell = gf_next_cell(&rules->range, cell);
    }
    gf_set_cell(grid, index, before);
    return false;
}

static int pick_own_value(gf_walk *walk, int owner, gf_names names) {
    for (int skips = gf_below(walk->rng, __builtin_popcountll(names)); skips > 0; skips--)
        names &= names - 1;
    const gf_variable *variable = names ? &walk->layout->variables[__builtin_ctzll(names)] : NULL;
    bool is_own = variable && !variable->is_size && !variable->words &&
                  walk->layout->sections[variable->section].parent == owner;
    return is_own ? __builtin_ctzll(names) : GF_NONE;
}

static int64_t pick_named_number(gf_walk *walk, gf_expression expression) {
    const gf_term *term = &walk->layout->terms[expression];
    while (term->left)
        term = &walk->layout
                    ->terms[term->right && !gf_one_in(walk->rng, 3) ? term->right : term->left];
    return term->number;
}

bool gf_try_an_edge(gf_walk *walk, int owner, int constraint, gf_constraint_set met) {
    const gf_constraint *rule = &walk->layout->constraints[constraint];
    gf_constraint_set wanted = met | (gf_constraint_set)1 << constraint;
    gf_choices choices;
    int id = rule->expression && gf_one_in(walk->rng, 8) ? pick_own_value(walk, owner, rule->names)
                                                         : GF_NONE;
    if (id == GF_NONE || !gf_choices_of(&choices, walk, id))
        return false;
    int64_t *value = walk->known.values[id];
    int64_t holds = *value;
    int64_t goal = (int64_t[]){choices.min, choices.max,
                               pick_named_number(walk, rule->expression)}[gf_below(walk->rng, 3)];
    for (*value = gf_nearest_choice(&choices, goal); *value != holds;) {
        *(all_hold(walk, wanted) ? &holds : &goal) = *value;
        *value = gf_nearest_choice(&choices,
                                   holds + (gf_clamp(goal, choices.min, choices.max) - holds) / 2);
        if (*value == goal)
            *value = holds;
    }
    return true;
}

/* A size is changed last, since much else goes with it. */
bool gf_make_hold(gf_walk *walk, int owner, int constraint, gf_constraint_set met) {
    const gf_layout *layout = walk->layout;
    gf_constraint_set wanted = met | (gf_constraint_set)1 << constraint;
    gf_names own = 0;
    gf_names sizes = 0;
    for (gf_names rest = layout->constraints[constraint].names; rest; rest &= rest - 1) {
        const gf_variable *variable = &layout->variables[__builtin_ctzll(rest)];
        if (layout->sections[variable->section].parent == owner)
            *(variable->is_size ? &sizes : &own) |= rest & -rest;
    }
    return change_values(walk, own, constraint, wanted) || change_cell(walk, owner, constraint) ||
           (sizes && change_values(walk, own | sizes, constraint, wanted));
}
