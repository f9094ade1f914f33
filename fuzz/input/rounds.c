#include "input/rounds.h"

#include "input/shrink.h"
#include "input/values.h"

enum { SHORT_LIST = 64 };

static void follow_length(const gf_instance *instance) {
    const gf_layout *layout = &instance->domain->layout;
    if (!instance->section->until)
        gf_set_size(instance->block, layout, instance->section,
                    gf_variable_of(layout, instance->section->count),
                    (int64_t)instance->part->part_count);
}

void gf_keep_rounds(const gf_instance *instance, size_t count) {
    gf_case_set_parts(instance->part, count);
    follow_length(instance);
}

/* Copies a short run of a list's rounds, or now and then a long one. Returns where it ends. */
static size_t copy_run(gf_case *run, const gf_case *list, gf_rng *rng) {
    size_t first = (size_t)gf_below(rng, (int)list->part_count + 1);
    size_t reach = gf_one_in(rng, 4) ? list->part_count : 3;
    size_t count = gf_shorter(list->part_count - first, 1 + (size_t)gf_below(rng, (int)reach + 1));
    gf_case_set_parts(run, count);
    for (size_t i = 0; i < count; i++)
        gf_case_copy(&run->parts[i], &list->parts[first + i]);
    return first + count;
}

static void insert_run(gf_case *list, size_t at, const gf_case *run) {
    size_t before = list->part_count;
    size_t count = run->part_count;
    if (count == 0)
        return;
    gf_case_set_parts(list, before + count);
    memmove(list->parts + at + count, list->parts + at, (before - at) * sizeof *list->parts);
    memset(list->parts + at, 0, count * sizeof *list->parts);
    for (size_t i = 0; i < count; i++)
        gf_case_copy(&list->parts[at + i], &run->parts[i]);
}

void gf_cross_rounds(const gf_instance *instance, const gf_case *other, gf_rng *rng) {
    GF_AUTO(gf_case) run = {0};
    copy_run(&run, other, rng);
    insert_run(instance->part, (size_t)gf_below(rng, (int)instance->part->part_count + 1), &run);
    follow_length(instance);
}

static void repeat_run(gf_case *list, gf_rng *rng) {
    GF_AUTO(gf_case) run = {0};
    size_t end = copy_run(&run, list, rng);
    for (int times = gf_between(rng, 1, run.part_count < 5 ? 16 : 2); times > 0; times--)
        insert_run(list, end, &run);
}

static void swap_rounds(gf_case *list, size_t a, size_t b) {
    gf_case kept = list->parts[a];
    list->parts[a] = list->parts[b];
    list->parts[b] = kept;
}

/* Follows a run with its reverse. A move from one place to another also goes the other way. */
static void undo_run(const gf_instance *instance, gf_rng *rng) {
    GF_AUTO(gf_case) run = {0};
    size_t end = copy_run(&run, instance->part, rng);
    int width = instance->domain->layout.sections[instance->section->first].variable_count;
    int half = width % 2 == 0 && gf_one_in(rng, 2) ? width / 2 : 0;
    for (size_t i = 0; i < run.part_count / 2; i++)
        swap_rounds(&run, i, run.part_count - 1 - i);
    for (gf_case *round = run.parts; round && round < run.parts + run.part_count; round++) {
        for (int i = 0; i < half; i++) {
            int64_t kept = round->header[i];
            round->header[i] = round->header[half + i];
            round->header[half + i] = kept;
        }
    }
    insert_run(instance->part, end, &run);
}

bool gf_reads_as_the_end(const gf_domain *domain, const gf_section *repeat, const gf_case *round) {
    GF_AUTO(gf_text) line = {0};
    gf_instance first = gf_instance_of(domain, repeat->first, round);
    first.section->kind->write(&line, &first);
    gf_text_truncate(&line, line.size - 1);
    return strcmp(line.data, repeat->until) == 0;
}

void gf_mutate_rounds(const gf_instance *instance, gf_rng *rng) {
    gf_case *list = instance->part;
    int count = (int)list->part_count;
    int roll = gf_below(rng, 9);
    int a = gf_below(rng, (int)gf_max(1, count));
    int b = gf_below(rng, (int)gf_max(1, count));
    if (count == 0 || roll == 0)
        gf_case_set_parts(list, list->part_count + 1);
    else if (roll == 1)
        swap_rounds(list, (size_t)a, (size_t)b);
    else if (roll < 4)
        gf_case_remove_parts(list, (size_t)gf_min(a, b), roll == 2 ? 1 : (size_t)abs(a - b));
    else if (roll == 4)
        repeat_run(list, rng);
    else if (roll == 5)
        undo_run(instance, rng);
    else
        gf_cross_rounds(instance, list, rng);
    follow_length(instance);
}

