/* What can go wrong with a case. */
#ifndef GRIDFUZZ_FAILURE_H
#define GRIDFUZZ_FAILURE_H

#include "input/layout.h"
#include "support/base.h"

typedef enum {
    GF_PASS,
    GF_MISMATCH,
    GF_PROPERTY,
    GF_CRASH,
    GF_SANITIZER,
    GF_HANG,
    GF_FLAKY,
    GF_LEAK,   /* of a model's state, from one case into the next; or of its memory */
    GF_SLOW,   /* a right answer, but after the time limit */
    GF_BROKEN, /* the configuration failed, so nothing is known of the case */
} gf_kind;

const char *gf_kind_name(gf_kind kind);
/* GF_PASS if no kind of finding has this name. */
gf_kind gf_kind_named(const char *name);

static inline bool gf_is_death(gf_kind kind) {
    return kind == GF_CRASH || kind == GF_SANITIZER;
}

/* A move that a model plays only to take it back, in the place of the game's own. */
typedef struct {
    bool is_tried;
    int64_t values[GF_MAX_HEADER]; /* as a case holds them */
} gf_other_move;

/* It holds no pointer, so that it can lie in memory that processes share. */
typedef struct {
    gf_kind kind;
    char site[256];     /* what tells this failure from others: top frames, or where it diverges */
    char summary[1024]; /* a sentence for people */
    uint64_t stack;     /* a hash of all a crash's frames, as they were reported; or 0 */
    double cpu_seconds; /* that a hang had used */
    bool was_asleep;    /* for most of a hang */
    bool has_step;
    int64_t step;             /* of a model: the first that is wrong, where 0 is the start */
    gf_other_move other_move; /* if it has failed in one, at that step */
} gf_failure;

/* The site of a death by a signal that mostly comes from outside, as from a scheduler. */
#define GF_SITE_KILLED "killed"

void gf_set_failure(gf_failure *failure, gf_kind kind, const char *site, const char *format, ...)
    GF_PRINTF(4);

/* Also begins the summary with it. */
void gf_set_step(gf_failure *failure, int64_t step);

/* The same, and says so if it was in another move than the step's own. */
void gf_set_step_and_move(gf_failure *failure, int64_t step, const gf_other_move *other);
/* What follows a summary's "at step 3, " or the like. */
const char *gf_without_step(const char *summary);

void gf_leave_out_the_start(gf_failure *failure);

static inline bool gf_is_of_time(gf_kind kind) {
    return kind == GF_HANG || kind == GF_SLOW;
}

/* A time-out, a slow run or a kill, which is no finding unless it repeats. */
bool gf_may_be_excused(const gf_failure *failure);
/* Makes it a failure that did not repeat, unless it is one already. */
void gf_call_flaky(gf_failure *failure);

#endif
