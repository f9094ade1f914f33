#include "campaign/supervisor.h"

#include "input/codec.h"
#include "input/generate.h"
#include "run/draw.h"
#include "store/sync_log.h"

#include <math.h>
#include <poll.h>

static const double tick_seconds = 0.1, save_seconds = 2, last_shrink_seconds = 4;

typedef struct {
    const gf_campaign_plan *plan;
    gf_campaign_result *result;
    gf_machine machine;
    gf_machine_state opening; /* the machine's counts as this run found them */
    gf_sync_log_cursors cursors;
    gf_seeds *seeds;
    gf_tally *tallies;
    gf_extent *largest;
    gf_answer_spread *answers;
    gf_schedule schedule;
    gf_worker *workers;
    gf_triage_queue queue;
    gf_worker_context context;

    gf_progress progress;
    double last_tick, next_save, next_plot;
} campaign;

static void count_target(campaign *c, size_t index) {
    const gf_config *config = &c->plan->configs[index];
    const gf_seeds *seeds = &c->seeds[index];
    gf_tally tally = c->tallies[index];
    for (const gf_worker *w = c->workers; w < c->workers + c->plan->jobs; w++)
        if (w->role && w->role->seeds == seeds)
            gf_tally_merge(&tally, &w->shared->tally);
    gf_target_counts *target = gf_target_named(&c->machine.state.targets, seeds->target.s);
    GF_AUTO(gf_situation_counts) earlier = target->situations;
    target->situations = gf_situation_counts_of(&tally, &seeds->observer, &earlier);
    target->sim = config->sim_name;
    target->subject = gf_namef("%s", gf_code_name(&config->subject));
    target->corpus = (int64_t)seeds->names.count;
    target->imported += seeds->imported;
    for (size_t i = 0; i < c->schedule.count; i++) {
        const gf_role *role = &c->schedule.roles[i];
        if (role->seeds == seeds && role->cases > 0)
            gf_add_worker_counts(target,
                                 &(gf_worker_counts){gf_namef("%s", role->engine->name),
                                                     gf_namef("%s", role->build), role->cases,
                                                     role->restarts, role->cpu_seconds});
    }
    c->progress.situations += gf_situations_reached(&target->situations);
    c->progress.of_situations += target->situations.count;
    c->progress.corpus += seeds->names.count;
}

/* The machine's counts become those at the opening plus this run's. */
static void update_counts(campaign *c) {
    gf_machine_state *state = &c->machine.state;
    gf_targets_free(&state->targets);
    for (size_t i = 0; i < c->opening.targets.count; i++)
        gf_add_target_counts(&state->targets, &c->opening.targets.items[i]);
    c->progress.situations = c->progress.of_situations = c->progress.corpus = 0;
    for (size_t i = 0; i < c->plan->config_count; i++)
        count_target(c, i);
    state->cases = c->opening.cases + c->progress.cases;
    state->seconds = c->opening.seconds + c->progress.seconds;
    state->overhead_cpu_seconds =
        c->opening.overhead_cpu_seconds + gf_own_cpu_seconds() + c->queue.cpu_seconds;
}

static bool save(campaign *c, bool running, gf_error *error) {
    size_t targets = c->plan->config_count;
    for (gf_worker *w = c->workers; w < c->workers + c->plan->jobs; w++)
        if (w->role && !gf_worker_collect_files(w, &c->context, error))
            return false;
    if (!gf_sync_log_publish(&c->machine, c->seeds, targets, error) ||
        !gf_sync_log_read(&c->cursors, &c->machine, c->seeds, targets, error))
        return false;
    update_counts(c);
    double seconds = c->progress.seconds;
    c->next_save = seconds + fmin(save_seconds, 0.25 + seconds / 4);
    if (seconds >= c->next_plot || !running) {
        c->next_plot = seconds * 1.03;
        if (!gf_machine_plot(&c->machine, (int64_t)c->progress.situations, error))
            return false;
    }
    return gf_machine_save(&c->machine, running, error);
}

