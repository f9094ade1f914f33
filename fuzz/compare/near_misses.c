#include "compare/near_misses.h"

#include "input/codec.h"
#include "input/generate.h"
#include "input/grid.h"
#include "input/numbers.h"
#include "input/shrink.h"
#include "input/values.h"

#include <ctype.h>

enum { MOST_SLOTS = 1024, TRIES_OF_A_SLOT = 6, MOST_KEPT = 256, MUTANTS = 200 };

/* A cell or a value of the draft. */
typedef struct {
    gf_case *cells; /* or NULL */
    size_t index;
    const gf_grid_rules *grid;
    int64_t *value;
    int variable;
    int64_t original;
    bool is_free;
} slot;

typedef struct {
    gf_near_misses *near;
    gf_test test;
    const gf_verdict *original;
    gf_verdict trial;
    gf_case draft;
    gf_hashset tried;
    slot *slots;
    size_t slot_count;
    int section;
    gf_rng rng;
    double deadline;
} search;

static void search_free(search *s) {
    gf_verdict_free(&s->trial);
    gf_case_free(&s->draft);
    gf_hashset_free(&s->tried);
    free(s->slots);
}

static bool has_time(const search *s) {
    return !gf_stop_signal && gf_now() < s->deadline;
}

static void keep(gf_case *list, const gf_case *c) {
    if (list->part_count == MOST_KEPT)
        return;
    gf_case_set_parts(list, list->part_count + 1);
    gf_case_copy(&list->parts[list->part_count - 1], c);
}

typedef enum { NOT_LEGAL, STOPS_A_MOVE, PASSES, FAILS_ALIKE, FAILS_OTHERWISE } outcome;

static outcome try_case(search *s, const gf_case *c) {
    bool passed = gf_run_test(&s->trial, &s->test, c);
    if (s->trial.refused) /* a value that a move needs is part of the failure */
        return s->test.domain->layout.moves ? STOPS_A_MOVE : NOT_LEGAL;
    if (!passed &&
        (s->trial.failure.kind != GF_MISMATCH || s->trial.subject != s->original->subject))
        return FAILS_OTHERWISE;
    if (gf_hashset_add(&s->tried, gf_case_hash(c)))
        keep(passed ? &s->near->passing : &s->near->failing, c);
    return passed ? PASSES : FAILS_ALIKE;
}

static void add_slots(void *context, gf_case *block) {
    search *s = context;
    gf_instance instance = gf_instance_of(s->test.domain, s->section, block);
    for (size_t i = 0; instance.section->kind == &gf_grid_kind && i < gf_area(instance.part) &&
                       s->slot_count < MOST_SLOTS;
         i++)
        *GF_APPEND(s->slots, s->slot_count) =
            (slot){instance.part, i, gf_rules_at(&instance),
                   .original = (int64_t)gf_cell_at(instance.part, i)};
    for (int i = 0; i < instance.section->variable_count && s->slot_count < MOST_SLOTS; i++)
        *GF_APPEND(s->slots, s->slot_count) =
            (slot){.value = &instance.part->header[i],
                   .variable = instance.section->first_variable + i,
                   .original = instance.part->header[i]};
}

static void set(const slot *at, int64_t value) {
    if (at->cells)
        gf_set_cell(at->cells, at->index, (gf_bits)value);
    else
        *at->value = value;
}

/* A few values are all tried in turn, and of many, some at random. */
static int64_t other_value(search *s, const slot *at, int turn) {
    if (at->cells && !gf_holds_codes(at->grid)) {
        const gf_cell_range *numbers = &at->grid->range;
        gf_bits other =
            gf_nearest_cell(numbers, turn == 0 ? 0 : gf_pick_any_cell(&s->rng, numbers));
        return (int64_t)(other != (gf_bits)at->original ? other : gf_next_cell(numbers, other));
    }
    gf_range range =
        at->cells ? (gf_range){"", 0, at->grid->values - 1} : s->test.domain->limits[at->variable];
    uint64_t span = (uint64_t)range.max - (uint64_t)range.min;
    if (span <= TRIES_OF_A_SLOT || turn == 0)
        return (int64_t)((uint64_t)range.min +
                         ((uint64_t)(at->original - range.min) + 1 + (uint64_t)turn) % (span + 1));
    if (at->cells)
        return gf_pick_cell(&s->rng, at->grid->values);
    return gf_clamp(gf_draw_value_of(&s->rng, s->test.domain, at->variable, GF_FULL_SCALE / 2),
                    range.min, range.max);
}

