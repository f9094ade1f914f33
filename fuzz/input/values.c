#include "input/values.h"

#include "input/picks.h"
#include "input/reals.h"

#include <inttypes.h>
#include <math.h>
#include <strings.h>

enum {
    CHEAP_SPAN = 24,
    AFFORDABLE_SPAN = 256,
    VECTORS_SCALE = 10,
    ODD_REALS_SCALE = 50,
    LONG_GAMES_SCALE = 20
};

void gf_text_value(gf_text *text, const gf_variable *variable, int64_t value) {
    if (variable->words)
        gf_text_puts(text, variable->words[value]);
    else if (variable->is_real)
        gf_text_real(text, gf_real_of(value));
    else
        gf_text_printf(text, "%" PRId64, value);
}

static bool parse_word(int64_t *value, const char *const *words, const char *token, size_t size) {
    for (int any_case = 0; any_case < 2; any_case++)
        for (*value = 0; words[*value]; ++*value)
            if (strlen(words[*value]) == size &&
                (any_case ? strncasecmp : strncmp)(words[*value], token, size) == 0)
                return true;
    return false;
}

bool gf_parse_value(int64_t *value, const gf_variable *variable, const char *token, size_t size) {
    if (variable->words)
        return parse_word(value, variable->words, token, size);
    if (!variable->is_real)
        return gf_parse_integer(value, token, size);
    GF_AUTO(gf_text) copy = {0};
    char *end = NULL;
    gf_text_add(&copy, token, size);
    double real = strtod(gf_string(&copy), &end);
    *value = gf_store_real(real == 0 && variable->range.min == 0 ? 0 : real);
    return size > 0 && end == copy.data + size && isfinite(real);
}

static double share_of(gf_rng *rng) {
    return (double)(gf_random(rng) >> 11) / (double)((uint64_t)1 << 53);
}

static int64_t at_share(const gf_variable *variable, const gf_choices *choices, double share,
                        int decimals) {
    if (!variable->is_real) {
        uint64_t last = gf_last_choice(choices);
        uint64_t place = (uint64_t)(share * ((double)last + 1));
        return gf_choice_at(choices, place < last ? place : last);
    }
    return gf_real_at(choices->min, choices->max, share, decimals);
}

int64_t gf_draw_any_value(gf_rng *rng, const gf_variable *variable, const gf_choices *choices,
                          int scale) {
    if (variable->words || (variable->is_real && (scale < ODD_REALS_SCALE || !gf_one_in(rng, 6)))) {
        double share = share_of(rng);
        return at_share(variable, choices, share, gf_below(rng, 2 + scale / 12));
    }
    if (variable->is_real)
        return gf_pick_odd_real(rng, choices->min, choices->max);
    if (choices->min < 0 && choices->max > 0 && gf_one_in(rng, 3))
        return gf_between(rng, -3, 3);
    if (scale >= 30 && gf_one_in(rng, 12)) { /* a round number, or one beside it */
        int64_t round = 10;
        while (round <= choices->max / 10 && !gf_one_in(rng, 3))
            round *= 10;
        return round + gf_between(rng, -1, 1);
    }
    if (choices->step == 1)
        return gf_pick_number(rng, &(gf_range){"", choices->min, choices->max}, scale);
    gf_range places = {"", 0, (int64_t)gf_last_choice(choices)};
    return gf_choice_at(choices, (uint64_t)gf_pick_number(rng, &places, scale));
}

int64_t gf_draw_value_of(gf_rng *rng, const gf_domain *domain, int variable, int scale) {
    const gf_range *range = &domain->limits[variable];
    return gf_draw_any_value(rng, &domain->layout.variables[variable],
                             &(gf_choices){range->min, range->max, 1}, scale);
}

/* A long game holds all its beginnings, since every step is compared. But where the start is a grid
 * of its own, many starts show more than a few long games. */
static int draw_game_length(gf_walk *walk, const gf_side *side) {
    bool has_start = walk->layout->grid_count > 0;
    if (walk->scale >= LONG_GAMES_SCALE && gf_below(walk->rng, 8) < (has_start ? 1 : 6))
        return gf_long_side(walk->rng, side);
    if (has_start && !gf_one_in(walk->rng, 3))
        return (int)gf_clamp(gf_between(walk->rng, 1, 2), side->min, side->max);
    return gf_short_side(walk->rng, side, walk->scale);
}

/* Vectors run along the rows, and tiles go both ways. */
static int draw_kernels_side(gf_walk *walk, const gf_variable *variable, const gf_side *side) {
    int roll = gf_below(walk->rng, variable->is_width ? 8 : 24);
    if (roll < 4)
        return gf_side_near_vectors(walk->rng, side);
    if (roll == 4)
        return gf_between(walk->rng, side->min,
                          (int)gf_min(side->max, side->min + AFFORDABLE_SPAN));
    return gf_short_side(walk->rng, side, walk->scale);
}

/* With no padding, with rows that start on a vector, or with any. */
static int64_t draw_stride(gf_rng *rng, const gf_choices *choices) {
    int64_t width = (int64_t)1 << gf_between(rng, 2, 6);
    const int64_t strides[] = {
        choices->min, (choices->min + width - 1) / width * width, choices->min + 1,
        gf_choice_at(choices, gf_random(rng) % (gf_last_choice(choices) + 1))};
    return strides[gf_below(rng, GF_COUNT(strides))];
}

