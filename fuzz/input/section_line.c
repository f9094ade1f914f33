/* A line of named values. */
#include "input/reals.h"
#include "input/scanner.h"
#include "input/shrink.h"
#include "input/situations.h"
#include "input/values.h"
#include "support/escape.h"

#include <ctype.h>

static const gf_variable *variable_at(const gf_instance *instance, int place) {
    return &instance->domain->layout.variables[instance->section->first_variable + place];
}

static void write_line(gf_text *text, const gf_instance *instance) {
    for (int i = 0; i < instance->section->variable_count; i++) {
        gf_text_value(text, variable_at(instance, i), instance->part->header[i]);
        gf_text_puts(text, i + 1 < instance->section->variable_count ? " " : "\n");
    }
}

static int64_t longest_text(const gf_domain *domain, const gf_section *line) {
    int64_t bytes = 0;
    for (int id = line->first_variable; id < line->first_variable + line->variable_count; id++) {
        const gf_variable *variable = &domain->layout.variables[id];
        const gf_range *range = &domain->limits[id];
        int64_t widest = variable->is_real ? 40 : 2;
        for (int64_t rest = gf_max(llabs(range->min), llabs(range->max)); rest > 9; rest /= 10)
            widest += !variable->is_real;
        for (const char *const *word = variable->words; word && *word; word++)
            widest = gf_max(widest, (int64_t)strlen(*word));
        bytes += widest + 1;
    }
    return bytes * gf_min(line->most_instances, gf_max(1, domain->max_cells));
}

typedef bool value_source(int64_t *value, gf_walk *walk, int variable, const gf_choices *choices);

static gf_fitting walk_line(gf_walk *walk, const gf_instance *instance, value_source *source) {
    int count = instance->section->variable_count;
    for (int i = 0; i < count; i++) {
        int variable = instance->section->first_variable + i;
        int64_t *value = &instance->part->header[i];
        gf_choices choices;
        if (!gf_choices_of(&choices, walk, variable))
            return gf_unmet(walk, walk->layout->terms[variable_at(instance, i)->most].key);
        if (source && !source(value, walk, variable, &choices))
            return GF_DOES_NOT_FIT;
        *value = gf_nearest_choice(&choices, *value);
    }
    memset(instance->part->header + count, 0, (size_t)(GF_MAX_HEADER - count) * sizeof(int64_t));
    return GF_FITS;
}

static gf_fitting fit(gf_walk *walk, const gf_instance *instance) {
    return walk_line(walk, instance, NULL);
}

static bool draw_value(int64_t *value, gf_walk *walk, int variable, const gf_choices *choices) {
    *value = gf_draw_value(walk, variable, choices);
    return true;
}

static gf_fitting generate(gf_walk *walk, const gf_instance *instance) {
    return walk_line(walk, instance, draw_value);
}

/* Whether its block has at least as many cells or rounds as its value says. */
static bool is_a_least_size(const gf_layout *layout, int variable) {
    int owner = layout->sections[layout->variables[variable].section].parent;
    for (int id = layout->sections[owner].first; id && !layout->variables[variable].words;
         id = layout->sections[id].next) {
        const gf_section *section = &layout->sections[id];
        const gf_grid_rules *grid = &layout->grids[section->grid];
        if (section->kind == &gf_grid_kind
                ? grid->rows.header == variable || grid->columns.header == variable
                : section->kind == &gf_repeat_kind && !section->until &&
                      gf_variable_of(layout, section->count) == variable)
            return true;
    }
    return false;
}

static bool enumerate_value(int64_t *value, gf_walk *walk, int variable,
                            const gf_choices *choices) {
    gf_odometer *odometer = walk->odometer;
    gf_choices affordable = *choices;
    if (walk->layout->variables[variable].is_size && is_a_least_size(walk->layout, variable)) {
        if (!gf_has_room_for(odometer, choices->min))
            return false;
        affordable.max = gf_min(choices->max, odometer->room - odometer->size);
        gf_has_room_for(odometer, gf_min(choices->max, affordable.max + 1));
    }
    *value = gf_choice_at(choices, gf_next_digit(odometer, gf_last_choice(&affordable)));
    return true;
}

static gf_fitting enumerate(gf_walk *walk, const gf_instance *instance) {
    return walk_line(walk, instance, enumerate_value);
}

/* The next run of digits, however far on; 0 if there is none. It stops growing at the top. */
static int64_t next_number(const char **at, const char *end) {
    bool negative = false;
    for (; *at < end && !isdigit((unsigned char)**at); ++*at)
        negative = **at == '-';
    int64_t value = 0;
    for (; *at < end && isdigit((unsigned char)**at); ++*at)
        if (__builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, **at - '0', &value))
            value = INT64_MAX;
    return negative ? -value : value;
}

