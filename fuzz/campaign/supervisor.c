#include "campaign/supervisor.h"

#include "campaign/triage_child.h"
#include "compare/remarks.h"
#include "input/codec.h"
#include "input/generate.h"
#include "run/coverage.h"
#include "store/config.h"
#include "store/machine.h"
#include "store/paths.h"
#include "store/starting_cases.h"
#include "store/sync_log.h"

#include <math.h>
#include <stdlib.h>

static const double save_seconds = 2, last_shrink_seconds = 4;

/* Engines keep to grids that they can afford, and fit stored cases to those. So beside them, one
 * more worker opens each target: with its stored cases as they are, and a few of the full size. */
enum { LEAST_OPENING_CASES = 4, OPENING_CASES = 10 };

typedef struct {
    const gf_campaign_plan *plan;
    gf_campaign_result *result;
    gf_machine machine;
    gf_machine_state opening; /* the machine's counts as this run found them */
    gf_sync_log_cursors cursors;

    /* One of each for every configuration. */
    gf_target *targets;
    gf_seeds *seeds;
    gf_starting_cases *stored;

    gf_schedule schedule;
    gf_pool pool;
    gf_slice *slices;
    gf_worker *opener;
    size_t opened; /* targets that it has been given */
    double opening_cpu_seconds, recheck_seconds;
    gf_triage_child triage;
    gf_rng rng;
    gf_progress progress;
    double last_tick, next_save, next_plot;
} campaign;

static void count_target(campaign *c, size_t index) {
    const gf_config *config = &c->plan->configs[index];
    const gf_seeds *seeds = &c->seeds[index];
    gf_tally tally = c->targets[index].tally;
    for (const gf_slice *s = c->slices; s < c->slices + c->plan->jobs; s++)
        if (s->role && s->role->seeds == seeds)
            gf_tally_merge(&tally, &s->worker->block->counts.tally);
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
                                                     gf_namef("%s", role->build.name), role->cases,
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
    state->overhead_cpu_seconds = c->opening.overhead_cpu_seconds + gf_own_cpu_seconds() +
                                  c->triage.cpu_seconds + c->opening_cpu_seconds;
}

static bool save(campaign *c, bool running, gf_error *error) {
    size_t targets = c->plan->config_count;
    for (gf_slice *s = c->slices; s < c->slices + c->plan->jobs; s++)
        if (s->role && !gf_collect_finds(s, error))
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
    bool ok = gf_advance_triage(&c->triage, &outcome, error);
    gf_list *open = &c->result->findings.open;
    if (*outcome.id.s && !gf_list_has(open, outcome.id.s)) {
        GF_AUTO(gf_finding) finding = {0};
        gf_list_add(open, outcome.id.s);
        gf_path folder = gf_finding_path(c->plan->dir, outcome.id.s);
        if (gf_finding_read(&finding, folder.s, GF_UNHEEDED) == GF_READ)
            c->plan->found(&finding);
    }
    return ok;
}

