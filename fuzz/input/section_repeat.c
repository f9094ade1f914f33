/* A list of rounds, each a block of sections. */
#include "input/grid.h"
#include "input/rounds.h"
#include "input/scanner.h"
#include "input/shorter_games.h"
#include "input/situations.h"
#include "input/values.h"

#include <ctype.h>

enum { FAILURES_IN_A_ROW = 4, MOST_PAINTED = 1 << 16 };

static const gf_layout *layout_of(const gf_instance *instance) {
    return &instance->domain->layout;
}

/* An empty line, which is a list of no rounds, leaves no space. */
static void join_lines(gf_text *text, size_t start) {
    size_t size = start;
    for (size_t i = start; i < text->size; i++) {
        if (text->data[i] != '\n')
            text->data[size++] = text->data[i];
        else if (size > start && text->data[size - 1] != ' ')
            text->data[size++] = ' ';
    }
    gf_text_truncate(text, size - (size > start));
    gf_text_puts(text, "\n");
}

static void write_repeat(gf_text *text, const gf_instance *instance) {
    size_t start = text->size;
    for (size_t i = 0; i < instance->part->part_count; i++)
        gf_write_block(text, instance->domain, gf_id_of(instance), &instance->part->parts[i]);
    if (instance->section->is_inline && text->size > start)
        join_lines(text, start);
    if (instance->section->until)
        gf_text_printf(text, "%s\n", instance->section->until);
    else if (instance->section->is_inline && text->size == start)
        gf_text_puts(text, "\n");
}

static int64_t longest_text(const gf_domain *domain, const gf_section *repeat) {
    return gf_min(repeat->most_instances, gf_max(1, domain->max_cells)) *
           (1 + (repeat->until ? (int64_t)strlen(repeat->until) : 0));
}

/* How many rounds it may have. */
static bool begin(gf_side *count, gf_walk *walk, const gf_instance *instance) {
    int64_t most = 0;
    walk->lists[gf_id_of(instance)]++;
    for (int i = 0; i < walk->layout->sum_count; i++)
        if (walk->layout->summed_repeats[i] == gf_id_of(instance))
            walk->known.sums[i] = 0;
    if (!gf_evaluate(&most, &walk->known, instance->section->count))
        return false;
    int64_t least = most;
    if (!gf_evaluate(&least, &walk->known, instance->section->least) || least < 0 || least > most ||
        least > GF_MAX_ROUNDS - walk->rounds || least > walk->domain->max_cells - walk->size)
        return false;
    *count = (gf_side){GF_NONE, (int)least, (int)gf_min(most, GF_MAX_ROUNDS - walk->rounds)};
    return true;
}

static bool walk_round(gf_walk *walk, const gf_instance *instance, size_t index,
                       gf_walk_mode mode) {
    if (index == instance->part->part_count)
        gf_case_set_parts(instance->part, index + 1);
    gf_case *round = &instance->part->parts[index];
    int64_t size = walk->size;
    size_t tuples = walk->tuples.count;
    if (instance->section->is_plain && mode <= GF_GENERATE)
        gf_walk_plain_line(walk, instance->section->first, round, mode);
    else if (!gf_walk_block(walk, gf_id_of(instance), round, mode))
        return false;
    if (walk->size >= walk->domain->max_cells || walk->rounds >= GF_MAX_ROUNDS ||
        (instance->section->until &&
         gf_reads_as_the_end(instance->domain, instance->section, round))) {
        gf_unmet(walk, instance->section->key);
        gf_tuples_keep_first(&walk->tuples, tuples);
        walk->size = size;
        return false;
    }
    walk->size++;
    walk->rounds++;
    return true;
}

static int compare_rounds(const void *a, const void *b, void *context) {
    const gf_instance *instance = context;
    int64_t first = *gf_value_in(a, layout_of(instance), instance->section->increasing);
    int64_t second = *gf_value_in(b, layout_of(instance), instance->section->increasing);
    return (first > second) - (first < second);
}

/* Readies a round, or returns false to end the list there. */
typedef bool round_starter(gf_walk *walk, const gf_instance *instance, size_t round, void *context);

