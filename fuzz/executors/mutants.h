/* An instrumented build of a subject, in which any one value can be changed; see
 * runtime/mutation.h.
 */
#ifndef GRIDFUZZ_MUTANTS_H
#define GRIDFUZZ_MUTANTS_H

#include "executors/executor_set.h"
#include "runtime/mutation.h"

/* It points into itself, so it must not be moved. */
typedef struct {
    gf_config config; /* borrows all but its subject's build */
    gf_executor_set set;
    gf_executable build;
    gf_path folder, scratch;
    bool is_confined; /* or else no mutant may be run, since it might do anything */
    gf_mutation *shared;
    gf_result result; /* of the last run */
} gf_mutants;

typedef struct {
    uint64_t point;
    gf_change change;
} gf_mutant;

bool gf_can_mutate(const gf_code *code);
/* Builds it into the cache, so that opening it later is quick. */
void gf_prepare_mutants(const gf_config *config);
/* The configuration must have been built by this process, or by one that it was forked from. */
bool gf_mutants_open(gf_mutants *mutants, const gf_config *config, gf_error *error);

/* The subject's build with edits, and the file that lists them. */
bool gf_build_editable(gf_executable *editable, gf_path *list, const gf_config *config,
                       gf_error *error);

/* As gf_mutants_open, with a build that has been made. */
bool gf_mutants_open_build(gf_mutants *mutants, const gf_config *config, const gf_executable *build,
                           gf_error *error);

/* Says what the subjects' next run is to be. Without a change, `shared` will list the points that
 * it reaches. */
void gf_choose_mutant(gf_mutants *mutants, gf_mutant mutant, uint64_t most_steps);

static inline size_t gf_count_reached(const gf_mutants *mutants) {
    return gf_shorter(mutants->shared->reached_count, GF_MOST_POINTS);
}

static inline struct gf_reached_point *gf_reached_point(const gf_mutants *mutants, size_t index) {
    return &mutants->shared->reached[mutants->shared->places[index] % GF_MOST_POINTS];
}

/* Chooses it and runs it. False if it gave no answer. */
bool gf_run_mutant(gf_mutants *mutants, gf_mutant mutant, const gf_case *c, uint64_t most_steps);
void gf_mutants_free(gf_mutants *mutants);

#endif
