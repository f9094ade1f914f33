/* The cases that a score is taken on: those of the corpus, and then those that a `check` would
 * make. */
#ifndef GRIDFUZZ_SAMPLES_H
#define GRIDFUZZ_SAMPLES_H

#include "loop/seeded_source.h"
#include "score/trials.h"

/* It points into itself, so it must not be moved. */
typedef struct {
    gf_trials *trials;
    const gf_list *corpus; /* its files */
    size_t files_read;
    int64_t left; /* to be made */
    gf_search *search;
    size_t search_size;
    gf_seeded_place place;
    gf_seeded_source source;
    gf_domain domain;
    gf_draw draw;
    gf_feedback *feedback;
} gf_samples;

void gf_samples_open(gf_samples *samples, gf_trials *trials, const gf_list *corpus, uint64_t seed,
                     int64_t cases);
void gf_samples_free(gf_samples *samples);

static inline bool gf_is_in_corpus(const gf_samples *samples) {
    return samples->files_read < samples->corpus->count;
}

static inline bool gf_has_more_samples(const gf_samples *samples) {
    return gf_is_in_corpus(samples) || samples->left > 0;
}

/* Takes one case, which may prove to be of no use. Later ones are made from those that are the
 * first to reach an edit. */
bool gf_next_sample(gf_samples *samples, gf_sample *sample, bool *is_of_use, gf_error *error);

#endif