/* A round that cannot be made legal is dropped. If too few are left, the count follows them. */
static gf_fitting walk_rounds(gf_walk *walk, const gf_instance *instance, gf_side count,
                              gf_walk_mode mode, round_starter *start, void *context) {
    gf_case *list = instance->part;
    size_t done = 0;
    if (mode == GF_GENERATE)
        gf_case_set_parts(list, (size_t)count.max);
    for (int failures = 0; done < (size_t)count.max && failures < FAILURES_IN_A_ROW &&
                           start(walk, instance, done, context);) {
        bool fits = walk_round(walk, instance, done, mode);
        failures = fits ? 0 : failures + 1;
        done += fits;
        if (!fits && mode != GF_GENERATE)
            gf_case_remove_parts(list, done, 1);
    }
    gf_case_set_parts(list, done);
    if (instance->section->increasing != GF_NONE && done > 1)
        qsort_r(list->parts, done, sizeof *list->parts, compare_rounds, (void *)instance);
    if (done >= (size_t)count.min)
        return GF_FITS;
    int variable =
        instance->section->until ? GF_NONE : gf_variable_of(walk->layout, instance->section->count);
    return gf_set_size(instance->block, walk->layout, instance->section, variable, (int64_t)done)
               ? GF_FIT_AGAIN
               : GF_DOES_NOT_FIT;
}

static bool is_there_or_due(gf_walk *walk, const gf_instance *instance, size_t round, void *count) {
    (void)walk;
    return round < instance->part->part_count || round < (size_t)((gf_side *)count)->min;
}

static gf_fitting fit(gf_walk *walk, const gf_instance *instance) {
    gf_side count;
    return begin(&count, walk, instance)
               ? walk_rounds(walk, instance, count, GF_FIT, is_there_or_due, &count)
               : gf_unmet(walk, instance->section->key);
}

typedef struct {
    gf_names own;
    int row; /* the variable of a place that goes along `pattern`, or GF_NONE */
    gf_choices choices[2];
    gf_case pattern;
    size_t at;
} plan;

static bool is_own(const gf_instance *instance, int variable) {
    const gf_layout *layout = layout_of(instance);
    return layout->sections[layout->variables[variable].section].parent == gf_id_of(instance);
}

/* Lays the list's first place out as walls would be in a grid. */
static void paint_places(plan *p, gf_walk *walk, const gf_instance *instance) {
    const gf_variable *variables = walk->layout->variables;
    int row = 0;
    while (row + 1 < walk->layout->variable_count &&
           !(is_own(instance, row) && is_own(instance, row + 1) && variables[row].axis &&
             variables[row + 1].axis))
        row++;
    if (row + 1 >= walk->layout->variable_count)
        return;
    for (int i = 0; i < 2; i++)
        if (!gf_choices_of(&p->choices[i], walk, row + i) ||
            gf_last_choice(&p->choices[i]) >= MOST_PAINTED)
            return;
    int sides[] = {(int)gf_last_choice(&p->choices[0]) + 1,
                   (int)gf_last_choice(&p->choices[1]) + 1};
    if ((int64_t)sides[0] * sides[1] > MOST_PAINTED)
        return;
    gf_case_reset(&p->pattern, sides[0], sides[1]);
    gf_paint_values(&p->pattern, walk->rng, 2);
    p->row = row;
    p->at = (size_t)gf_below(walk->rng, sides[0] * sides[1]);
}

static bool start_drawn_round(gf_walk *walk, const gf_instance *instance, size_t round,
                              void *context) {
    plan *p = context;
    (void)instance;
    for (gf_names rest = p->own; rest; rest &= rest - 1)
        walk->series[__builtin_ctzll(rest)].round = (int64_t)round;
    if (p->row == GF_NONE)
        return true;
    size_t area = gf_area(&p->pattern);
    gf_cell ink = p->pattern.cells[p->at];
    size_t place[] = {p->at / (size_t)p->pattern.columns, p->at % (size_t)p->pattern.columns};
    for (int i = 0; i < 2; i++)
        walk->series[p->row + i] = (gf_series){.style = GF_STYLE_GIVEN,
                                               .earlier = {gf_choice_at(&p->choices[i], place[i])}};
    do
        p->at = (p->at + 1) % area;
    while (p->pattern.cells[p->at] != ink);
    return true;
}

static gf_fitting draw_uniformly(gf_walk *walk, const gf_instance *instance, int count) {
    const gf_section *line = &walk->layout->sections[instance->section->first];
    const gf_range *ranges = &walk->domain->limits[line->first_variable];
    gf_case_set_parts(instance->part, (size_t)count);
    for (int round = 0; round < count; round++) {
        for (int i = 0; i < line->variable_count; i++) {
            uint64_t choices = (uint64_t)(ranges[i].max - ranges[i].min) + 1;
            instance->part->parts[round].header[i] =
                ranges[i].min + (int64_t)(gf_random(walk->rng) % choices);
        }
    }
    walk->size += count;
    walk->rounds += count;
    return GF_FITS;
}