/* With `with_others`, those that are free so far change too, where that is legal. */
static outcome try_slot(search *s, slot *at, int turn, bool with_others) {
    outcome result = NOT_LEGAL;
    int64_t value = other_value(s, at, turn);
    for (int together = with_others; together >= 0 && result == NOT_LEGAL && value != at->original;
         together--) {
        set(at, value);
        for (slot *earlier = s->slots; together && earlier < at; earlier++)
            if (earlier->is_free && (turn == 0 || gf_one_in(&s->rng, 2)))
                set(earlier, other_value(s, earlier, gf_below(&s->rng, TRIES_OF_A_SLOT)));
        if (gf_contains(s->test.domain, &s->draft))
            result = try_case(s, &s->draft);
        for (slot *each = s->slots; each <= at; each++)
            set(each, each->original);
    }
    return result;
}

/* It must be free alone, since others that change may bring the failure about anew. */
static bool is_free(search *s, slot *at) {
    bool has_failed = false;
    for (int tries = 0; tries < 2 * TRIES_OF_A_SLOT; tries++) {
        bool is_alone = tries % 2 == 0;
        outcome result = has_time(s) ? try_slot(s, at, tries / 2, !is_alone) : PASSES;
        if (result == PASSES || result == FAILS_OTHERWISE || (result == STOPS_A_MOVE && is_alone))
            return false;
        has_failed |= result == FAILS_ALIKE;
    }
    return has_failed;
}

/* A slot lies where the text changes with it. */
static void mask(search *s, const slot *at, const gf_text *whole) {
    GF_AUTO(gf_text) changed = {0};
    gf_text *masked = &s->near->masked;
    set(at, other_value(s, at, 0));
    gf_encode(&changed, s->test.domain, &s->draft);
    set(at, at->original);
    size_t first = 0;
    while (first < whole->size && whole->data[first] == changed.data[first])
        first++;
    if (masked->size == 0)
        gf_text_copy(masked, whole);
    size_t end = first + 1;
    if (!at->cells || *at->grid->separator) {
        while (first > 0 && !strchr(" \t\n,;", whole->data[first - 1]))
            first--;
        end = first + strcspn(whole->data + first, " \t\n,;");
    }
    if (end <= masked->size)
        memset(masked->data + first, '?', end - first);
}

static bool note_candidate(void *context, gf_case *candidate) {
    try_case(context, candidate);
    return false;
}

static void try_mutants(search *s) {
    GF_AUTO(gf_case) mutant = {0};
    const gf_case *failing = &s->near->failing;
    for (int i = 0; i < MUTANTS && has_time(s); i++) {
        gf_case_copy(&mutant, &failing->parts[gf_below(&s->rng, (int)failing->part_count)]);
        if (i % 3 == 2) /* unlike cases tell a true mend from a lucky one */
            gf_generate_at(&mutant, &s->rng, s->test.domain, gf_below(&s->rng, GF_FULL_SCALE / 2));
        else
            gf_mutate(&mutant, &s->rng, s->test.domain);
        if (gf_case_size(&mutant) <= 4 * gf_case_size(&s->draft) + 100 &&
            gf_make_legal(&mutant, s->test.domain, &s->rng))
            try_case(s, &mutant);
    }
}

void gf_find_near_misses(gf_near_misses *near, const gf_test *test, const gf_verdict *verdict,
                         double seconds) {
    const gf_layout *layout = &test->domain->layout;
    GF_AUTO(search)
    s = {near, gf_narrow(test, verdict->subject, GF_MISMATCH), verdict,
         .deadline = gf_now() + seconds / 2};
    GF_AUTO(gf_text) whole = {0};
    s.test.mode = GF_RUN_SHORT;
    gf_case_copy(&s.draft, &verdict->failing_case);
    gf_encode(&whole, test->domain, &s.draft);
    gf_hashset_add(&s.tried, gf_case_hash(&s.draft));
    keep(&near->failing, &s.draft);
    for (s.section = 1; s.section < layout->section_count; s.section++)
        gf_visit_blocks(layout, 0, &s.draft, s.section, add_slots, &s);
    for (slot *at = s.slots; at && at < s.slots + s.slot_count; at++) {
        bool is_size = !at->cells && layout->variables[at->variable].is_size;
        at->is_free = !is_size && is_free(&s, at);
        if (at->is_free)
            mask(&s, at, &whole);
    }
    gf_shrink(&s.draft, test->domain, note_candidate, &s, gf_budget_of(seconds / 5));
    s.deadline += seconds / 2;
    try_mutants(&s);
}

void gf_near_misses_free(gf_near_misses *near) {
    gf_case_free(&near->failing);
    gf_case_free(&near->passing);
    gf_text_free(&near->masked);
}