static bool decode_value(int64_t *value, gf_walk *walk, int id, const gf_choices *choices) {
    const gf_variable *variable = &walk->layout->variables[id];
    if (!variable->words && !variable->is_real) {
        *value = next_number(&walk->at, walk->end);
        return true;
    }
    while (walk->at < walk->end && isspace((unsigned char)*walk->at))
        walk->at++;
    const char *token = walk->at;
    while (walk->at < walk->end && !isspace((unsigned char)*walk->at))
        walk->at++;
    size_t size = (size_t)(walk->at - token);
    if (!gf_parse_value(value, variable, token, size))
        *value =
            variable->words ? (int64_t)(gf_hash(token, size) % (gf_last_choice(choices) + 1)) : 0;
    return true;
}

static gf_fitting decode(gf_walk *walk, const gf_instance *instance) {
    return walk_line(walk, instance, decode_value);
}

static const char *owner_of(const gf_variable *variable) {
    return variable->section == 1 ? "the header's " : "";
}

static bool refuse_value(gf_stream *stream, const gf_variable *variable, const gf_choices *choices,
                         size_t size) {
    const char *at = stream->at;
    const char *name = variable->range.name;
    GF_AUTO(gf_text) text = {0};
    int64_t real = 0;
    gf_escape_plain(&text, at, (size_t)gf_quoted(size));
    if (!variable->words &&
        (variable->is_real ? !gf_parse_value(&real, variable, at, size)
                           : strspn(at + (*at == '-'), "0123456789") + (*at == '-') != size))
        return gf_refuse(stream, at, "'%s' is not a %snumber; %s%s is due here", gf_string(&text),
                         variable->is_real ? "" : "whole ", owner_of(variable), name);
    gf_text_printf(&text, "%s, but must be %s", size > GF_LONGEST_QUOTE ? "..." : "",
                   variable->words ? "one of" : "from ");
    for (const char *const *word = variable->words; word && *word; word++)
        gf_text_printf(&text, " %s", *word);
    for (int end = 0; end < 2 && !variable->words; end++) {
        gf_text_puts(&text, end ? " to " : "");
        gf_text_value(&text, variable, end ? choices->max : choices->min);
    }
    if (choices->step > 1)
        gf_text_printf(&text, ", in steps of %lld", (long long)choices->step);
    return gf_refuse(stream, at, "%s is %s", name, text.data);
}

static bool read_value(int64_t *value, gf_walk *walk, int id, const gf_choices *choices) {
    const gf_variable *variable = &walk->layout->variables[id];
    gf_stream *stream = walk->stream;
    if (!gf_scan_to_content(stream))
        return false;
    if (!*stream->at)
        return gf_refuse(stream, NULL, "the input ends before %s%s", owner_of(variable),
                         variable->range.name);
    size_t size = gf_token_size(stream, stream->at);
    if (!gf_parse_value(value, variable, stream->at, size) ||
        gf_nearest_choice(choices, *value) != *value)
        return refuse_value(stream, variable, choices, size);
    gf_scan_past(stream, size);
    return true;
}

static gf_fitting read_line(gf_walk *walk, const gf_instance *instance) {
    gf_fitting fitting = walk_line(walk, instance, read_value);
    const char *at = walk->stream->at;
    int count = instance->section->variable_count;
    if (fitting != GF_FITS || !*at || walk->inline_depth > 0)
        return fitting;
    int size = gf_quoted(gf_token_size(walk->stream, at));
    if (gf_id_of(instance) == 1)
        gf_blame(walk->stream, at, "'%.*s' follows the header, which has only %d number%s", size,
                 at, count, gf_plural((uint64_t)count));
    else
        gf_blame(walk->stream, at, "'%.*s' follows %s, which ends its line", size, at,
                 variable_at(instance, count - 1)->range.name);
    return GF_DOES_NOT_FIT;
}

static void mutate(const gf_instance *instance, gf_rng *rng) {
    int count = instance->section->variable_count;
    for (int i = 0; i < count; i++) {
        const gf_variable *variable = variable_at(instance, i);
        int64_t *value = &instance->part->header[i];
        int roll = gf_below(rng, 8);
        int other = gf_below(rng, count);
        if (roll < 2 && count > 1)
            continue;
        if (roll == 2 && variable->is_real == variable_at(instance, other)->is_real)
            *value = instance->part->header[other];
        else if (roll < 5 && !variable->is_real)
            *value += gf_between(rng, -4, 4);
        else
            *value = gf_draw_value_of(rng, instance->domain, instance->section->first_variable + i,
                                      variable->is_size ? 20 : GF_FULL_SCALE);
    }
}

static bool is_whole(const gf_variable *variable) {
    return !variable->words && !variable->is_real;
}

/* Any whole number of the same block, or 0. */
static uint64_t pick_other(const gf_instance *instance, gf_rng *rng, int own) {
    const gf_layout *layout = &instance->domain->layout;
    for (int tries = 0; tries < 8; tries++) {
        int id = gf_below(rng, layout->variable_count);
        if (id != own && is_whole(&layout->variables[id]) &&
            layout->sections[layout->variables[id].section].parent == instance->section->parent)
            return (uint64_t)*gf_value_in(instance->block, layout, id);
    }
    return 0;
}