static gf_fitting generate(gf_walk *walk, const gf_instance *instance) {
    gf_side count;
    gf_rng *rng = walk->rng;
    if (!begin(&count, walk, instance))
        return gf_unmet(walk, instance->section->key);
    if (count.min < count.max && !walk->at_limits)
        count.max = walk->all_long || (walk->long_sizes > 0 && gf_one_in(rng, 4))
                        ? gf_long_side(rng, &count)
                        : gf_short_side(rng, &count, walk->scale);
    gf_style shared = (gf_style)gf_below(rng, GF_STYLE_GIVEN);
    bool is_shared = gf_one_in(rng, 3);
    plan p = {.row = GF_NONE};
    /* A move filter replaces most moves anyway, so most games are not worth a plan. */
    if (gf_id_of(instance) == walk->layout->moves && instance->section->is_plain &&
        !gf_one_in(rng, 3))
        return draw_uniformly(walk, instance, count.max);
    for (int id = 0; id < walk->layout->variable_count; id++) {
        p.own |= is_own(instance, id) ? gf_name_bit(id) : 0;
        if (!is_own(instance, id) || (walk->keeps_styles && walk->series[id].drawn > 0 &&
                                      walk->series[id].style != GF_STYLE_GIVEN))
            continue;
        int style = gf_below(rng, gf_one_in(rng, 2) ? GF_STYLE_GIVEN : GF_STYLE_ALIKE);
        walk->series[id] = (gf_series){is_shared ? shared : (gf_style)style, .rounds = count.max};
    }
    if (count.max > 1 && gf_one_in(rng, 3))
        paint_places(&p, walk, instance);
    gf_fitting fitting = walk_rounds(walk, instance, count, GF_GENERATE, start_drawn_round, &p);
    if (p.pattern.cells)
        gf_case_free(&p.pattern);
    return fitting;
}

static bool decode_the_end(gf_walk *walk, const char *until) {
    const char *at = walk->at;
    size_t size = strlen(until);
    while (at < walk->end && isspace((unsigned char)*at))
        at++;
    if ((size_t)(walk->end - at) <= size) {
        walk->at = walk->end;
        return true;
    }
    if (memcmp(at, until, size) != 0 || at[size] != '\n')
        return false;
    walk->at = at + size;
    return true;
}

typedef struct {
    int least;
    bool has_ended;
} decoding;

static bool start_decoded_round(gf_walk *walk, const gf_instance *instance, size_t round,
                                void *context) {
    decoding *d = context;
    d->has_ended = round >= (size_t)d->least && decode_the_end(walk, instance->section->until);
    return !d->has_ended;
}

static gf_fitting decode(gf_walk *walk, const gf_instance *instance) {
    gf_side count;
    if (!begin(&count, walk, instance))
        return gf_unmet(walk, instance->section->key);
    decoding d = {count.min, false};
    gf_fitting fitting = walk_rounds(walk, instance, count, GF_DECODE, start_decoded_round, &d);
    if (instance->section->until && !d.has_ended)
        decode_the_end(walk, instance->section->until);
    return fitting;
}

/* Takes the line if it is the one that ends the list. */
static bool read_the_end(gf_stream *stream, const char *until) {
    const char *line = stream->at;
    for (size_t size = 0; *until; until += size + (until[size] == ' ')) {
        size = strcspn(until, " ");
        if (gf_token_size(stream, stream->at) != size || memcmp(stream->at, until, size) != 0)
            break;
        gf_scan_past(stream, size);
    }
    bool is_the_end = !*until && !*stream->at;
    stream->at = is_the_end ? "" : line;
    return is_the_end;
}

static bool increases(const gf_instance *instance, size_t round) {
    const gf_case *rounds = instance->part->parts;
    return instance->section->increasing == GF_NONE || round == 0 ||
           compare_rounds(&rounds[round - 1], &rounds[round], (void *)instance) < 0;
}

