/* What a case has shown, as counters. `check` and both engines keep a case that gives a counter a
 * new order of magnitude. */
#ifndef GRIDFUZZ_FEEDBACK_H
#define GRIDFUZZ_FEEDBACK_H

#include "compare/measures.h"
#include "compare/verdict.h"
#include "input/situations.h"

/* Where each kind of counter begins. Situations come first. */
enum {
    GF_SUBJECTS_EDGES = GF_MAX_SLOTS,
    GF_REFERENCES_EDGES = GF_SUBJECTS_EDGES + GF_MEASURED_EDGES,
    GF_CLOSENESS = GF_REFERENCES_EDGES + 4096, /* of the two sides of the subject's comparisons */
    GF_ANSWERS = GF_CLOSENESS + 1024,
    GF_PAIRS = GF_ANSWERS + 1024,
    GF_FEEDBACK_SIZE = GF_PAIRS + 4096,
};

typedef struct {
    uint16_t counter;
    uint32_t count;
} gf_signal;

typedef struct {
    size_t count;
    gf_signal signals[GF_FEEDBACK_SIZE];
    gf_readings readings;
} gf_feedback;

static inline void gf_clear_feedback(gf_feedback *feedback) {
    feedback->count = feedback->readings.count = 0;
}

/* Those of the case that the test has just run. */
void gf_add_edges(gf_feedback *feedback, const gf_test *test);

/* Those of the case observed last, alone and in pairs, and of its answer. */
void gf_add_situations(gf_feedback *feedback, const gf_observer *observer,
                       const gf_result *expected);

/* The readings of what it has shown or printed. An engine gets their orders of magnitude. */
void gf_add_measures(gf_feedback *feedback, const gf_layout *layout, const gf_result *shown);

/* Where most cases are refused, full ones are the hard ones to reach. So how full this one is
 * counts, apart for each small value that it shows, and is a measure. */
void gf_add_fullness(gf_feedback *feedback, const gf_case *c, const gf_result *shown);

/* A bit for each order of magnitude that each counter has had, up to 128 or more. */
typedef struct {
    uint8_t magnitudes[GF_FEEDBACK_SIZE];
} gf_known_signals;

static inline uint8_t gf_magnitude_of(gf_signal signal) {
    return (uint8_t)(1U << gf_min(7, 31 - __builtin_clz(signal.count)));
}

static inline bool gf_is_known(const gf_known_signals *known, gf_signal signal) {
    return known->magnitudes[signal.counter] & gf_magnitude_of(signal);
}

typedef enum { GF_NOTHING_NEW, GF_NEW_PAIR, GF_NEW_COUNT, GF_NEW_COUNTER } gf_novelty_kind;

/* Returns the most that any of them adds. */
gf_novelty_kind gf_make_known(gf_known_signals *known, const gf_signal *signals, size_t count);

#endif
