/* Screening: a configuration's models, all in this process, held to each other with no text and no
 * system call. It only says which cases deserve a look. Probes then give those their verdicts. */
#ifndef GRIDFUZZ_SCREEN_H
#define GRIDFUZZ_SCREEN_H

#include "compare/audit.h"
#include "compare/feedback.h"
#include "executors/executor_set.h"
#include "input/extent.h"
#include "modules/game.h"

/* What the processes of a run have seen, and what one of them has. */
typedef struct {
    gf_tally *known, *tally;
    gf_known_signals *known_signals;
    gf_extent *largest;
} gf_screen_counts;

/* It points into itself, so it must not be moved. It lasts as long as its process. */
typedef struct {
    gf_move_filter move_filter; /* first, so that it leads back to the rest */
    gf_executor_set set;
    gf_domain domain;  /* the set's, but refereed in this process */
    gf_executor judge; /* has only the user's validator */
    gf_game game;
    gf_module reference, builds[GF_MAX_BUILDS];
    gf_recording *expected, *actual;
    gf_view_comparison comparison;

    gf_screen_counts counts;
    gf_observer observer;
    gf_feedback feedback; /* of the case that was counted last */
} gf_screen;

/* `hand` has gf_current_input_size bytes, or is NULL if no other process is to see it. */
bool gf_screen_open(gf_screen *screen, const gf_config *config, gf_current_input *current,
                    gf_screen_counts counts, gf_error *error);
/* Loads the models, and runs their set-ups. */
void gf_screen_load(gf_screen *screen);

/* For a case that gf_make_legal has just been given, with the screen's domain. Returns the build
 * that fails, or GF_NONE. */
int gf_screen_case(gf_screen *screen, gf_failure *failure, const gf_case *c);

/* Counts the case that was screened last, and says whether it has shown anything new. Situations
 * cost more than a small case, so only a run's first cases and a sample of the rest, by their
 * `number`, give them as feedback. */
bool gf_screen_count(gf_screen *screen, const gf_case *c, int64_t number);
/* Drops the edges that have been taken since a case was counted. */
void gf_screen_forget(gf_screen *screen);

/* Tests a case that has passed the screen in new processes, as gf_audit would. */
bool gf_audit_screened(gf_verdict *verdict, const gf_test *test, const gf_case *c,
                       gf_audit_depth depth);

#endif
