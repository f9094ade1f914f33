#include "campaign/supervisor.h"

#include "store/counts.h"
#include "store/news.h"
#include "testing/recheck.h"

#include <math.h>
#include <poll.h>

static const double tick_seconds = 0.1, save_seconds = 2, last_shrink_seconds = 10;

typedef struct {
    const gf_campaign_plan *plan;
    gf_ledger ledger;
    json_t *opening, *cursors;
    gf_seeds *seeds;
    gf_tally *tallies;
    gf_schedule schedule;
    gf_worker *workers;
    gf_triage_queue queue;
    gf_worker_context context;
    gf_list findings;
    gf_progress progress;
    double last_tick, next_save, next_plot;
} campaign;

static void enter_total(campaign *c, const char *key, double more) {
    json_object_set_new(c->ledger.state, key, json_real(gf_json_number(c->opening, key) + more));
}

static void enter_counts(campaign *c) {
    gf_progress *progress = &c->progress;
    progress->situations = progress->of_situations = 0;
    progress->corpus = 0;
    for (size_t i = 0; i < c->plan->setup_count; i++) {
        gf_tally tally = c->tallies[i];
        for (const gf_worker *w = c->workers; w < c->workers + c->plan->jobs; w++)
            if (w->role && w->role->seeds == &c->seeds[i])
                gf_tally_merge(&tally, &w->shared->tally);
        gf_count_situations(
            &progress->situations, &progress->of_situations,
            gf_enter_target(&c->ledger, c->opening, &c->plan->setups[i], &c->seeds[i], &tally));
        progress->corpus += c->seeds[i].names.count;
    }
    for (size_t i = 0; i < c->schedule.count; i++)
        gf_enter_role(&c->ledger, c->opening, &c->schedule.roles[i]);
    json_object_set_new(c->ledger.state, "cases",
                        json_integer(gf_json_count(c->opening, "cases") + progress->cases));
    enter_total(c, "seconds", progress->seconds);
    enter_total(c, "overhead_cpu_seconds", gf_own_cpu_seconds() + c->queue.cpu_seconds);
}

static bool save(campaign *c, bool running, gf_error *error) {
    size_t seeds = c->plan->setup_count;
    for (gf_worker *w = c->workers; w < c->workers + c->plan->jobs; w++)
        if (w->role && !gf_worker_collect_files(w, &c->context, error))
            return false;
    if (!gf_news_publish(&c->ledger, c->seeds, seeds, error) ||
        !gf_news_read(c->cursors, &c->ledger, c->seeds, seeds, error))
        return false;
    enter_counts(c);
    double seconds = c->progress.seconds;
    c->next_save = seconds + fmin(save_seconds, 0.25 + seconds / 4);
    if (seconds >= c->next_plot || !running) {
        c->next_plot = seconds * 1.03;
        if (!gf_ledger_plot(&c->ledger, c->progress.situations, error))
            return false;
    }
    return gf_ledger_save(&c->ledger, running, error);
}

static bool advance_triage(campaign *c, gf_error *error) {
    gf_triage_result outcome;
    bool ok = gf_triage_queue_advance(&c->queue, &outcome, error);
    if (*outcome.id.s && !gf_list_has(&c->findings, outcome.id.s)) {
        bool too_new = false;
        gf_error ignored;
        json_t *finding =
            gf_finding_read(gf_finding_path(c->plan->dir, outcome.id.s).s, &too_new, &ignored);
        gf_list_add(&c->findings, outcome.id.s);
        c->plan->announce(gf_pathf("found %s: %s in %s: %s", outcome.id.s,
                                   gf_json_get(finding, "kind"), gf_json_get(finding, "subject"),
                                   gf_json_get(finding, "summary"))
                              .s);
        json_decref(finding);
    }
    return ok;
}

/* Returns the seconds that have passed. A long gap means that we were stopped, and does not count.
 */
static double wait_for_tick(campaign *c) {
    size_t count = (size_t)c->plan->jobs + 1;
    struct pollfd *watched = gf_zalloc(count * sizeof *watched);
    for (size_t i = 0; i < count; i++) {
        const gf_process *process = i == 0 ? &c->queue.process : &c->workers[i - 1].process;
        watched[i] = (struct pollfd){process->reaper ? process->ended : -1, POLLIN, 0};
    }
    poll(watched, count, (int)(tick_seconds * 1000));
    free(watched);
    double before = c->last_tick;
    c->last_tick = gf_now();
    return fmin(c->last_tick - before, 1);
}

static void show_progress(campaign *c) {
    c->progress.cases = 0;
    for (size_t i = 0; i < c->schedule.count; i++)
        c->progress.cases += c->schedule.roles[i].cases;
    c->progress.findings = c->findings.count;
    c->plan->progress(&c->progress);
}

