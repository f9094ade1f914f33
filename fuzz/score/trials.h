/* Trying a subject's edits, one at a time, on cases whose answers are known. */
#ifndef GRIDFUZZ_TRIALS_H
#define GRIDFUZZ_TRIALS_H

#include "executors/build/edits.h"
#include "executors/mutants.h"

/* What a case has to do with an edit. The lower bits are the subjects in which it would change a
 * value. */
enum {
    GF_MOST_SCORED_SUBJECTS = 7,
    GF_REACHED = 1 << GF_MOST_SCORED_SUBJECTS,
    GF_INFECTED = GF_REACHED - 1
};

/* A case that the subject passes. All zeros is ready for use, and one can serve many cases. */
typedef struct {
    gf_case c;
    gf_result expected;
    bool is_pinned; /* so that `expected` is given, and no reference is asked */
    uint8_t *reach; /* for each edit */
    uint64_t steps;
    uint64_t steps_of_look; /* for leaked state, with no edit; 0 until that has passed */
    double seconds;
} gf_sample;

void gf_sample_free(gf_sample *sample);

/* It points into itself, so it must not be moved. */
typedef struct {
    gf_mutants mutants;
    const gf_edits *edits;
    gf_verdict verdict;
    uint8_t *of_set_up; /* as a sample's reach, of what runs once in a process */
    uint64_t steps_of_set_up, steps_of_fork; /* the latter are those that each fork takes again */
    int64_t planted; /* the edit that the subject's process has run with, or GF_NONE */
} gf_trials;

bool gf_trials_open(gf_trials *trials, const gf_config *config, const gf_executable *build,
                    const gf_edits *edits, gf_error *error);
void gf_trials_free(gf_trials *trials);

typedef enum {
    GF_SAMPLED,
    GF_SAMPLE_REFUSED,
    GF_SAMPLE_TOO_LONG, /* for this many steps */
    GF_SAMPLE_FAILS,    /* with no edit; the verdict says how */
} gf_sampling;

/* Before a case is made, since a subject with no reference says which moves are legal. */
void gf_clear_edit(gf_trials *trials);

/* Fills in the sample from its case. */
gf_sampling gf_take_sample(gf_trials *trials, gf_sample *sample, uint64_t most_steps);

/* Whether trying it takes a new process, and not just a fork. */
bool gf_needs_restart(const gf_trials *trials, int64_t edit);

static inline uint64_t gf_steps_to_start(const gf_trials *trials, int64_t edit) {
    return gf_needs_restart(trials, edit) ? trials->steps_of_set_up : trials->steps_of_fork;
}

/* Whether the case fails with this edit. It runs after any others that the edit has just been tried
 * on, unless `alone`. */
bool gf_kills(gf_trials *trials, gf_sample *sample, int64_t edit, bool alone);

/* A sample's reach holds for the state that the case before it left. This tries the edit in others,
 * as `replay` does: in a new process, and then in the look for leaked state. That is a hundred
 * runs. */
bool gf_kills_in_other_states(gf_trials *trials, gf_sample *sample, int64_t edit);

/* How many steps take about as long as a small case does. */
static inline uint64_t gf_steps_of_a_run(const gf_trials *trials) {
    return trials->mutants.build.is_native ? 20000 : 1000;
}

#endif
