#include "loop/loop.h"

#include "compare/views_situations.h"
#include "input/moves.h"
#include "support/mapping.h"

#include <string.h>

/* Generic situations cost more than a small case does in this process. */
enum { CASES_OBSERVED_IN_FULL = 8192, SAMPLE_ODDS = 64 };

bool gf_loop_open(gf_loop *loop, gf_error *error) {
    gf_test *test = &loop->test;
    const gf_domain *domain = test->domain;
    test->skips_slow = true;
    loop->shares_process =
        (test->subject_count > 0 ? test->subjects : test->reference)->shares_process;
    loop->samples_situations = loop->shares_process && !domain->sim->observe;
    if (!loop->counts)
        loop->counts = gf_map_zeros(sizeof *loop->counts);
    if (!loop->known)
        loop->known = gf_map_zeros(sizeof *loop->known);
    if (!loop->current)
        loop->current = gf_place_current_input(gf_map_zeros(gf_current_input_size(domain)), domain);
    loop->timing.slowest = &loop->counts->slowest;
    return gf_observer_init(&loop->observer, domain, error);
}

void gf_loop_free(gf_loop *loop) {
    gf_case_free(&loop->draw.c);
    gf_case_free(&loop->timing.c);
    gf_verdict_free(&loop->verdict);
}

static void enter(gf_loop *loop, gf_phase phase) {
    atomic_store_explicit(&loop->counts->phase, phase, memory_order_release);
}

/* A move filter in this process has made the case the current input already. */
static gf_legality make_legal(gf_loop *loop) {
    const gf_domain *domain = loop->test.domain;
    gf_draw *draw = &loop->draw;
    if (!gf_make_legal(&draw->c, domain, draw->drops_illegal_moves ? NULL : &draw->rng)) {
        const char *why = domain->move_filter->rejection;
        gf_set_failure(&loop->refusal, GF_BROKEN, "", "%s%s", why ? "gf_reject says: " : "",
                       why ? why : "the game ends before the least number of moves");
        return GF_REFUSED;
    }
    if (!domain->move_filter || !loop->shares_process)
        gf_set_current_input(loop->current, domain, &draw->c);
    return gf_legality_for(loop->test.reference, &loop->refusal, &draw->c);
}

/* Code in another process starts each run with its counters at zero. */
static void forget_edges(const gf_loop *loop) {
    gf_counts edges = loop->test.subject_count > 0 ? loop->test.subjects->edges : (gf_counts){0};
    if (loop->shares_process && edges.count > 0)
        memset(edges.items, 0, edges.count * edges.width);
}

/* What code does only once in a process must not count for whichever case comes first. */
static bool run_and_compare(gf_loop *loop) {
    if (loop->test.properties != GF_NO_PROPERTIES)
        loop->test.properties = loop->draw.is_stored ? GF_ALL_PROPERTIES : GF_SOME_PROPERTIES;
    bool passed = gf_run_test(&loop->verdict, &loop->test, &loop->draw.c);
    if (passed && !loop->is_warm && loop->draw.is_learnt_from) {
        forget_edges(loop);
        passed = gf_run_test(&loop->verdict, &loop->test, &loop->draw.c);
    }
    loop->is_warm = true;
    return passed;
}

static const gf_result *shown_by(const gf_verdict *verdict) {
    return verdict->expected.form == GF_FORM_NONE ? &verdict->actual : &verdict->expected;
}

static void observe(gf_loop *loop) {
    const gf_verdict *verdict = &loop->verdict;
    const gf_result *shown = shown_by(verdict);
    gf_observe(&loop->observer, &loop->draw.c, &verdict->expected.outcome);
    if (shown->form == GF_FORM_VIEWS)
        gf_observe_views(&loop->observer, shown->views);
    gf_tally_add(&loop->counts->tally, &loop->observer);
    gf_extent extent = gf_extent_of(&loop->draw.c);
    extent.work = gf_work_of(&loop->draw.c, &loop->test.domain->layout);
    if (!verdict->ignored)
        gf_extent_add(&loop->counts->largest, extent);
}

/* Which cases give situations goes by their numbers, so that a seed fixes what is learnt. Returns
 * what is new to this loop. */
static gf_novelty_kind collect_feedback(gf_loop *loop) {
    gf_feedback *feedback = &loop->feedback;
    const gf_draw *draw = &loop->draw;
    bool is_sampled = !loop->samples_situations || draw->needs_situations ||
                      draw->number < CASES_OBSERVED_IN_FULL || draw->number % SAMPLE_ODDS == 0;
    gf_clear_feedback(feedback);
    gf_add_edges(feedback, &loop->test);
    forget_edges(loop);
    if (is_sampled) {
        observe(loop);
        gf_add_situations(feedback, &loop->observer, &loop->verdict.expected);
    }
    if (is_sampled || draw->aim != GF_NO_MEASURE)
        gf_add_measures(feedback, &loop->test.domain->layout, shown_by(&loop->verdict));
    if (loop->test.domain->is_selective)
        gf_add_fullness(feedback, &draw->c, shown_by(&loop->verdict));
    gf_novelty_kind novelty =
        gf_make_known(&loop->counts->signals, feedback->signals, feedback->count);
    if (!is_sampled && novelty != GF_NOTHING_NEW)
        observe(loop);
    return novelty;
}

/* Under a time limit, the search climbs on time too. */
static void note_time(gf_loop *loop) {
    gf_note_time(&loop->timing, &loop->verdict, &loop->draw.c, loop->draw.number);
    if (loop->test.time_limit == 0)
        return;
    double seconds =
        gf_seconds_taken_twice(&loop->timing, &loop->test, &loop->verdict, &loop->draw.c);
    gf_add_reading(&loop->feedback.readings,
                   (gf_reading){GF_MEASURE_TIME, 0, (int64_t)(1000 * seconds)});
}