static bool turn_is_over(const campaign *c, const gf_worker *w, bool overtime) {
    bool owed_more = w->role->essential && w->role->given < fmin(c->schedule.turn, 1);
    if (w->turn_cases == 0 && !w->shared->busy && (w->role->essential || !overtime))
        return false; /* it has yet to start */
    return w->turn_left <= 0 || (overtime && !owed_more);
}

static bool poll_worker(campaign *c, gf_worker *w, double elapsed, gf_error *error) {
    bool overtime = c->progress.seconds >= c->plan->seconds;
    if (w->role) {
        gf_triage_queue_earn(&c->queue, elapsed);
        if (!gf_worker_poll(w, elapsed, &c->context, error))
            return false;
        if (!turn_is_over(c, w, overtime))
            return true;
        if (!gf_worker_end(w, &c->context, error))
            return false;
    }
    gf_role *next = gf_schedule_next(&c->schedule, overtime);
    return !next || gf_worker_begin(w, next, c->schedule.turn, &c->context, error);
}

static bool supervise(campaign *c, gf_error *error) {
    c->last_tick = gf_now();
    for (double elapsed = 0; !*c->plan->stop; elapsed = wait_for_tick(c)) {
        c->progress.seconds += elapsed;
        bool working = false;
        for (gf_worker *w = c->workers; w < c->workers + c->plan->jobs; w++) {
            if (!poll_worker(c, w, elapsed, error))
                return false;
            working |= w->role != NULL;
        }
        show_progress(c);
        if (!working)
            break;
        if (!advance_triage(c, error) ||
            (c->progress.seconds >= c->next_save && !save(c, true, error)))
            return false;
    }
    return true;
}

/* Runs whatever went wrong before, so that as little as can be is lost. The first error stands. */
static bool wind_down(campaign *c, bool ok, gf_error *error) {
    gf_error later;
    for (gf_worker *w = c->workers; w < c->workers + c->plan->jobs; w++)
        if (w->role)
            ok = gf_worker_end(w, &c->context, ok ? error : &later) && ok;
    c->progress.ending = true;
    show_progress(c);
    ok = save(c, true, ok ? error : &later) && ok;
    gf_triage_queue_hurry(&c->queue, *c->plan->stop ? 1 : last_shrink_seconds);
    while (ok && (ok = advance_triage(c, error)) && gf_triage_queue_is_busy(&c->queue))
        wait_for_tick(c);
    return save(c, false, ok ? error : &later) && ok;
}

static bool open_campaign(campaign *c, gf_campaign_result *result, gf_error *error) {
    const gf_campaign_plan *plan = c->plan;
    if (!gf_schedule_open(&c->schedule, plan, c->seeds, c->tallies, error) ||
        !gf_ledger_open(&c->ledger, plan->dir, plan->machine, error) ||
        !(c->cursors = gf_news_cursors(&c->ledger, error)))
        return false;
    c->opening = json_deep_copy(c->ledger.state);
    c->context = (gf_worker_context){&c->queue, c->ledger.name.s, {plan->seed}};
    /* One seed given to many machines must not make them all do the same. */
    c->context.rng.state ^= gf_hash(c->ledger.name.s, strlen(c->ledger.name.s));
    for (size_t i = 0; i < plan->setup_count; i++)
        if (!gf_seeds_open(&c->seeds[i], plan->dir, &plan->setups[i], error))
            return false;
    return gf_resume_findings(result, &c->findings, plan, error);
}

static void close_campaign(campaign *c) {
    for (int i = 0; i < c->plan->jobs; i++)
        gf_worker_close(&c->workers[i]);
    for (size_t i = 0; i < c->plan->setup_count; i++)
        gf_seeds_close(&c->seeds[i]);
    gf_triage_queue_close(&c->queue);
    gf_ledger_close(&c->ledger);
    gf_list_free(&c->findings);
    json_decref(c->opening);
    json_decref(c->cursors);
    free(c->schedule.roles);
    free(c->workers);
    free(c->tallies);
    free(c->seeds);
    free(c);
}

bool gf_run_campaign(gf_campaign_result *result, const gf_campaign_plan *plan, gf_error *error) {
    campaign *c = gf_zalloc(sizeof *c);
    c->plan = plan;
    c->seeds = gf_zalloc(plan->setup_count * sizeof *c->seeds);
    c->tallies = gf_zalloc(plan->setup_count * sizeof *c->tallies);
    c->workers = gf_zalloc((size_t)plan->jobs * sizeof *c->workers);
    c->progress =
        (gf_progress){.planned = plan->seconds, .workers = c->workers, .jobs = plan->jobs};
    gf_triage_queue_open(&c->queue, plan->dir);
    bool ok = open_campaign(c, result, error) && wind_down(c, supervise(c, error), error);
    result->cases = c->progress.cases;
    result->seconds = c->progress.seconds;
    close_campaign(c);
    return ok;
}
