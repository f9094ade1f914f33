/* One build of a model, loaded into this process. */
#ifndef GRIDFUZZ_MODULE_H
#define GRIDFUZZ_MODULE_H

#include "loop/current_input.h"
#include "modules/claims.h"
#include "modules/misuse.h"
#include "runtime/module.h"

#include <fenv.h>

typedef struct {
    bool is_instrumented; /* the loader's caller sets it */
    int role;             /* as in gf_current_input's `running` */
    void (*start)(const gf_input *input);
    bool (*legal)(const int64_t *move); /* may be NULL, as may: */
    void (*step)(const int64_t *move);
    void (*show)(gf_view *view);
    void (*moves)(gf_move_list *moves);
    void (*undo)(const int64_t *move);
    const char *(*move_name)(const int64_t *move);
    void (*warm_up)(bool begins); /* of code that is compiled when it first runs */
    gf_claims *claims_of_setup;
    const gf_edge_counters *edges;
    struct gf_comparisons **comparisons;
    femode_t floating_point; /* its own, since -ffast-math sets the whole thread's */
    femode_t usual_mode;
    bool has_own_mode;
} gf_module;

/* A host that an interpreter has loaded sets this. It then stands for dlsym in any module. */
typedef void *gf_symbol_finder(const char *name);
extern gf_symbol_finder *gf_interpreters_symbols;

/* Runs its set-up too, in `folder`. */
gf_module gf_load_module(const char *path, const char *folder, int role, gf_current_input *current);

/* Around each run of it. */
void gf_enter_module(const gf_module *module);
void gf_leave_module(gf_module *module);

/* They would not survive a fork. */
bool gf_has_started_threads(void);

#endif