/* Values become other ones, or their sums, differences or products, or just miss those. */
static void coincide(const gf_instance *instance, gf_rng *rng) {
    for (int i = 0; i < instance->section->variable_count; i++) {
        int id = instance->section->first_variable + i;
        if (!is_whole(variable_at(instance, i)) || variable_at(instance, i)->is_size ||
            !gf_one_in(rng, 3))
            continue;
        uint64_t a = pick_other(instance, rng, id);
        uint64_t b = pick_other(instance, rng, id);
        const uint64_t made[] = {a, a, a, a + b, a + b, a + b, a - b, a * b};
        uint64_t value = made[gf_below(rng, GF_COUNT(made))];
        value += gf_one_in(rng, 3) ? (uint64_t)gf_between(rng, -1, 1) : 0;
        if ((int64_t)value >= instance->domain->limits[id].min &&
            (int64_t)value <= instance->domain->limits[id].max)
            instance->part->header[i] = (int64_t)value;
    }
}

static void cross(const gf_instance *instance, const gf_case *other, gf_rng *rng) {
    (void)rng;
    memcpy(instance->part->header, other->header, sizeof other->header);
}

typedef struct {
    gf_instance line;
    int64_t from, to;
} replacement;

static void replace(void *context, gf_case *block) {
    const replacement *r = context;
    int64_t *values = gf_part(block, r->line.section)->header;
    for (int i = 0; i < r->line.section->variable_count; i++)
        if (values[i] == r->from && !variable_at(&r->line, i)->words)
            values[i] = r->to;
}

/* With `together`, every value in the case that equals it goes along. */
static bool offer_value(gf_shrinker *s, int place, int64_t value, bool together) {
    const gf_layout *layout = &s->domain->layout;
    gf_instance instance;
    if (!gf_draft_instance(&instance, s))
        return false;
    replacement r = {{.domain = s->domain}, instance.part->header[place], value};
    instance.part->header[place] = value;
    for (int id = 1; together && id < layout->section_count; id++) {
        r.line.section = &layout->sections[id];
        if (r.line.section->kind == &gf_line_kind)
            gf_visit_blocks(layout, 0, &s->draft, id, replace, &r);
    }
    return gf_offer(s, &s->draft);
}

/* 0 once the line is gone. */
static int64_t best_value(const gf_shrinker *s, int place) {
    gf_instance instance;
    return gf_best_instance(&instance, s) ? instance.part->header[place] : 0;
}

/* Zero, one, and then ever more of its decimals. */
static bool lower_real(gf_shrinker *s, int place, bool together) {
    double real = gf_real_of(best_value(s, place));
    if (offer_value(s, place, 0, together) ||
        offer_value(s, place, gf_store_real(real < 0 ? -1 : 1), together))
        return true;
    for (int64_t unit = 1; unit <= 1000000 && real > -1e12 && real < 1e12; unit *= 10) {
        double cut = (double)(int64_t)(real * (double)unit) / (double)unit;
        if (offer_value(s, place, gf_store_real(cut), together))
            return true;
    }
    return false;
}

/* The least values first, then less by each power of two, which keeps the low bits. */
static bool lower_number(gf_shrinker *s, int place, const gf_range *range, bool together) {
    int64_t least = gf_clamp(0, range->min, range->max);
    bool shrunk = false;
    for (int64_t above = 0; above < 12 && above < best_value(s, place) - least; above++)
        shrunk |= offer_value(s, place, least + above, together);
    int64_t value = best_value(s, place);
    for (int64_t step = (int64_t)1 << 62; step > 0; step /= 2) {
        if (step <= llabs(value - least) &&
            offer_value(s, place, value < least ? value + step : value - step, together)) {
            value = best_value(s, place);
            shrunk = true;
        }
    }
    return shrunk;
}

static bool lower_values(gf_shrinker *s, bool together) {
    const gf_section *line = &s->domain->layout.sections[s->section];
    bool shrunk = false;
    for (int i = 0; i < line->variable_count; i++) {
        int id = line->first_variable + i;
        shrunk |= s->domain->layout.variables[id].is_real
                      ? lower_real(s, i, together)
                      : lower_number(s, i, &s->domain->limits[id], together);
    }
    return shrunk;
}

static bool lower_each(gf_shrinker *s) {
    return lower_values(s, false);
}

static bool lower_together(gf_shrinker *s) {
    return lower_values(s, true);
}

static void observe(gf_observer *observer, const gf_instance *instance) {
    for (int i = 0; i < instance->section->variable_count; i++) {
        int id = instance->section->first_variable + i;
        const gf_range *range = &instance->domain->limits[id];
        gf_note(observer, GF_FEATURE_VALUE,
                id * GF_EXTENTS +
                    gf_extent_class(instance->part->header[i], range->min, range->max));
    }
}

const gf_section_kind gf_line_kind = {
    .walk = {[GF_FIT] = fit,
             [GF_GENERATE] = generate,
             [GF_DECODE] = decode,
             [GF_PARSE] = read_line,
             [GF_ENUMERATE] = enumerate},
    .write = write_line,
    .longest_text = longest_text,
    .mutation_weight = 1,
    .mutate = mutate,
    .coincide = coincide,
    .cross = cross,
    .shrink = {[GF_SHRINK_LOWER] = lower_each, [GF_SHRINK_ALIKE] = lower_together},
    .observe = observe};