static int64_t draw_size(gf_walk *walk, const gf_variable *variable, const gf_choices *choices) {
    gf_side side = {GF_NONE, (int)choices->min, (int)choices->max};
    bool has_room = (walk->size <= walk->domain->max_cells / 2 ||
                     walk->layout->most_size <= walk->domain->max_cells) &&
                    walk->rounds <= GF_MAX_ROUNDS / 2;
    if (has_room && walk->all_long)
        return walk->at_limits ? side.max : gf_long_side(walk->rng, &side);
    if (variable->counts_moves)
        return draw_game_length(walk, &side);
    if (walk->layout->is_typed && walk->scale >= VECTORS_SCALE && side.max - side.min > 4)
        return draw_kernels_side(walk, variable, &side);
    if (side.max - side.min <= CHEAP_SPAN && walk->scale >= 40 && gf_one_in(walk->rng, 3))
        return gf_one_in(walk->rng, 2) ? side.max : gf_between(walk->rng, side.min, side.max);
    if (side.max - side.min > CHEAP_SPAN && walk->long_sizes > 0 &&
        gf_one_in(walk->rng, variable->is_squared ? 5 : 2)) {
        walk->long_sizes--;
        return gf_long_side(walk->rng, &side);
    }
    return gf_short_side(walk->rng, &side, walk->scale);
}

/* An earlier value, or one beside it, where `<` and `<=` part ways. */
static bool meet_another(int64_t *value, gf_walk *walk, int variable, const gf_choices *choices) {
    if (variable == 0 || !gf_one_in(walk->rng, 6))
        return false;
    int other = gf_below(walk->rng, variable);
    const gf_variable *variables = walk->layout->variables;
    if (!walk->known.values[other] || variables[other].words || variables[variable].words ||
        variables[other].is_real != variables[variable].is_real)
        return false;
    *value = *walk->known.values[other];
    if (!variables[variable].is_real && gf_one_in(walk->rng, 3))
        *value += gf_between(walk->rng, -1, 1);
    return *value >= choices->min && *value <= choices->max;
}

static int64_t draw_in_style(gf_walk *walk, int id, const gf_choices *choices) {
    const gf_variable *variable = &walk->layout->variables[id];
    const gf_series *series = &walk->series[id];
    gf_rng *rng = walk->rng;
    double along = ((double)series->round + share_of(rng)) / (double)gf_max(1, series->rounds);
    int64_t value = series->earlier[0];
    if (walk->lean != 0 && walk->leans_loosely)
        return at_share(variable, choices, walk->lean > 0 ? 1 - along / 16 : along / 16, 6);
    if (walk->lean != 0)
        return walk->lean > 0 ? choices->max : choices->min;
    switch (series->style) {
    case GF_STYLE_GIVEN:
        return value;
    case GF_STYLE_UNIFORM:
        return at_share(variable, choices, share_of(rng), 6);
    case GF_STYLE_RISING:
    case GF_STYLE_FALLING:
        return at_share(variable, choices, series->style == GF_STYLE_RISING ? along : 1 - along, 6);
    case GF_STYLE_ENDS:
        if (variable->is_real)
            return gf_draw_any_value(rng, variable, choices, walk->scale);
        return gf_one_in(rng, 2) ? choices->min : choices->max;
    default:
        break;
    }
    if (series->drawn > 0 && series->style == GF_STYLE_ALIKE)
        return value;
    if (series->drawn > 0 && series->style == GF_STYLE_CLUSTERED && !variable->is_real)
        return value + gf_between(rng, -2, 2);
    if (series->drawn > 2 && series->style == GF_STYLE_FEW)
        return series->earlier[gf_one_in(rng, 4) ? gf_below(rng, 3) : 2];
    if (meet_another(&value, walk, id, choices))
        return value;
    if (variable->axis != GF_NO_AXIS && gf_last_choice(choices) < GF_MAX_SIDE)
        return gf_choice_at(choices,
                            (uint64_t)gf_pick_place(rng, (int)gf_last_choice(choices) + 1));
    return gf_draw_any_value(rng, variable, choices, walk->scale);
}

int64_t gf_draw_value(gf_walk *walk, int variable, const gf_choices *choices) {
    const gf_variable *v = &walk->layout->variables[variable];
    if (v->is_size && !v->words && choices->min >= 0 && choices->max <= GF_MAX_ROUNDS)
        return draw_size(walk, v, choices);
    if (v->is_stride && !v->words)
        return draw_stride(walk->rng, choices);
    int64_t *earlier = walk->series[variable].earlier;
    int64_t value = gf_nearest_choice(choices, draw_in_style(walk, variable, choices));
    walk->series[variable].drawn++;
    earlier[2] = earlier[1];
    earlier[1] = earlier[0];
    return *earlier = value;
}

void gf_walk_plain_line(gf_walk *walk, int line, gf_case *round, gf_walk_mode mode) {
    int first = walk->layout->sections[line].first_variable;
    int count = walk->layout->sections[line].variable_count;
    for (int i = 0; i < count; i++) {
        const gf_range *range = &walk->domain->limits[first + i];
        int64_t *value = &round->header[i];
        if (mode == GF_GENERATE)
            *value = gf_draw_value(walk, first + i, &(gf_choices){range->min, range->max, 1});
        *value = gf_clamp(*value, range->min, range->max);
        walk->known.values[first + i] = value;
    }
    for (int i = 0; i < count; i++)
        walk->known.values[first + i] = NULL;
}
