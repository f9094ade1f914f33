/* The situations that a case shows. A gf_feature declares a group of them, one for each of its
 * values, and each situation has a numbered slot. */
#ifndef GRIDFUZZ_SITUATIONS_H
#define GRIDFUZZ_SITUATIONS_H

#include "input/domain.h"

enum { GF_MAX_FEATURES = 64, GF_MAX_SLOTS = 4096 };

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
void gf_tally_merge(gf_tally *tally, const gf_tally *more);

typedef struct {
    char s[64];
} gf_label;

gf_label gf_feature_label(const gf_feature *feature, int value);

#endif