static void count(gf_loop *loop) {
    gf_loop_counts *counts = loop->counts;
    const gf_verdict *verdict = &loop->verdict;
    if (verdict->expected.form != GF_FORM_VIEWS && verdict->actual.form != GF_FORM_VIEWS)
        gf_count_answer(&counts->answers, &verdict->expected);
    else if (!verdict->ignored)
        counts->largest.steps =
            gf_max(counts->largest.steps, gf_count_steps(loop->test.domain, &loop->draw.c));
    for (gf_symmetry how = 0; verdict->tried && how < GF_SYMMETRIES; how++)
        counts->symmetries[how] += verdict->tried >> how & 1;
    if (shown_by(verdict)->form == GF_FORM_VIEWS && loop->test.subject_count > 0)
        gf_note_views(&counts->variety, shown_by(verdict)->views, &loop->draw.c, loop->test.domain);
    atomic_store_explicit(&counts->cases, counts->cases + 1, memory_order_release);
}

static bool run_slow_subjects(gf_loop *loop) {
    const gf_test *test = &loop->test;
    for (gf_executor *each = test->subjects; each && each < test->subjects + test->subject_count;
         each++) {
        if (!each->is_slow)
            continue;
        gf_set_current_input(loop->current, test->domain, &loop->draw.c); /* after a property's */
        if (!gf_hold_to_answer(&loop->verdict, test, each, &loop->draw.c))
            return false;
    }
    return true;
}

/* Of a case that shows nothing new to go to the slow builds. Where they alone need another process,
 * one costs as much as dozens of small cases here, so a long run asks them less often. */
static int64_t odds_of_slow(const gf_loop *loop) {
    enum { LONG_RUN = 1 << 16 };
    if (!loop->shares_process)
        return 7;
    return loop->test.lacks_slow && loop->draw.number > LONG_RUN ? 2039 : 127;
}

/* For a case that has passed. Returns true if it still does. */
static bool look_closer(gf_loop *loop, gf_novelty_kind novelty) {
    double limit = loop->test.time_limit; /* a new process may take longer than a warm one */
    bool is_near_time_limit = limit > 0 && loop->verdict.actual.seconds > limit / 4;
    bool is_new = loop->verdict.reached_new_code;
    if (novelty != GF_NOTHING_NEW) {
        novelty =
            gf_make_known(&loop->known->signals, loop->feedback.signals, loop->feedback.count);
        is_new |= gf_shows_new_situation(&loop->known->situations, &loop->observer);
        is_new |= (gf_tally_add(&loop->known->situations, &loop->observer) > 0 ||
                   novelty > GF_NEW_PAIR) &&
                  loop->shares_process;
    }
    bool is_for_slow = novelty != GF_NOTHING_NEW || loop->draw.number % odds_of_slow(loop) == 0;
    if (is_for_slow && !run_slow_subjects(loop))
        return false;
    if (loop->audits)
        loop->audit = gf_audit_depth_of(loop->counts->earlier_cases + loop->counts->cases + 1,
                                        is_new || is_near_time_limit);
    if (loop->audits && loop->audit == GF_AUDIT_NOTHING && is_for_slow && loop->test.lacks_slow)
        loop->audit = GF_AUDIT_SLOW;
    if (loop->audits && loop->verdict.has_kept_memory)
        loop->audit = GF_AUDIT_EVERY_BUILD;
    return loop->audit == GF_AUDIT_NOTHING ||
           gf_audit(&loop->verdict, &loop->test, &loop->draw.c, loop->audit);
}

gf_loop_result gf_run_case(gf_loop *loop, gf_source *source, gf_error *error) {
    loop->audit = GF_AUDIT_NOTHING;
    gf_legality legality = make_legal(loop);
    loop->counts->rejected += legality == GF_REFUSED;
    if (legality == GF_REFUSED)
        return GF_CASE_REFUSED;
    if (legality != GF_LEGAL) {
        gf_set_error(error, "%s", loop->refusal.summary);
        return GF_LOOP_BROKEN;
    }
    enter(loop, GF_RUNNING);
    bool passed = run_and_compare(loop);
    gf_novelty_kind novelty = collect_feedback(loop);
    if (loop->verdict.actual.form == GF_FORM_PRINTED && loop->test.subject_count > 0)
        note_time(loop);
    passed = passed && look_closer(loop, novelty);
    enter(loop, GF_BETWEEN_CASES);
    if (loop->verdict.failure.kind != GF_BROKEN)
        count(loop);
    if (source)
        source->learn(source, &loop->draw, &loop->feedback, novelty != GF_NOTHING_NEW);
    return passed ? GF_CASE_PASSES : GF_CASE_FAILS;
}

gf_loop_result gf_run_next(gf_loop *loop, gf_source *source, gf_error *error) {
    enter(loop, GF_DRAWING);
    while (source->next(source, &loop->draw)) {
        gf_loop_result result = gf_run_case(loop, source, error);
        if (result != GF_CASE_REFUSED)
            return result;
        if (!source->refuse(source, &loop->draw, &loop->refusal, error))
            return GF_LOOP_BROKEN;
    }
    enter(loop, GF_BETWEEN_CASES);
    if (!*source->trouble.message)
        return GF_NO_MORE_CASES;
    *error = source->trouble;
    return GF_LOOP_BROKEN;
}