static gf_fitting enumerate(gf_walk *walk, const gf_instance *instance) {
    gf_odometer *odometer = walk->odometer;
    gf_side count;
    if (!begin(&count, walk, instance) || !gf_has_room_for(odometer, count.min))
        return GF_DOES_NOT_FIT;
    int64_t most = gf_min(count.max, odometer->room - odometer->size);
    gf_has_room_for(odometer, gf_min(count.max, most + 1));
    size_t length = (size_t)count.min + gf_next_digit(odometer, (uint64_t)(most - count.min));
    odometer->size += (int64_t)length;
    gf_case_set_parts(instance->part, length);
    for (size_t round = 0; round < length; round++)
        if (!walk_round(walk, instance, round, GF_ENUMERATE) || !increases(instance, round))
            return GF_DOES_NOT_FIT;
    return GF_FITS;
}

static bool read_round(gf_walk *walk, const gf_instance *instance, size_t round) {
    int increasing = instance->section->increasing;
    if (!walk_round(walk, instance, round, GF_PARSE))
        return false;
    gf_note_line_end(walk->stream);
    return increases(instance, round) ||
           gf_refuse(walk->stream, gf_string(&walk->stream->lines->line),
                     "%s must increase from round to round",
                     walk->layout->variables[increasing].range.name);
}

static bool read_rounds(gf_walk *walk, const gf_instance *instance, gf_side count) {
    gf_stream *stream = walk->stream;
    const char *until = instance->section->until;
    for (int round = 0; until || round < count.max; round++) {
        if (until && !gf_scan_to_content(stream))
            return false;
        if (until && !*stream->at)
            return gf_refuse(stream, NULL, "the input ends before the line '%s'", until);
        if (until && read_the_end(stream, until))
            return round >= count.min ||
                   gf_refuse(stream, gf_string(&stream->lines->line),
                             "the list ends after %d rounds, but needs %d", round, count.min);
        if (round == count.max)
            return gf_refuse(stream, stream->at, "expected '%s' after at most %d rounds", until,
                             round);
        if (!read_round(walk, instance, (size_t)round))
            return false;
    }
    return true;
}

static gf_fitting read_repeat(gf_walk *walk, const gf_instance *instance) {
    gf_stream *stream = walk->stream;
    gf_side count;
    if (!begin(&count, walk, instance))
        return gf_unmet(walk, instance->section->key);
    walk->inline_depth += instance->section->is_inline;
    bool ok = read_rounds(walk, instance, count);
    walk->inline_depth -= instance->section->is_inline;
    if (ok && instance->section->is_inline && count.max > 0 && walk->inline_depth == 0 &&
        *stream->at)
        ok = gf_refuse(stream, stream->at, "more follows the line's %d round%s", count.max,
                       gf_plural((uint64_t)count.max));
    return ok ? GF_FITS : GF_DOES_NOT_FIT;
}

static void observe(gf_observer *observer, const gf_instance *instance) {
    const gf_layout *layout = layout_of(instance);
    const gf_term *most = &layout->terms[instance->section->count];
    const gf_term *least =
        instance->section->least ? &layout->terms[instance->section->least] : most;
    const gf_case *list = instance->part;
    int extent = gf_extent_class((int64_t)list->part_count, gf_max(0, least->min), most->max);
    gf_note(observer, GF_FEATURE_ROUNDS, extent);
    gf_note(observer, GF_FEATURE_LIST, gf_id_of(instance) * GF_EXTENTS + extent);
    for (int id = 0; id < layout->variable_count; id++) {
        for (size_t i = 1; is_own(instance, id) && i < list->part_count; i++) {
            int64_t before = *gf_value_in(&list->parts[i - 1], layout, id);
            int64_t value = *gf_value_in(&list->parts[i], layout, id);
            gf_note(observer, GF_FEATURE_TREND, id * 3 + (value >= before) + (value > before));
        }
    }
}

const gf_section_kind gf_repeat_kind = {.walk = {[GF_FIT] = fit,
                                                 [GF_GENERATE] = generate,
                                                 [GF_DECODE] = decode,
                                                 [GF_PARSE] = read_repeat,
                                                 [GF_ENUMERATE] = enumerate},
                                        .write = write_repeat,
                                        .longest_text = longest_text,
                                        .mutation_weight = 2,
                                        .mutate = gf_mutate_rounds,
                                        .coincide = gf_coincide_rounds,
                                        .cross = gf_cross_rounds,
                                        .shrink = {[GF_SHRINK_CUT] = gf_drop_rounds,
                                                   [GF_SHRINK_GAME] = gf_shorten_game,
                                                   [GF_SHRINK_PAIRS] = gf_drop_pairs_of_moves},
                                        .observe = observe};
