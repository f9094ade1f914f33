#include "run/check.h"

#include "pool/kept_cases.h"
#include "run/seeded_search.h"
#include "triage/recheck.h"

#include <math.h>
#include <unistd.h>

enum { DEFAULT_CASES = 10000, DEFAULT_CASES_OF_A_MODEL = 200000, DEFAULT_SECONDS = 20 };
enum { SHRINK_SECONDS = 60, LEAST_SHRINK_SECONDS = 3, SHRINK_RUNS = 20000 };
static const int64_t no_case_limit = INT64_MAX / 2;

void gf_set_check_limits(gf_check_plan *plan, int64_t cases, double seconds,
                         const gf_config *configs, size_t config_count) {
    plan->is_timed = seconds > 0;
    plan->is_counted = cases > 0 && seconds == 0;
    int64_t usual =
        gf_whole_worker_build(configs).is_quick ? DEFAULT_CASES_OF_A_MODEL : DEFAULT_CASES;
    if (cases == 0 && seconds == 0) {
        cases = usual;
        seconds = DEFAULT_SECONDS;
    }
    plan->cases = cases > 0 ? cases : no_case_limit;
    plan->affordable_cases =
        cases > 0 ? cases : usual * (int64_t)ceil(fmin(seconds, 1e6) / DEFAULT_SECONDS);
    plan->seconds = (seconds > 0 ? seconds : GF_FOREVER) / (double)config_count;
}

static gf_shrink_budget shrink_budget(const gf_check_plan *plan, double seconds_taken) {
    if (plan->is_counted)
        return (gf_shrink_budget){GF_FOREVER, (int64_t)SHRINK_RUNS * GF_WORK_OF_A_RUN};
    return gf_budget_of(plan->is_timed ? fmax(plan->seconds - seconds_taken, LEAST_SHRINK_SECONDS)
                                       : SHRINK_SECONDS);
}

/* The first that is not excused makes the finding. The others are kept with it, so that how many
 * jobs ran changes nothing but that. Any that there is no time for stay pending. */
static bool make_finding(gf_check_result *result, gf_list *open, gf_executor_set *set,
                         const gf_check_plan *plan, gf_seeded_search *search, gf_error *error) {
    gf_triage_queue *queue = &search->pool.queue;
    gf_triage_plan triage = {plan->dir, shrink_budget(plan, result->seconds), &result->explanation};
    int64_t ran = 1;
    for (gf_queued_failure *each = queue->waiting; each < queue->waiting + queue->count; each++) {
        gf_path kept;
        plan->progress(plan->config->sim->name, search->target.cases, "shrinking a failure");
        if (*result->failure.id.s) {
            if (!gf_finding_add_case(&kept, gf_finding_path(plan->dir, result->failure.id.s).s,
                                     &each->seen.input, error))
                return false;
            gf_drop_saved(&each->seen, plan->dir);
            continue;
        }
        if (!gf_triage(&result->failure, set, &each->seen, &triage, error))
            return false;
        if (*each->seen.saved.s)
            gf_list_add(open, each->seen.saved.s);
        const gf_search *numbers = search->target.search;
        result->failed_at = each->number < numbers->first ? 0 : each->number + 1;
        ran = each->number - numbers->first + search->stored + 1;
    }
    if (*result->failure.id.s) {
        result->end = GF_MET_A_FAILURE;
        result->cases = gf_clamp(result->cases, 1, ran);
    }
    return true;
}

static bool read_open_findings(gf_check_result *result, const gf_list *earlier, const char *dir,
                               gf_error *error) {
    GF_AUTO(gf_list) ids = {0};
    if (*result->failure.id.s)
        gf_list_add(&ids, result->failure.id.s);
    gf_list_add_missing(&ids, earlier);
    for (size_t i = 0; i < ids.count; i++) {
        GF_AUTO(gf_finding) finding = {0};
        if (gf_finding_read(&finding, gf_finding_path(dir, ids.items[i]).s, error) != GF_READ)
            return false;
        gf_findings_take(&result->open, &finding);
    }
    return true;
}

static bool search(gf_check_results *results, gf_list *open, gf_executor_set *set,
                   const gf_check_plan *plan, gf_error *error) {
    gf_check_result *result = &results->items[results->count - 1];
    GF_AUTO(gf_seeded_search) search = {0};
    GF_AUTO(gf_list) kept = {0};
    const gf_target *target = &search.target;
    gf_observer observer;
    double began = gf_now();
    if (!gf_observer_init(&observer, &set->domain, error) ||
        !gf_run_seeded_search(&search, plan, error))
        return false;
    gf_list_add_all(open, &search.pool.overdue);
    result->seconds = gf_now() - began;
    result->cases = target->cases;
    result->planned = search.planned < no_case_limit ? search.planned : 0;
    result->end = target->cases < search.planned && !search.exhaustion.is_complete
                      ? GF_RAN_OUT_OF_TIME
                      : GF_RAN_ALL;
    if (search.pool.queue.count + search.pool.overdue.count > 0)
        search.exhaustion = (gf_exhaustion){0};
    if (gf_stop_signal)
        result->end = GF_INTERRUPTED;
    result->situations = gf_situation_counts_of(&target->tally, &observer, NULL);
    bool ok = search.pool.queue.count > 0
                  ? make_finding(result, open, set, plan, &search, error)
                  : gf_has_moved(target, set, error) &&
                        (open->count > 0 || gf_has_shown_anything(target, error)) &&
                        gf_add_files_of(&kept, gf_kept_folder(set->config).s, error);
    return ok && gf_add_tested(&results->tested, set,
                               (gf_gathered){target->largest, &target->answers, &kept,
                                             result->seconds, target->slowest, target->rejected,
                                             &target->properties, search.exhaustion},
                               error);
}

bool gf_check(gf_check_results *results, const gf_check_plan *plan, gf_error *error) {
    gf_check_result *result = GF_APPEND(results->items, results->count);
    GF_AUTO(gf_executor_set) set = {0};
    GF_AUTO(gf_rechecked) earlier = {0};
    gf_check_plan rest = *plan;
    bool had_folder = gf_exists(plan->dir);
    double began = gf_now();
    gf_set_run_deadline(plan->is_timed ? began + plan->seconds : GF_FOREVER);
    bool ok = gf_executor_set_open(&set, plan->config, error) &&
              gf_recheck_all(&earlier, &set, &(gf_recheck_plan){plan->dir, plan->announce}, error);
    if (plan->is_timed)
        rest.seconds -= fmax(0, gf_now() - began - gf_grace_seconds);
    ok = ok && search(results, &earlier.open, &set, &rest, error) &&
         read_open_findings(result, &earlier.open, plan->dir, error);
    /* A failure that was excused leaves no trace. */
    if (!had_folder && rmdir(gf_join(plan->dir, GF_PENDING).s) == 0)
        rmdir(plan->dir);
    return ok;
}

gf_totals gf_check_totals(const gf_check_results *results) {
    gf_totals totals = {0};
    for (size_t i = 0; i < results->count; i++) {
        totals.cases += results->items[i].cases;
        totals.findings += results->items[i].open.count;
    }
    return totals;
}

void gf_check_results_free(gf_check_results *results) {
    for (size_t i = 0; i < results->count; i++) {
        gf_situation_counts_free(&results->items[i].situations);
        gf_findings_free(&results->items[i].open);
        gf_explanation_free(&results->items[i].explanation);
    }
    free(results->items);
    gf_tested_list_free(&results->tested);
    *results = (gf_check_results){0};
}