/* The rounds go over and over from `first` on. Small values let more of them take effect. */
static void make_periodic(const gf_instance *instance, gf_rng *rng, size_t first, size_t end) {
    const gf_section *line = &instance->domain->layout.sections[instance->section->first];
    gf_case *rounds = instance->part->parts;
    size_t period = gf_one_in(rng, 3) ? 1 : (size_t)gf_between(rng, 2, 6);
    bool is_small = gf_one_in(rng, 2);
    for (size_t i = first; i < end; i++) {
        if (i >= first + period)
            gf_case_copy(&rounds[i], &rounds[i - period]);
        for (int k = 0; is_small && i < first + period && k < line->variable_count; k++)
            if (!instance->domain->layout.variables[line->first_variable + k].words)
                rounds[i].header[k] =
                    gf_draw_value_of(rng, instance->domain, line->first_variable + k, 0) / 2;
    }
}

/* One value of the round at `end` is in none before it. */
static void withhold(const gf_instance *instance, gf_rng *rng, size_t first, size_t end) {
    const gf_section *line = &instance->domain->layout.sections[instance->section->first];
    gf_case *rounds = instance->part->parts;
    int k = gf_below(rng, line->variable_count);
    for (size_t i = first; line->variable_count > 0 && i < end; i++)
        for (int tries = 0; tries < 8 && rounds[i].header[k] == rounds[end].header[k]; tries++)
            rounds[i].header[k] =
                gf_draw_value_of(rng, instance->domain, line->first_variable + k, GF_FULL_SCALE);
}

void gf_coincide_rounds(const gf_instance *instance, gf_rng *rng) {
    gf_case *list = instance->part;
    const gf_term *most = &instance->domain->layout.terms[instance->section->count];
    size_t count = list->part_count;
    if (count == 0)
        return;
    size_t wanted = (size_t)gf_between(rng, 1, (int)gf_clamp(most->max, 1, 2 * SHORT_LIST));
    if (gf_case_size(list) < SHORT_LIST * (int64_t)count)
        gf_case_set_parts(list, wanted);
    for (size_t i = count; i < list->part_count; i++)
        gf_case_copy(&list->parts[i], &list->parts[gf_below(rng, (int)count)]);
    size_t last = list->part_count - 1;
    size_t end = last - gf_shorter(last, (size_t)gf_below(rng, 2));
    size_t first = gf_one_in(rng, 2) ? 0 : end - gf_shorter(end, (size_t)gf_between(rng, 4, 20));
    if (gf_one_in(rng, 3))
        withhold(instance, rng, first, end);
    else
        make_periodic(instance, rng, first, end + 1);
    follow_length(instance);
}

/* Other lists of the same count lose the same rounds. */
static void remove_rounds(const gf_instance *instance, size_t first, size_t count) {
    const gf_layout *layout = &instance->domain->layout;
    size_t length = instance->part->part_count;
    int variable = gf_variable_of(layout, instance->section->count);
    for (int id = layout->sections[instance->section->parent].first; id;
         id = layout->sections[id].next) {
        gf_instance other = gf_instance_of(instance->domain, id, instance->block);
        if (other.section->kind == &gf_repeat_kind && other.part->part_count == length &&
            (other.section == instance->section ||
             (variable != GF_NONE && gf_variable_of(layout, other.section->count) == variable)))
            gf_case_remove_parts(other.part, first, count);
    }
    follow_length(instance);
}

static size_t best_length(const gf_shrinker *s) {
    gf_instance instance;
    return gf_best_instance(&instance, s) ? instance.part->part_count : 0;
}

static bool offer_without(gf_shrinker *s, size_t first, size_t count) {
    gf_instance instance;
    if (!gf_draft_instance(&instance, s) || first + count > instance.part->part_count)
        return false;
    remove_rounds(&instance, first, count);
    return gf_offer(s, &s->draft);
}

/* Runs of every halving length; and short ones at every place, as moves often undo each other. */
bool gf_drop_rounds(gf_shrinker *s) {
    bool shrunk = false;
    for (size_t run = best_length(s); run > 0; run = run > 4 ? (run + 1) / 2 : run - 1) {
        size_t stride = run > 4 || best_length(s) > SHORT_LIST ? run : 1;
        for (size_t end = best_length(s); end >= run && !s->out_of_time; end -= stride)
            shrunk |= offer_without(s, end - run, run);
    }
    return shrunk;
}

static bool offer_without_two(gf_shrinker *s, size_t earlier, size_t later, bool keeps_turns) {
    gf_instance instance;
    if (s->out_of_time || !gf_draft_instance(&instance, s))
        return false;
    /* The first player's moves between the two come up by one of that player's turns. */
    for (size_t i = earlier; keeps_turns && i + 2 < later; i += 2)
        swap_rounds(instance.part, i, i + 2);
    remove_rounds(&instance, later, 1);
    remove_rounds(&instance, keeps_turns ? later - 1 : earlier, 1);
    return gf_offer(s, &s->draft);
}

/* Where players take turns, dropping a move gives the later ones to the other side. So one move of
 * each is dropped too, with every other move staying its player's. */
bool gf_drop_pairs_of_moves(gf_shrinker *s) {
    size_t length = s->section == s->domain->layout.moves ? best_length(s) : 0;
    for (size_t later = 2; later < length; later++)
        for (size_t gap = 2; gap <= gf_shorter(later, SHORT_LIST); gap++)
            if (offer_without_two(s, later - gap, later, false) ||
                (gap % 2 == 1 && offer_without_two(s, later - gap, later, true)))
                return true;
    return false;
}
