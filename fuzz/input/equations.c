#include "input/equations.h"

#include <stdlib.h>

static const gf_term *unmet_equation(gf_walk *walk, gf_expression expression) {
    const gf_term *term = &walk->layout->terms[expression];
    int64_t holds = 0;
    if (!gf_evaluate(&holds, &walk->known, expression) || holds)
        return NULL;
    if (term->op != GF_OP_AND && term->op != GF_OP_OR)
        return term->op == GF_OP_EQUAL ? term : NULL;
    const gf_term *in_first = term->op == GF_OP_AND ? unmet_equation(walk, term->left) : NULL;
    return in_first ? in_first : unmet_equation(walk, term->right);
}

/* Its left side less its right. False where that has no value, which is no fault of the
 * description's, since no case may come to have these values. */
static bool find_gap(int64_t *gap, gf_walk *walk, const gf_term *equation) {
    const char *fault = walk->known.fault;
    const char *fault_key = walk->known.fault_key;
    int64_t left = 0;
    int64_t right = 0;
    bool ok = gf_evaluate(&left, &walk->known, equation->left) &&
              gf_evaluate(&right, &walk->known, equation->right) &&
              !__builtin_sub_overflow(left, right, gap) && *gap != INT64_MIN;
    walk->known.fault = fault;
    walk->known.fault_key = fault_key;
    return ok;
}

/* By bisection, as if the gap only rose or fell with the variable. Returns whether it is closed. */
static bool narrow_gap(gf_walk *walk, const gf_term *equation, int variable) {
    int64_t *value = walk->known.values[variable];
    int64_t before = *value;
    int64_t at_least = 0;
    int64_t gap = 0;
    gf_choices choices;
    if (!gf_choices_of(&choices, walk, variable))
        return false;
    *value = choices.min;
    if (!find_gap(&at_least, walk, equation)) {
        *value = before;
        return false;
    }
    uint64_t low = 0; /* the last choice that is known not to overshoot */
    int64_t at_low = at_least;
    for (uint64_t high = gf_last_choice(&choices); at_low != 0 && low < high;) {
        uint64_t middle = high - (high - low) / 2;
        *value = gf_choice_at(&choices, middle);
        if (find_gap(&gap, walk, equation) && (gap == 0 || (gap > 0) == (at_least > 0))) {
            low = middle;
            at_low = gap;
        } else {
            high = middle - 1;
        }
    }
    *value = gf_choice_at(&choices, llabs(at_low) < llabs(at_least) ? low : 0);
    if (at_low == at_least && at_low != 0 && low > 0) /* it has no say */
        *value = before;
    return at_low == 0;
}

/* A generator starts anywhere in the last line, so that no one value always takes up the slack. */
static int next_variable(gf_walk *walk, gf_names names) {
    const gf_variable *variables = walk->layout->variables;
    int last = 63 - __builtin_clzll(names);
    int other = walk->rng ? last - gf_below(walk->rng, variables[last].place_in_line + 1) : last;
    return names & gf_name_bit(other) ? other : last;
}

bool gf_solve_equation(gf_walk *walk, gf_expression expression, gf_names names) {
    const gf_term *equation = expression ? unmet_equation(walk, expression) : NULL;
    for (gf_names rest = equation ? names & equation->names : 0; rest;) {
        int variable = next_variable(walk, rest);
        rest &= ~gf_name_bit(variable);
        if (!walk->layout->variables[variable].words && narrow_gap(walk, equation, variable))
            return true;
    }
    return false;
}

static bool holds_at(gf_walk *walk, const gf_term *inequality, int variable, int64_t value,
                     int64_t *gap) {
    int64_t holds = 0;
    *walk->known.values[variable] = value;
    *gap = INT64_MAX;
    return find_gap(gap, walk, inequality) && !gf_apply(&holds, inequality->op, *gap, 0) && holds;
}

/* If neither end of its choices will do, it is left at the better one, for the next to go on. */
static bool move_within(gf_walk *walk, const gf_term *inequality, int variable) {
    gf_choices choices;
    int64_t gaps[2];
    if (!gf_choices_of(&choices, walk, variable))
        return false;
    uint64_t fails = ((uint64_t)gf_nearest_choice(&choices, *walk->known.values[variable]) -
                      (uint64_t)choices.min) /
                     (uint64_t)choices.step;
    uint64_t end =
        holds_at(walk, inequality, variable, choices.min, &gaps[0]) ? 0 : gf_last_choice(&choices);
    if (end > 0 && !holds_at(walk, inequality, variable, choices.max, &gaps[1])) {
        *walk->known.values[variable] = llabs(gaps[1]) < llabs(gaps[0]) ? choices.max : choices.min;
        return false;
    }
    uint64_t edge = end;
    for (uint64_t middle;
         (middle = edge < fails ? edge + (fails - edge) / 2 : edge - (edge - fails) / 2) != edge;)
        *(holds_at(walk, inequality, variable, gf_choice_at(&choices, middle), gaps) ? &edge
                                                                                     : &fails) =
            middle;
    uint64_t slack = gf_one_in(walk->rng, 3)
                         ? 0
                         : gf_random(walk->rng) % ((end > edge ? end - edge : edge - end) + 1);
    return holds_at(walk, inequality, variable,
                    gf_choice_at(&choices, end > edge ? edge + slack : edge - slack), gaps);
}

bool gf_solve_inequality(gf_walk *walk, gf_expression expression, gf_names names) {
    const gf_term *term = &walk->layout->terms[expression];
    for (gf_names rest = walk->rng && term->op >= GF_OP_LESS ? names : 0; rest;) {
        int variable = next_variable(walk, rest);
        rest &= ~gf_name_bit(variable);
        if (!walk->layout->variables[variable].words && move_within(walk, term, variable))
            return true;
    }
    return false;
}
