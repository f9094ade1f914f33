/* Executors whose code runs in this process: a simulation's own solvers, or models' modules. Each
 * says in the current input that it is running, so that another process can tell who has died. */
#ifndef GRIDFUZZ_LOCAL_SET_H
#define GRIDFUZZ_LOCAL_SET_H

#include "compare/verdict.h"
#include "modules/game.h"
#include "runtime/protocol.h"

enum { GF_MOST_LOCAL_MODELS = 3 };

typedef struct {
    struct gf_local_set *set;
    gf_module module;
    gf_recording *views;
    int64_t blocks_kept, blocks_allowed; /* by its cases, since that last led to an audit */
} gf_local_model;

/* It points into itself, so it must not be moved. It lasts as long as its process. */
typedef struct gf_local_set {
    gf_move_filter move_filter; /* first, so that it leads back to the rest */
    gf_domain domain;
    gf_test test;
    gf_executor reference;
    gf_current_input *current;

    /* For models. */
    gf_game game;
    gf_local_model models[GF_MOST_LOCAL_MODELS];
    gf_local_model *filter; /* the reference or, without one, the subject as it ships */
    gf_recording *references_views, *subjects_views; /* the caller may set them */
    const gf_case *current_case; /* that the current input was last made of here */
    uint64_t played_serial;      /* of the current input that the move filter has run on */
    gf_comparisons comparisons;
} gf_local_set;

/* Its domain must be set. Without `current` it has its own, which no other process sees. */
void gf_open_local_set(gf_local_set *set, gf_current_input *current);

/* The reference and each implementation that runs here. `edges` may be empty. */
bool gf_add_solvers(gf_local_set *set, gf_counts edges, gf_error *error);

typedef struct {
    const char *module, *folder; /* its set-up runs in that */
    const char *name, *build;
    bool is_reference;
    bool traces_comparisons, is_instrumented;
    bool filters; /* even with no moves, as it may reject a case */
} gf_model_file;

/* Loads it, holds it to the contract, and runs its set-up. A refusal ends the process. */
gf_executor *gf_add_model(gf_local_set *set, gf_model_file file);

/* The executor of this id, or NULL. */
gf_executor *gf_local_executor(gf_local_set *set, int id);

#endif
