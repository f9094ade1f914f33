#include "compare/same_failure.h"
#include "input/moves.h"
#include "input/shrink.h"
#include "support/hashset.h"

enum { COST_OF_A_HANG = 40 }; /* in runs that give an answer */

typedef struct {
    gf_test test;
    const gf_verdict *original;
    gf_verdict trial;
    gf_run_mode mode;
    gf_hashset same_place, other_place; /* raw crash sites already looked up */
} search;

static bool fails_alike(search *q, const gf_case *c, gf_run_mode mode) {
    const gf_failure *wanted = &q->original->failure;
    const gf_failure *got = &q->trial.failure;
    q->test.mode = mode;
    if (gf_run_test(&q->trial, &q->test, c) || got->kind != wanted->kind ||
        q->trial.subject != q->original->subject)
        return false;
    bool site_counts = got->kind == GF_PROPERTY || (got->kind == GF_MISMATCH && got->has_step) ||
                       (gf_is_death(got->kind) && mode == GF_RUN_PLAIN);
    return !site_counts || strcmp(got->site, wanted->site) == 0;
}

/* Naming a crash's frames is slow, so it is done once for each raw site. */
static bool fails_in_the_same_place(search *q, const gf_case *candidate) {
    gf_kind kind = q->original->failure.kind;
    if (!fails_alike(q, candidate, q->mode))
        return false;
    if (q->mode == GF_RUN_PLAIN)
        return true;
    uint64_t raw = gf_hash(q->trial.failure.site, strlen(q->trial.failure.site));
    if (!gf_is_death(kind) || gf_hashset_has(&q->same_place, raw))
        return true;
    if (gf_hashset_has(&q->other_place, raw))
        return false;
    bool same = fails_alike(q, candidate, GF_RUN_PLAIN);
    gf_hashset_add(same ? &q->same_place : &q->other_place, raw);
    return same;
}

/* What follows the first wrong step has no part in the failure. A move that has failed when it was
 * only tried becomes the game's own, so that the case shows it. */
static bool still_fails(void *context, gf_case *candidate) {
    search *q = context;
    const gf_domain *domain = q->test.domain;
    const gf_failure *failure = &q->trial.failure;
    if (!fails_in_the_same_place(q, candidate))
        return false;
    if (!failure->has_step || failure->step > gf_count_steps(domain, candidate))
        return true;
    GF_AUTO(gf_case) cut = {0};
    gf_case_copy(&cut, candidate);
    gf_keep_first_steps(&cut, domain, failure->step);
    bool was_tried = failure->other_move.is_tried && failure->step > 0 && domain->layout.moves;
    if (was_tried)
        memcpy(gf_moves_of(&domain->layout, &cut)->parts[failure->step - 1].header,
               failure->other_move.values, sizeof failure->other_move.values);
    else if (failure->step == gf_count_steps(domain, candidate))
        return true;
    if (gf_try_to_fit(&cut, domain) && (was_tried || gf_is_simpler(&cut, candidate)) &&
        fails_in_the_same_place(q, &cut))
        gf_case_copy(candidate, &cut);
    return true;
}

static void search_free(search *q) {
    gf_verdict_free(&q->trial);
    gf_hashset_free(&q->same_place);
    gf_hashset_free(&q->other_place);
}

/* Quick runs are trusted only so far: the result must fail plainly too. Where it does not, or where
 * they do not show the failure at all, the shrinking is done with plain ones. */
bool gf_shrink_verdict(gf_verdict *verdict, const gf_test *test, gf_shrink_budget budget) {
    gf_kind kind = verdict->failure.kind;
    if (kind == GF_FLAKY)
        return false;
    if (kind == GF_SLOW) /* the smallest such case would pass on any quieter day */
        return true;
    double deadline = gf_now() + budget.seconds;
    if (kind == GF_HANG) /* each run that fails waits for a time-out */
        budget.work /= COST_OF_A_HANG;
    GF_AUTO(search)
    q = {.test = gf_narrow(test, verdict->subject, kind),
         .original = verdict,
         .mode = kind == GF_HANG ? GF_RUN_SHORT : GF_RUN_WARM};
    GF_AUTO(gf_case) shrunk = {0};
    if (!fails_alike(&q, &verdict->failing_case, q.mode))
        q.mode = GF_RUN_PLAIN;
    for (;; q.mode = GF_RUN_PLAIN) {
        gf_case_copy(&shrunk, &verdict->failing_case);
        if (verdict->failure.has_step)
            still_fails(&q, &shrunk);
        budget.seconds = deadline - gf_now();
        bool finished = gf_shrink(&shrunk, test->domain, still_fails, &q, budget);
        if (gf_case_equal(&shrunk, &verdict->failing_case))
            return finished;
        if (fails_alike(&q, &shrunk, GF_RUN_PLAIN)) {
            gf_swap_verdicts(verdict, &q.trial);
            return finished;
        }
        if (q.mode == GF_RUN_PLAIN)
            return false;
    }
}