static bool advance_triage(campaign *c, gf_error *error) {
    gf_triage_result outcome;
    bool ok = gf_triage_queue_advance(&c->queue, &outcome, error);
    gf_list *open = &c->result->findings.open;
    if (*outcome.id.s && !gf_list_has(open, outcome.id.s)) {
        GF_AUTO(gf_finding) finding = {0};
        gf_error told_at_the_end;
        gf_list_add(open, outcome.id.s);
        gf_path folder = gf_finding_path(c->plan->dir, outcome.id.s);
        if (gf_finding_read(&finding, folder.s, &told_at_the_end) == GF_READ)
            c->plan->found(&finding);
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
    c->progress.findings = c->result->findings.open.count;
    c->plan->progress(&c->progress);
}

static bool slice_is_over(const campaign *c, const gf_worker *w, bool overtime) {
    bool owed_more = w->role->essential && w->role->given < fmin(c->schedule.slice, 1);
    if (w->slice_cases == 0 && !w->shared->busy && (w->role->essential || !overtime))
        return false; /* it has yet to start */
    return w->slice_left <= 0 || (overtime && !owed_more);
}

static bool poll_worker(campaign *c, gf_worker *w, double elapsed, gf_error *error) {
    bool overtime = c->progress.seconds >= c->plan->seconds;
    if (w->role) {
        gf_triage_queue_earn(&c->queue, elapsed);
        if (!gf_worker_poll(w, elapsed, &c->context, error))
            return false;
        if (!slice_is_over(c, w, overtime))
            return true;
        if (!gf_worker_end(w, &c->context, error))
            return false;
    }
    gf_role *next = gf_schedule_next(&c->schedule, overtime);
    return !next || gf_worker_begin(w, next, c->schedule.slice, &c->context, error);
}

static bool supervise(campaign *c, gf_error *error) {
    c->last_tick = gf_now();
    for (double elapsed = 0; !gf_stop_signal; elapsed = wait_for_tick(c)) {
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
    gf_triage_queue_hurry(&c->queue, gf_stop_signal ? 1 : last_shrink_seconds);
    while (ok && (ok = advance_triage(c, error)) && gf_triage_queue_is_busy(&c->queue))
        wait_for_tick(c);
    return save(c, false, ok ? error : &later) && ok;
}

/* Engines keep to grids that they can afford, so a few of the full size go straight to triage. */
static void try_largest_cases(campaign *c, const gf_executor_set *set, size_t index) {
    GF_AUTO(gf_case) large = {0};
    if (set->domain.max_cells <= c->seeds[index].domain.max_cells)
        return;
    int tried = 0;
    for (int i = 0; i < GF_LARGEST_CASES; i++) {
        GF_AUTO(gf_pending_failure)
        seen = {.subject = GF_UNKNOWN_ID, .origin = {{"check"}, c->machine.name, c->plan->seed}};
        gf_generate(&large, &set->domain, c->plan->seed, gf_ramp(GF_LONG_RUN) + i, GF_LONG_RUN);
        gf_error why;
        if (!gf_make_legal(&large, &set->domain, &c->context.rng) ||
            gf_executor_set_refuses(set, &large, &why))
            continue;
        tried++;
        gf_encode(&seen.input, &set->domain, &large);
        gf_triage_queue_add(&c->queue, set->config, &seen, index);
    }
    gf_remark(set->config->remarks.s,
              "the engines tried grids of up to %lld cells, and only %d larger ones were tried; "
              "`check` tries more",
              (long long)c->seeds[index].domain.max_cells, tried);
}

static bool open_target(campaign *c, size_t index, gf_error *error) {
    const gf_campaign_plan *plan = c->plan;
    GF_AUTO(gf_executor_set) set = {0};
    if (!gf_seeds_open(&c->seeds[index], plan->dir, &plan->configs[index], plan->loading, error) ||
        !gf_executor_set_open(&set, &plan->configs[index], error) ||
        !gf_try_validator(&set, &c->seeds[index].domain, plan->seed, error))
        return false;
    try_largest_cases(c, &set, index);
    return gf_recheck_all(&c->result->findings, &set, &(gf_recheck_plan){plan->dir, plan->announce},
                          error);
}

static bool make_schedule(campaign *c, gf_error *error) {
    const gf_campaign_plan *plan = c->plan;
    for (size_t i = 0; i < plan->config_count; i++) {
        gf_domain domain;
        if (!gf_config_domain(&domain, &plan->configs[i], error))
            return false;
        gf_narrow_for_engines(&domain);
        gf_role role = {.config = &plan->configs[i],
                        .seeds = &c->seeds[i],
                        .longest_text = gf_longest_text(&domain),
                        .tally = &c->tallies[i],
                        .largest = &c->largest[i],
                        .answers = &c->answers[i]};
        if (!gf_schedule_add(&c->schedule, role, plan->engine, error))
            return false;
    }
    return gf_schedule_open(&c->schedule, plan->seconds * plan->jobs, error);
}

static bool open_campaign(campaign *c, gf_error *error) {
    const gf_campaign_plan *plan = c->plan;
    if (!make_schedule(c, error) ||
        !gf_machine_open(&c->machine, plan->dir, plan->machine, error) ||
        gf_machine_state_read(&c->opening, c->machine.folder.s, error) != GF_READ ||
        !gf_sync_log_cursors_open(&c->cursors, plan->dir, error))
        return false;
    /* One seed given to many machines must not make them all do the same. */
    gf_rng rng = {plan->seed ^ gf_hash_string(c->machine.name.s)};
    c->context = (gf_worker_context){&c->queue, c->machine.name.s, rng};
    for (size_t i = 0; i < plan->config_count; i++)
        if (!open_target(c, i, error))
            return false;
    return true;
}

static void close_campaign(campaign *c) {
    for (int i = 0; i < c->plan->jobs; i++)
        gf_worker_close(&c->workers[i]);
    for (size_t i = 0; i < c->plan->config_count; i++)
        gf_seeds_free(&c->seeds[i]);
    gf_triage_queue_close(&c->queue);
    gf_machine_free(&c->machine);
    gf_machine_state_free(&c->opening);
    gf_sync_log_cursors_free(&c->cursors);
    free(c->schedule.roles);
    free(c->workers);
    free(c->tallies);
    free(c->largest);
    free(c->answers);
    free(c->seeds);
    free(c);
}

static bool summarize(const campaign *c, gf_error *error) {
    const gf_campaign_plan *plan = c->plan;
    gf_campaign_result *result = c->result;
    for (size_t i = 0; i < plan->config_count; i++) {
        GF_AUTO(gf_executor_set) set = {0};
        GF_AUTO(gf_list) kept = {0};
        gf_gathered gathered = {c->largest[i], &c->answers[i], &kept,
                                .seconds = c->progress.seconds / (double)plan->config_count};
        if (!gf_executor_set_open(&set, &plan->configs[i], error) ||
            (result->findings.open.count == 0 &&
             (!gf_has_moved(&set, c->largest[i], c->progress.cases, error) ||
              !gf_add_files_of(&kept, c->seeds[i].local.s, error))) ||
            !gf_add_tested(&result->tested, &set, gathered, error))
            return false;
    }
    gf_summary_filter filter = {plan->configs, plan->config_count, &result->findings.untested};
    return gf_summarize(&result->summary, plan->dir, &filter, error);
}

bool gf_run_campaign(gf_campaign_result *result, const gf_campaign_plan *plan, gf_error *error) {
    campaign *c = gf_zalloc(sizeof *c);
    c->plan = plan;
    c->result = result;
    c->seeds = gf_zalloc(plan->config_count * sizeof *c->seeds);
    c->tallies = gf_zalloc(plan->config_count * sizeof *c->tallies);
    c->largest = gf_zalloc(plan->config_count * sizeof *c->largest);
    c->answers = gf_zalloc(plan->config_count * sizeof *c->answers);
    c->workers = gf_zalloc((size_t)plan->jobs * sizeof *c->workers);
    c->progress =
        (gf_progress){.planned = plan->seconds, .workers = c->workers, .jobs = plan->jobs};
    gf_triage_queue_open(&c->queue, plan->dir);
    bool ok =
        open_campaign(c, error) && wind_down(c, supervise(c, error), error) && summarize(c, error);
    result->cases = c->progress.cases;
    result->seconds = c->progress.seconds;
    close_campaign(c);
    return ok;
}

gf_totals gf_campaign_totals(const gf_campaign_result *result) {
    return (gf_totals){result->cases, result->summary.open.count};
}

void gf_campaign_result_free(gf_campaign_result *result) {
    gf_rechecked_free(&result->findings);
    gf_tested_list_free(&result->tested);
    gf_summary_free(&result->summary);
}