/* A long gap means that we were stopped, and does not count. */
static double seconds_since_last_tick(campaign *c) {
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

static bool is_in_overtime(const campaign *c) {
    return c->progress.seconds >= c->plan->seconds;
}

/* Within the run's time, a case that has begun gets its verdict. */
static bool is_over(const campaign *c, gf_worker *w) {
    return is_in_overtime(c) ? gf_is_out_of_grace(w, gf_grace_seconds) : !w->process.reaper;
}

static bool tend_slice(campaign *c, gf_slice *s, double elapsed, gf_error *error) {
    bool overtime = is_in_overtime(c);
    gf_worker *w = s->worker;
    if (s->role) {
        gf_triage_queue_earn(&c->pool.queue, elapsed);
        if (!gf_tend_slice(s, elapsed, error))
            return false;
        bool is_setting_up = w->phase == GF_STARTING;
        if (gf_slice_is_over(&c->schedule, s->role, s->taken, overtime))
            gf_ask_slice_to_end(s);
        if (is_setting_up && overtime ? !s->is_ending && !gf_is_out_of_grace(w, GF_GRACE_OF_A_SETUP)
                                      : !s->is_ending || !is_over(c, w))
            return true;
        if (w->process.reaper && s->cases == 0 && s->role->essential)
            gf_schedule_give_up(&c->schedule, s->role->target);
        if (!gf_end_slice(s, &c->pool, error))
            return false;
    }
    gf_role *next = gf_schedule_next(&c->schedule, overtime);
    return !next || gf_begin_slice(s, next, c->schedule.slice, c->machine.name.s, &c->rng, error);
}

/* Small cases are quicker to explain, so the engines have a second first, unless cases are stored.
 */
static bool is_time_to_open(const campaign *c) {
    double given = 0;
    for (size_t i = 0; i < c->schedule.count; i++)
        given += c->schedule.roles[i].given;
    return given >= 1 || c->stored[c->opened].texts.count > 0 || is_in_overtime(c);
}

/* Once the time is over, it runs only the largest cases, and nothing after one that it cuts off. */
static bool tend_opener(campaign *c, gf_error *error) {
    gf_worker *w = c->opener;
    if (gf_is_working(w)) {
        gf_search *search = c->targets[c->opened - 1].search;
        gf_forget_unfinished(&c->stored[c->opened - 1], gf_stored_cases_taken(search));
        if (is_in_overtime(c)) {
            gf_stop_search_at(search, gf_max(search->next, search->first + LEAST_OPENING_CASES));
            if (gf_stored_cases_taken(search) > 0 && gf_skip_search_to(search, search->first) > 0)
                gf_remark(w->start.job.target->config->remarks.s, GF_CORPUS_CUT_SHORT);
        }
        if (!is_over(c, w))
            return true;
        c->opened = w->process.reaper ? c->plan->config_count : c->opened;
        bool ok = gf_end_worker(&c->pool, w, error);
        c->opening_cpu_seconds += w->process.cpu_seconds;
        if (!ok)
            return false;
    }
    if (c->opened == c->plan->config_count || !is_time_to_open(c))
        return true;
    gf_target *target = &c->targets[c->opened++];
    gf_origin origin = {{"check"}, c->machine.name, c->plan->seed};
    return gf_start_worker(
        w, (gf_job){target, gf_whole_worker_build(target->config), .origin = origin}, error);
}

static bool supervise(campaign *c, gf_error *error) {
    c->last_tick = gf_now();
    while (!gf_stop_signal) {
        double elapsed = seconds_since_last_tick(c);
        bool is_fuzzing = false;
        c->progress.seconds += elapsed;
        for (gf_slice *s = c->slices; s < c->slices + c->plan->jobs; s++) {
            if (!tend_slice(c, s, elapsed, error))
                return false;
            is_fuzzing |= s->role != NULL;
        }
        if (!tend_opener(c, error))
            return false;
        show_progress(c);
        if (!is_fuzzing && !gf_is_working(c->opener))
            break;
        if (!advance_triage(c, error) ||
            (c->progress.seconds >= c->next_save && !save(c, true, error)) ||
            !gf_pool_wait(&c->pool, error))
            return false;
    }
    return true;
}

/* After a signal, a quick case still gets its verdict. */
static void let_cases_finish(campaign *c) {
    const double seconds = 0.3;
    double deadline = gf_now() + seconds;
    for (gf_slice *s = c->slices; s < c->slices + c->plan->jobs; s++)
        if (s->role)
            gf_ask_slice_to_end(s);
    for (size_t i = 0; i < c->plan->config_count; i++)
        gf_stop_search_at(c->targets[i].search, c->targets[i].search->next);
    for (size_t i = 0; i < c->pool.count; i++)
        gf_process_wait(&c->pool.workers[i].process, fmax(0, deadline - gf_now()));
}

/* Runs whatever went wrong before, so that as little as can be is lost. The first error stands. */
static bool wind_down(campaign *c, bool ok, gf_error *error) {
    const double seconds_between_looks = 0.1;
    gf_error later;
    let_cases_finish(c);
    for (gf_slice *s = c->slices; s < c->slices + c->plan->jobs; s++)
        if (s->role)
            ok = gf_end_slice(s, &c->pool, ok ? error : &later) && ok;
    if (gf_is_working(c->opener))
        ok = gf_end_worker(&c->pool, c->opener, ok ? error : &later) && ok;
    c->progress.ending = true;
    show_progress(c);
    ok = save(c, true, ok ? error : &later) && ok;
    gf_hurry_triage(&c->triage, gf_stop_signal ? 1 : last_shrink_seconds);
    while (ok && (ok = advance_triage(c, error)) && gf_is_triaging(&c->triage))
        gf_process_wait(&c->triage.process, seconds_between_looks);
    return save(c, false, ok ? error : &later) && ok;
}

static bool open_target(campaign *c, size_t index, gf_error *error) {
    const gf_campaign_plan *plan = c->plan;
    const gf_config *config = &plan->configs[index];
    GF_AUTO(gf_executor_set) set = {0};
    if (!gf_seeds_open(&c->seeds[index], plan->dir, config, plan->loading, error) ||
        !gf_executor_set_open(&set, config, error) ||
        !gf_read_starting_cases(&c->stored[index], plan->dir, config, error))
        return false;
    gf_target_open(&c->targets[index], config,
                   &(gf_search_plan){plan->seed, gf_ramp(GF_LONG_RUN), OPENING_CASES, GF_LONG_RUN,
                                     &c->stored[index].texts, NULL});
    if (set.domain.max_cells > c->seeds[index].domain.max_cells)
        gf_remark(config->remarks.s,
                  "the engines tried grids of up to %lld cells, and only a few larger ones were "
                  "tried; `check` tries more",
                  (long long)c->seeds[index].domain.max_cells);
    double began = gf_now();
    gf_set_run_deadline(began + plan->seconds - c->recheck_seconds);
    bool ok = gf_recheck_all(&c->result->findings, &set,
                             &(gf_recheck_plan){plan->dir, plan->announce}, error);
    c->recheck_seconds += gf_now() - began;
    return ok;
}

static bool make_schedule(campaign *c, gf_error *error) {
    const gf_campaign_plan *plan = c->plan;
    for (size_t i = 0; i < plan->config_count; i++) {
        gf_domain domain;
        if (!gf_config_domain(&domain, &plan->configs[i], error))
            return false;
        gf_narrow_for_engines(&domain);
        c->targets[i].config = &plan->configs[i];
        gf_role role = {&c->targets[i], &c->seeds[i], .longest_text = gf_longest_text(&domain)};
        if (!gf_schedule_add(&c->schedule, role, plan->engine, error))
            return false;
    }
    gf_schedule_fit(&c->schedule, plan->seconds * plan->jobs);
    for (size_t i = 0; i < c->schedule.count; i++)
        if (!gf_can_run(&c->schedule.roles[i], error))
            return false;
    return true;
}

static bool open_campaign(campaign *c, gf_error *error) {
    const gf_campaign_plan *plan = c->plan;
    if (!make_schedule(c, error) ||
        !gf_machine_open(&c->machine, plan->dir, plan->machine, error) ||
        gf_machine_state_read(&c->opening, c->machine.folder.s, error) != GF_READ ||
        !gf_sync_log_cursors_open(&c->cursors, plan->dir, error))
        return false;
    /* One seed given to many machines must not make them all do the same. */
    c->rng = (gf_rng){plan->seed ^ gf_hash_string(c->machine.name.s)};
    for (size_t i = 0; i < plan->config_count; i++)
        if (!open_target(c, i, error))
            return false;
    c->progress.seconds = fmax(0, c->recheck_seconds - gf_grace_seconds);
    return true;
}

static void close_campaign(campaign *c) {
    gf_triage_child_close(&c->triage);
    gf_pool_free(&c->pool);
    for (size_t i = 0; i < c->plan->config_count; i++) {
        gf_target_free(&c->targets[i]);
        gf_seeds_free(&c->seeds[i]);
        gf_starting_cases_free(&c->stored[i]);
    }
    gf_machine_free(&c->machine);
    gf_machine_state_free(&c->opening);
    gf_sync_log_cursors_free(&c->cursors);
    free(c->schedule.roles);
    free(c->slices);
    free(c->targets);
    free(c->seeds);
    free(c->stored);
    free(c);
}

static bool summarize(const campaign *c, gf_error *error) {
    const gf_campaign_plan *plan = c->plan;
    gf_campaign_result *result = c->result;
    for (size_t i = 0; i < plan->config_count; i++) {
        GF_AUTO(gf_executor_set) set = {0};
        GF_AUTO(gf_list) kept = {0};
        gf_gathered gathered = {c->targets[i].largest,
                                &c->targets[i].answers,
                                &kept,
                                .seconds = c->progress.seconds / (double)plan->config_count,
                                .rejected = c->targets[i].rejected,
                                .properties = &c->targets[i].properties};
        if (!gf_executor_set_open(&set, &plan->configs[i], error) ||
            (result->findings.open.count == 0 &&
             (!gf_has_moved(&c->targets[i], &set, error) ||
              !gf_has_shown_anything(&c->targets[i], error) ||
              (!gf_stop_signal &&
               !gf_have_engines_run(&c->schedule, &c->targets[i], c->progress.planned, error)) ||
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
    c->targets = gf_zalloc(plan->config_count * sizeof *c->targets);
    c->stored = gf_zalloc(plan->config_count * sizeof *c->stored);
    c->slices = gf_zalloc((size_t)plan->jobs * sizeof *c->slices);
    c->progress = (gf_progress){.planned = plan->seconds, .slices = c->slices, .jobs = plan->jobs};
    gf_pool_open(&c->pool, plan->dir, (size_t)plan->jobs + 1);
    for (int i = 0; i < plan->jobs; i++)
        c->slices[i].worker = &c->pool.workers[i];
    c->opener = &c->pool.workers[plan->jobs];
    gf_triage_child_open(&c->triage, &c->pool);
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
