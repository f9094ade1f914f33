#include "compare/measures.h"

#include "compare/views.h"
#include "input/reals.h"

int gf_numbers_of_answer(int64_t numbers[GF_MOST_ANSWER_NUMBERS], const gf_result *result) {
    gf_span rest = gf_span_of(&result->outcome.answer);
    int count = 0;
    for (gf_span token; gf_next_token(&token, &rest); count++)
        if (count == GF_MOST_ANSWER_NUMBERS ||
            !gf_parse_integer(&numbers[count], token.data, token.size))
            return 0;
    return result->ending.kind == GF_PASS ? count : 0;
}

/* One item, over the views so far. */
typedef struct {
    const gf_item *first, *last;
    gf_reading best[GF_WAYS_TO_MEASURE];
    int32_t changes, rests, nonzero; /* in a row */
} series;

static void note(series *s, gf_way_to_measure way, int32_t step, int64_t value) {
    if (!s->best[way].measure || value > s->best[way].value)
        s->best[way] = (gf_reading){1, step, value};
}

static int64_t value_of(const gf_item *item) {
    gf_bits cell = gf_item_cell(item, 0);
    if (gf_is_float(item->element))
        return gf_is_nan(item->element, cell) ? 0 : gf_store_real(gf_as_real(item->element, cell));
    return item->style == GF_AS_BITS ? __builtin_popcountll(cell) : gf_item_integer(item, 0);
}

static void note_runs(series *s, int32_t step, bool has_changed) {
    s->changes = has_changed ? s->changes + 1 : 0;
    s->rests = has_changed ? 0 : s->rests + 1;
    note(s, GF_RUN_OF_CHANGES, step, s->changes);
    note(s, GF_RUN_OF_RESTS, step, s->rests);
}

static void note_value(series *s, const gf_item *item, int32_t step) {
    int64_t value = value_of(item);
    note(s, GF_HIGHEST, step, value);
    note(s, GF_LOWEST, step, ~value);
    if (step == 0)
        return;
    int64_t before = value_of(s->last);
    uint64_t change =
        value > before ? (uint64_t)value - (uint64_t)before : (uint64_t)before - (uint64_t)value;
    if (item->style == GF_AS_BITS)
        change = (uint64_t)__builtin_popcountll(gf_item_cell(item, 0) ^ gf_item_cell(s->last, 0));
    s->nonzero = value != 0 ? s->nonzero + 1 : 0;
    note(s, GF_LARGEST_CHANGE, step, (int64_t)gf_shorter(change, INT64_MAX));
    note(s, GF_RUN_OF_NONZERO, step, s->nonzero);
    note_runs(s, step, change > 0);
}

static void note_grid(series *s, const gf_item *item, int32_t step) {
    const int32_t *cells = (const int32_t *)(item + 1);
    const int32_t *first = (const int32_t *)(s->first + 1);
    const int32_t *last = (const int32_t *)(s->last + 1);
    int32_t highest = INT32_MIN;
    int32_t changed = 0;
    int32_t unlike_first = 0;
    for (size_t i = 0, area = gf_item_area(item); i < area; i++) {
        highest = cells[i] > highest ? cells[i] : highest;
        changed += cells[i] != last[i];
        unlike_first += cells[i] != first[i];
    }
    note(s, GF_HIGHEST, step, highest);
    if (step == 0)
        return;
    note(s, GF_LARGEST_CHANGE, step, changed);
    note(s, GF_RUN_OF_NONZERO, step, unlike_first);
    note_runs(s, step, changed > 0);
}

/* A call's arrays are left out, since its patterns go to their extremes at once. */
static void note_item(series *s, const gf_item *item, int32_t step) {
    if (step == 0)
        s->first = s->last = item;
    if (item->size != s->first->size || item->type != s->first->type || item->size == 0)
        return;
    if (item->type == GF_SHOWN_VALUE)
        note_value(s, item, step);
    else if (item->role == GF_OF_A_MODEL && item->element == GF_INT32 && item->style != GF_AS_TEXT)
        note_grid(s, item, step);
    s->last = item;
}

static void measure_views(gf_readings *readings, gf_span views, int64_t most_steps) {
    series all[GF_MEASURED_ITEMS];
    int count = 0;
    int32_t step = 0;
    for (gf_span view; gf_next_shown_view(&view, &views); step++) {
        const gf_item *item = NULL;
        for (int i = 0; i < (step == 0 ? GF_MEASURED_ITEMS : count) && (item = gf_next_item(&view));
             i++) {
            if (step == 0)
                all[count++] = (series){0};
            note_item(&all[i], item, step);
        }
    }
    if (step > 1)
        gf_add_reading(readings, (gf_reading){GF_MEASURE_STEPS, step - 1,
                                              step > most_steps ? GF_UNBEATABLE : step - 1});
    for (int i = 0; i < count * GF_WAYS_TO_MEASURE; i++) {
        gf_reading best = all[i / GF_WAYS_TO_MEASURE].best[i % GF_WAYS_TO_MEASURE];
        if (i % GF_WAYS_TO_MEASURE >= GF_RUN_OF_CHANGES && best.value == most_steps)
            best.value = GF_UNBEATABLE;
        if (best.measure)
            gf_add_reading(readings, (gf_reading){GF_MEASURES_OF_ITEMS + i, best.step, best.value});
    }
}

void gf_measure_result(gf_readings *readings, const gf_result *result, int64_t most_steps) {
    int64_t numbers[GF_MOST_ANSWER_NUMBERS];
    int count = gf_numbers_of_answer(numbers, result);
    for (int i = 0; i < count; i++) {
        int first = GF_MEASURES_OF_ITEMS + i * GF_WAYS_TO_MEASURE;
        gf_add_reading(readings, (gf_reading){first + GF_HIGHEST, 0, numbers[i]});
        gf_add_reading(readings, (gf_reading){first + GF_LOWEST, 0, ~numbers[i]});
    }
    measure_views(readings, result->views, most_steps);
}

void gf_measure_gaps(gf_readings *readings, const gf_comparisons *comparisons) {
    for (int slot = 0; slot < GF_COMPARISON_SLOTS; slot++)
        if (comparisons->widest[slot] > 0)
            gf_add_reading(readings,
                           (gf_reading){GF_MEASURES_OF_GAPS + slot, 0, comparisons->widest[slot]});
}
