#include "input/moves.h"

#include "input/constraints.h"
#include "input/rounds.h"
#include "input/values.h"

int64_t gf_count_steps(const gf_domain *domain, const gf_case *c) {
    const gf_layout *layout = &domain->layout;
    if (layout->moves)
        return (int64_t)gf_moves_of(layout, c)->part_count;
    return layout->clock == GF_NONE ? 0 : gf_max(0, *gf_clock_of(c, domain));
}

static void set_move_count(gf_case *c, const gf_layout *layout, size_t count) {
    const gf_section *repeat = &layout->sections[layout->moves];
    gf_case_set_parts(gf_moves_of(layout, c), count);
    if (!repeat->until)
        gf_set_size(c, layout, repeat, gf_variable_of(layout, repeat->count), (int64_t)count);
}

void gf_keep_first_steps(gf_case *c, const gf_domain *domain, int64_t steps) {
    if (steps >= gf_count_steps(domain, c))
        return;
    if (domain->layout.moves)
        set_move_count(c, &domain->layout, (size_t)steps);
    else
        *gf_clock_of(c, domain) = steps;
}

void gf_set_moves(gf_case *c, const gf_domain *domain, const int64_t *moves, size_t count) {
    const gf_layout *layout = &domain->layout;
    size_t width = gf_move_width(layout);
    gf_case_set_parts(c, (size_t)layout->sections[0].part_count);
    set_move_count(c, layout, count);
    gf_case *rounds = gf_moves_of(layout, c)->parts;
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < width; k++)
            rounds[i].header[k] = *moves++;
}

bool gf_move_count_matters(const gf_layout *layout) {
    const gf_section *repeat = &layout->sections[layout->moves];
    int count = gf_variable_of(layout, repeat->count);
    if (repeat->until)
        return layout->terms[repeat->least].max > 0;
    if (count == GF_NONE || layout->variables[count].words || layout->variables[count].step ||
        layout->terms[layout->variables[count].least].max > 0)
        return true;
    for (gf_expression id = 1; id < layout->term_count; id++)
        if (id != repeat->count && layout->terms[id].names & gf_name_bit(count))
            return true;
    return false;
}

gf_name gf_step_label(const gf_domain *domain, const gf_case *c, int64_t step) {
    const gf_layout *layout = &domain->layout;
    if (step <= 0)
        return gf_namef("the start");
    if (!layout->moves || step > gf_count_steps(domain, c))
        return gf_namef("%s %lld", layout->moves ? "move" : "tick", (long long)step);
    GF_AUTO(gf_text) move = {0};
    gf_write_block(&move, domain, layout->moves, &gf_moves_of(layout, c)->parts[step - 1]);
    return gf_namef("move %lld (%.*s)", (long long)step, (int)move.size - 1, move.data);
}

void gf_move_space_init(gf_move_space *space, const gf_domain *domain, const gf_case *c) {
    const gf_layout *layout = &domain->layout;
    const gf_section *line = gf_move_line(layout);
    *space = (gf_move_space){.walk = {.domain = domain, .layout = layout, .known.layout = layout},
                             .width = line->variable_count};
    gf_bind_block(&space->walk.known, layout, 0, c);
    uint64_t size = 1;
    for (int i = 0; i < line->variable_count; i++) {
        int id = line->first_variable + i;
        gf_choices *choices = &space->choices[i];
        if (!gf_choices_of(choices, &space->walk, id)) { /* it needs the move's other values */
            *choices = (gf_choices){domain->limits[id].min, domain->limits[id].max, 1};
            space->has_rules = true;
        }
        space->counts[i] = gf_last_choice(choices) + 1;
        space->reciprocals[i] = UINT32_MAX / space->counts[i] + 1;
        size = gf_shorter(size * gf_shorter(space->counts[i], GF_MOST_TRIED_MOVES + 1),
                          GF_MOST_TRIED_MOVES + 1);
    }
    space->has_rules |= layout->sections[layout->moves].until != NULL;
    space->size = size > GF_MOST_TRIED_MOVES ? 0 : (uint32_t)size;
    for (int i = 0; i < layout->constraint_count; i++)
        space->has_rules |= &layout->sections[layout->constraints[i].section] == line;
}

/* A stride that is a larger prime meets every move once. */
void gf_shuffle_moves(gf_move_space *space, gf_rng *rng) {
    static const uint32_t primes[] = {65537, 65539, 65543, 65551, 65557, 65563,  65579,  65581,
                                      65587, 65599, 65609, 65617, 99991, 104729, 131071, 524287};
    space->left = space->size ? space->size : GF_MOST_TRIED_MOVES;
    space->at = (uint32_t)gf_below(rng, (int)space->size);
    space->stride = space->size ? primes[gf_below(rng, GF_COUNT(primes))] % space->size : 0;
}

static bool ends_the_list(const gf_move_space *space, const int64_t *move) {
    const gf_layout *layout = space->walk.layout;
    const gf_section *repeat = &layout->sections[layout->moves];
    if (!repeat->until)
        return false;
    gf_case round = {0};
    memcpy(round.header, move, (size_t)space->width * sizeof *move);
    return gf_reads_as_the_end(space->walk.domain, repeat, &round);
}

bool gf_keeps_the_rules(gf_move_space *space, int64_t *move) {
    gf_walk *walk = &space->walk;
    const gf_section *line = gf_move_line(walk->layout);
    for (int i = 0; i < line->variable_count; i++) {
        gf_choices choices;
        walk->known.values[line->first_variable + i] = &move[i];
        if (!gf_choices_of(&choices, walk, line->first_variable + i) ||
            gf_nearest_choice(&choices, move[i]) != move[i])
            return false;
    }
    for (int i = 0; i < walk->layout->constraint_count; i++)
        if (&walk->layout->sections[walk->layout->constraints[i].section] == line &&
            !gf_holds(walk, i))
            return false;
    return !ends_the_list(space, move);
}

bool gf_is_in_space(gf_move_space *space, int64_t *move) {
    for (int i = 0; i < space->width; i++)
        if (gf_nearest_choice(&space->choices[i], move[i]) != move[i])
            return false;
    return !space->has_rules || gf_keeps_the_rules(space, move);
}

int gf_value_outside_limits(gf_move_space *space, int64_t *move) {
    gf_walk *walk = &space->walk;
    for (int i = 0, id = gf_move_line(walk->layout)->first_variable; i < space->width; i++, id++) {
        gf_choices choices;
        walk->known.values[id] = &move[i];
        if (move[i] > walk->domain->limits[id].max &&
            move[i] <= walk->layout->variables[id].range.max)
            return GF_NONE;
        if (!gf_choices_of(&choices, walk, id) || gf_nearest_choice(&choices, move[i]) != move[i])
            return id;
    }
    return GF_NONE;
}
