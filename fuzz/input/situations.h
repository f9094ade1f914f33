/* The situations that a case shows. A gf_feature declares a group of them, one for each of its
 * values, and each situation has a numbered slot. */
#ifndef GRIDFUZZ_SITUATIONS_H
#define GRIDFUZZ_SITUATIONS_H

#include "input/walk.h"

enum { GF_MAX_FEATURES = 64, GF_MAX_SLOTS = 4096 };

/* The features of a simulation that has none of its own. */
enum {
    GF_FEATURE_HEIGHT,
    GF_FEATURE_WIDTH,
    GF_FEATURE_VALUE,
    GF_FEATURE_DENSITY,
    GF_FEATURE_VARIETY,
    GF_FEATURE_RIM,
    GF_FEATURE_RUN,
    GF_FEATURE_NEIGHBOURS,
    GF_FEATURE_PATTERN,
    GF_FEATURE_SIZES,
    GF_FEATURE_ANSWER,
    GF_FEATURE_ROUNDS,
    GF_FEATURE_LIST,
    GF_FEATURE_TREND,
    GF_FEATURE_SHOWN,
    GF_GENERIC_FEATURES,
};

/* GF_FEATURE_SHOWN has so many values for each of so many items of a model's views. */
enum { GF_SHOWN_CLASSES = 96, GF_SHOWN_ITEMS = 8 };

/* Least, small, middling, large or most. */
enum { GF_EXTENTS = 5 };
int gf_extent_class(int64_t value, int64_t min, int64_t max);
/* None, under a quarter, under a half, under three quarters, most or all. */
int gf_share_class(size_t part, size_t whole);
void gf_observe_grid(gf_observer *observer, const gf_instance *instance);

struct gf_observer {
    const gf_domain *domain;
    const gf_feature *features;
    int feature_count;
    int first_slot[GF_MAX_FEATURES + 1];

    /* The slots of the last case observed, each once. */
    uint16_t slots[GF_MAX_SLOTS];
    int slot_count;
    bool noted[GF_MAX_SLOTS];
};

/* How many cases have shown each slot. */
typedef struct {
    uint64_t hits[GF_MAX_SLOTS];
} gf_tally;

bool gf_observer_init(gf_observer *observer, const gf_domain *domain, gf_error *error);
void gf_observe(gf_observer *observer, const gf_case *input, const gf_outcome *expected);

/* Counts the last case observed. Returns how many of its slots were new to the tally. */
int gf_tally_add(gf_tally *tally, const gf_observer *observer);
/* Whether one of those would be new that reports list. */
bool gf_shows_new_situation(const gf_tally *tally, const gf_observer *observer);
void gf_tally_merge(gf_tally *tally, const gf_tally *more);

typedef struct {
    char s[64];
} gf_label;

gf_label gf_feature_label(const gf_feature *feature, int value);

#endif
