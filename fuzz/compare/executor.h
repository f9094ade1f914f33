/* An executor runs cases on one piece of code in one build. Its fields say what it can do, so that
 * nothing that uses it has to know what kind of code it holds. */
#ifndef GRIDFUZZ_EXECUTOR_H
#define GRIDFUZZ_EXECUTOR_H

#include "compare/failure.h"
#include "support/span.h"

/* Where an answer comes from, which decides how much of its form counts. Strictest first. */
typedef enum {
    GF_FORM_EXACT,   /* a simulation's own solver: every byte, step and route */
    GF_FORM_VIEWS,   /* a model: every item of every view */
    GF_FORM_PRINTED, /* a program: its tokens, as a judge takes them */
    GF_FORM_PINNED,  /* a file that a person saved: its tokens, however it was pasted */
    GF_FORM_NONE,    /* a reference that is missing: nothing */
} gf_answer_form;

/* One run on one case. All zeros is ready for use, and one can serve many runs. */
typedef struct {
    gf_outcome outcome;
    gf_span views;      /* a model's answer, as far as it got; see views.h */
    gf_text views_copy; /* which holds them, unless they lie in this process already */
    gf_answer_form form;
    gf_failure ending; /* GF_PASS if the subject gave an answer, right or wrong */
    gf_text input;     /* as a program was given it, for a checker */
    gf_text log;
    gf_text lacks; /* a file or a module that it asked for in vain, which would explain a failure */
    double seconds; /* that it took, if it ran in another process */
    bool was_warm;
    bool reached_new_code;
    bool has_kept_memory; /* so that it may have lost some */
    bool set_up_changed;  /* it has just been given a file, so its earlier runs say nothing */
} gf_result;

void gf_result_clear(gf_result *result);
void gf_result_free(gf_result *result);

/* Takes one of an outcome's steps off the front of `rest`. Returns false when there is none. */
bool gf_next_step(gf_span *label, gf_span *lines, gf_span *rest);

typedef enum {
    GF_RUN_WARM,  /* in a process that is reused; a crash's site is raw addresses */
    GF_RUN_SHORT, /* the same with a short time limit, for shrinking a hang */
    GF_RUN_PLAIN, /* in a process of its own; a crash's site is function names */
} gf_run_mode;

/* Other ids count from 0: the implementations in their order, or the user's code. */
enum { GF_REFERENCE_ID = -1, GF_UNKNOWN_ID = -2 };

typedef enum { GF_LEGAL, GF_REFUSED, GF_VALIDATOR_BROKEN } gf_legality;

/* Has the last word on which cases are legal. Unless one is, `why` becomes a GF_BROKEN. */
typedef struct gf_validator gf_validator;
struct gf_validator {
    gf_legality (*ask)(gf_validator *self, gf_failure *why, const gf_case *c);
};

/* A simulation's own solvers count in bytes, as libFuzzer has them, and users' code in words. */
typedef struct {
    void *items;
    size_t count, width;
} gf_counts;

static inline gf_counts gf_counts_in_words(uint32_t *items, size_t count) {
    return (gf_counts){items, count, sizeof *items};
}

/* The terms of a time-out, in seconds. */
typedef struct {
    double base, per_cell, per_move, per_cell_and_step;
} gf_time_rates;

/* How a command runs code by hand, given a case's file. */
typedef enum {
    GF_NO_COMMAND,
    GF_DEBUG_WITH_ARGUMENT,
    GF_DEBUG_WITH_INPUT,
    GF_RUN_WITH_INPUT,
    GF_RUN_WITH_ARGUMENT,
} gf_command_use;

typedef struct gf_executor gf_executor;
struct gf_executor {
    int id; /* the same in every process and every build */
    gf_answer_form form;
    const char *name;     /* for people; two may share one */
    const char *build;    /* "asan", "msan" or "optimized"; "" if that says nothing */
    bool may_vary;        /* as a reference, it is asked twice before its word counts */
    bool is_opaque;       /* its wrong answers say too little to tell one fault from another */
    bool is_one_call;     /* so that its only step needs no name */
    bool is_instrumented; /* unlike the build that ships */
    bool is_slow;        /* so that a search gives it only a sample, and what shows something new */
    bool shares_process; /* with its caller, whom its death takes along */
    gf_executor *shipped; /* of an instrumented build, the one that ships; may be NULL */

    gf_time_rates timeout;
    double extra_seconds; /* that an instrumented build has been found to need */
    double slowest;       /* of its runs that gave an answer */
    int64_t warm_runs;

    const gf_list *by_hand;
    gf_command_use by_hand_use;

    int stack_signal;        /* on which it tells where it is; or 0 */
    bool tells_stack;        /* at the time-out of a plain run */
    bool omits_last_newline; /* of its input, if that is text */
    bool ran_warm;           /* in its last run */
    bool layout_remarked;
    /* Of its last run, as far as it counts them; see runtime/protocol.h. */
    gf_counts edges;
    const struct gf_comparisons *comparisons;
    int silent_runs; /* as a reference, with no answer so far; -1 once it has given one */
    void (*solve)(gf_executor *self, gf_result *result, const gf_case *c, gf_run_mode mode);
    /* Reuses its processes less from now on. Returns false if it reuses none. May be NULL. */
    bool (*cool_down)(gf_executor *self);
    /* Gives its next warm run a process that has run nothing. May be NULL. */
    void (*renew)(gf_executor *self);
    /* The same, and its set-up runs again too. NULL if it shares its caller's process. */
    void (*restart)(gf_executor *self);
    /* Whether its next warm run finds the set-up done. NULL where `restart` is. */
    bool (*is_set_up)(const gf_executor *self);

    /* Whether the case goes otherwise after other cases than it does first. May be NULL. */
    bool (*leaks)(gf_executor *self, gf_failure *leak, const gf_case *c);
    /* Ends `result` in GF_LEAK if memory is lost each time that the case runs. Any other ending
     * says nothing: LeakSanitizer cannot run under a debugger, for one. May be NULL. */
    void (*seek_lost_memory)(gf_executor *self, gf_result *result, const gf_case *c);
    gf_validator *validator; /* gf_execute gives it no case that this refuses. May be NULL. */
    void *context;
    gf_solver *solver;
};

/* Of a simulation's own reference or implementation. */
const char *gf_subject_name(const gf_simulation *sim, int id);
/* What a finding calls it: any reference is "reference". */
const char *gf_stored_name(const gf_executor *subject);

/* A function in this process. */
gf_executor gf_solver_executor(const char *name, gf_solver *solver);
gf_legality gf_legality_for(const gf_executor *subject, gf_failure *why, const gf_case *c);
/* How long one run may take, as gf_charged_seconds counts. */
double gf_timeout_of(const gf_executor *executor, const gf_domain *domain, const gf_case *c,
                     gf_run_mode mode);

void gf_execute(gf_executor *subject, gf_result *result, const gf_case *c, gf_run_mode mode);

#endif
