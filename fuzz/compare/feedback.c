#include "compare/feedback.h"

#include "input/fullness.h"
#include "runtime/protocol.h"

/* A feature with more values would make a new pair of nearly every case. */
enum { MOST_VALUES_IN_PAIRS = 32 };

static void add(gf_feedback *feedback, size_t counter, uint32_t count) {
    if (feedback->count < GF_FEEDBACK_SIZE)
        feedback->signals[feedback->count++] = (gf_signal){(uint16_t)counter, count};
}

/* Most counts are zero, so they are looked at a word at a time. */
static void add_bytes(gf_feedback *feedback, size_t first, size_t end, const uint8_t *counts,
                      size_t size) {
    size_t mask = end - first - 1;
    size_t at = 0;
    for (uint64_t word = 0; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, counts + at, sizeof word);
        while (word) {
            int shift = __builtin_ctzll(word) / 8 * 8;
            add(feedback, first + ((at + (size_t)shift / 8) & mask), (uint8_t)(word >> shift));
            word &= ~((uint64_t)UINT8_MAX << shift);
        }
    }
    for (; at < size; at++)
        if (counts[at])
            add(feedback, first + (at & mask), counts[at]);
}

static void add_words(gf_feedback *feedback, size_t first, size_t end, const uint32_t *counts,
                      size_t size) {
    enum { RUN = 8 };
    size_t mask = end - first - 1;
    for (size_t at = 0; at < size; at += RUN) {
        uint32_t any = at + RUN > size;
        for (size_t i = 0; at + RUN <= size && i < RUN; i++)
            any |= counts[at + i];
        for (size_t i = at; any && i < gf_shorter(at + RUN, size); i++)
            if (counts[i])
                add(feedback, first + (i & mask), counts[i]);
    }
}

static void add_counts(gf_feedback *feedback, size_t first, size_t end, gf_counts counts) {
    if (counts.width == 1)
        add_bytes(feedback, first, end, counts.items, counts.count);
    else
        add_words(feedback, first, end, counts.items, counts.count);
}

void gf_add_edges(gf_feedback *feedback, const gf_test *test) {
    add_counts(feedback, GF_REFERENCES_EDGES, GF_CLOSENESS, test->reference->edges);
    if (test->subject_count == 0)
        return;
    const gf_comparisons *comparisons = test->subjects->comparisons;
    add_counts(feedback, GF_SUBJECTS_EDGES, GF_REFERENCES_EDGES, test->subjects->edges);
    if (!comparisons)
        return;
    add_bytes(feedback, GF_CLOSENESS, GF_ANSWERS, comparisons->closeness, GF_COMPARISON_SLOTS);
    gf_measure_gaps(&feedback->readings, comparisons);
}

/* Small numbers stand for themselves, and others for their sign, length and leading bits. */
static size_t class_of(int64_t number, int leading_bits) {
    uint64_t size = number < 0 ? ~(uint64_t)number : (uint64_t)number;
    int dropped = (int)gf_max(0, 64 - __builtin_clzll(size | 1) - leading_bits);
    return 2 * ((size >> dropped) + ((size_t)dropped << (leading_bits - 1))) + (number < 0);
}

static void add_pair(gf_feedback *feedback, size_t a, size_t b) {
    uint64_t mixed = (a << 16 | b) * 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15;
    add(feedback, GF_PAIRS + (mixed >> 40) % (GF_FEEDBACK_SIZE - GF_PAIRS), 1);
}

void gf_add_measures(gf_feedback *feedback, const gf_layout *layout, const gf_result *shown) {
    enum { LEADING_BITS = 3 };
    gf_readings *readings = &feedback->readings;
    size_t first = readings->count;
    gf_measure_result(readings, shown,
                      layout->moves ? layout->terms[layout->sections[layout->moves].count].max
                                    : INT64_MAX);
    for (const gf_reading *each = readings->items + first; each < readings->items + readings->count;
         each++)
        add_pair(feedback, GF_FEEDBACK_SIZE + (size_t)each->measure,
                 class_of(each->value, LEADING_BITS));
}

/* A case may show many values of a feature. Its highest stands for them in pairs. */
void gf_add_situations(gf_feedback *feedback, const gf_observer *observer,
                       const gf_result *expected) {
    size_t highest[GF_MAX_FEATURES + 1];
    size_t count = 0;
    int64_t answer[GF_MOST_ANSWER_NUMBERS];
    bool is_one_number = gf_numbers_of_answer(answer, expected) == 1;
    if (is_one_number)
        add(feedback, GF_ANSWERS + class_of(*answer, 4) % (GF_PAIRS - GF_ANSWERS), 1);
    for (int i = 0; i < observer->slot_count; i++)
        add(feedback, observer->slots[i], 1);
    for (int feature = 0; feature < observer->feature_count; feature++) {
        int first = observer->first_slot[feature];
        int slot = observer->first_slot[feature + 1];
        if (slot - first > MOST_VALUES_IN_PAIRS)
            continue;
        while (slot > first && !observer->noted[slot - 1])
            slot--;
        if (slot > first)
            highest[count++] = (size_t)slot - 1;
    }
    if (is_one_number)
        highest[count++] = GF_MAX_SLOTS + class_of(*answer, 1);
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < a; b++)
            add_pair(feedback, highest[a], highest[b]);
}

void gf_add_fullness(gf_feedback *feedback, const gf_case *c, const gf_result *shown) {
    enum { SMALL = 4, MOST_VALUES = 2, LEADING_BITS = 6 };
    int64_t fullness = gf_fullness_of(c);
    int64_t answer[GF_MOST_ANSWER_NUMBERS];
    uint64_t niche =
        gf_numbers_of_answer(answer, shown) == 1 ? 1 + (uint64_t)gf_clamp(*answer, -1, SMALL) : 0;
    gf_span views = shown->views;
    gf_span view = {"", 0};
    gf_next_shown_view(&view, &views);
    int values = 0;
    for (const gf_item *item; values < MOST_VALUES && (item = gf_next_item(&view));) {
        if (item->type != GF_SHOWN_VALUE)
            continue;
        niche =
            niche * (SMALL + 3) + 2 + (uint64_t)gf_clamp((int64_t)gf_item_cell(item, 0), -1, SMALL);
        values++;
    }
    size_t place = class_of(fullness, LEADING_BITS) / 2 + niche * 97;
    add(feedback, GF_ANSWERS + place % (GF_PAIRS - GF_ANSWERS), 2);
    gf_add_reading(&feedback->readings, (gf_reading){GF_MEASURE_FULLNESS, 0, fullness});
}

gf_novelty_kind gf_make_known(gf_known_signals *known, const gf_signal *signals, size_t count) {
    gf_novelty_kind most = GF_NOTHING_NEW;
    for (const gf_signal *signal = signals; signal < signals + count; signal++) {
        if (gf_is_known(known, *signal))
            continue;
        uint8_t *magnitudes = &known->magnitudes[signal->counter];
        bool is_closer = signal->counter >= GF_CLOSENESS && signal->count > *magnitudes;
        gf_novelty_kind kind = !*magnitudes || is_closer ? GF_NEW_COUNTER : GF_NEW_COUNT;
        kind = signal->counter >= GF_PAIRS ? GF_NEW_PAIR : kind;
        most = kind > most ? kind : most;
        *magnitudes |= gf_magnitude_of(*signal);
    }
    return most;
}
