#include "run/check.h"

#include "triage/recheck.h"

#include <math.h>
#include <unistd.h>

enum {
    DEFAULT_CASES = 10000,
    DEFAULT_MODEL_CASES = 200000,
    DEFAULT_SECONDS = 20,
    SHRINK_SECONDS = 60,
    LEAST_SHRINK_SECONDS = 3
};

static const int64_t no_case_limit = INT64_MAX / 2;

void gf_set_check_limits(gf_check_plan *plan, int64_t cases, double seconds,
                         const gf_config *configs, size_t config_count) {
    plan->is_timed = seconds > 0;
    if (cases == 0 && seconds == 0) {
        cases = gf_tests_models(configs) ? DEFAULT_MODEL_CASES : DEFAULT_CASES;
        seconds = DEFAULT_SECONDS;
    }
    plan->cases = cases > 0 ? cases : no_case_limit;
    plan->seconds = (seconds > 0 ? seconds : GF_FOREVER) / (double)config_count;
}

/* The first that is not excused makes the finding. The others are kept with it, so that how many
 * jobs ran changes nothing but that. */
static bool make_finding(gf_check_result *result, gf_executor_set *set, const gf_check_plan *plan,
                         gf_jobs_result *jobs, gf_error *error) {
    double left = fmax(plan->seconds - result->seconds, LEAST_SHRINK_SECONDS);
    gf_triage_plan triage = {plan->dir, plan->is_timed ? left : SHRINK_SECONDS,
                             &result->explanation};
    for (gf_pending_failure *seen = jobs->failures; seen < jobs->failures + jobs->failure_count;
         seen++) {
        gf_path kept;
        plan->progress(plan->config->sim->name, jobs->done, "shrinking a failure");
        if (!*result->failure.id.s
                ? !gf_triage(&result->failure, set, seen, &triage, error)
                : !gf_finding_add_case(&kept, gf_finding_path(plan->dir, result->failure.id.s).s,
                                       &seen->input, error))
            return false;
        gf_drop_saved(seen, plan->dir);
    }
    if (*result->failure.id.s) {
        result->end = GF_MET_A_FAILURE;
        result->failed_at = jobs->first_failure + 1;
        result->cases = gf_min(result->failed_at, jobs->done + 1);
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
    GF_AUTO(gf_jobs_result) jobs = {0};
    gf_observer observer;
    double began = gf_now();
    if (!gf_observer_init(&observer, &set->domain, error) || !gf_run_jobs(&jobs, plan, error))
        return false;
    gf_list_add_all(open, &jobs.overdue);
    result->seconds = gf_now() - began;
    result->cases = jobs.done;
    result->planned = plan->cases == no_case_limit ? 0 : plan->cases;
    result->end = jobs.done < plan->cases ? GF_RAN_OUT_OF_TIME : GF_RAN_ALL;
    if (gf_stop_signal)
        result->end = GF_INTERRUPTED;
    result->situations = gf_situation_counts_of(&jobs.tally, &observer, NULL);
    if (jobs.failure_count == 0 && !gf_has_moved(set, jobs.largest, jobs.done, error))
        return false;
    GF_AUTO(gf_list) kept = {0};
    return (jobs.failure_count > 0
                ? make_finding(result, set, plan, &jobs, error)
                : gf_add_files_of(&kept, gf_kept_folder(set->config).s, error)) &&
           gf_add_tested(
               &results->tested, set,
               (gf_gathered){jobs.largest, &jobs.answers, &kept, result->seconds, jobs.slowest},
               error);
}

bool gf_check(gf_check_results *results, const gf_check_plan *plan, gf_error *error) {
    gf_check_result *result = GF_APPEND(results->items, results->count);
    GF_AUTO(gf_executor_set) set = {0};
    GF_AUTO(gf_rechecked) earlier = {0};
    bool had_folder = gf_exists(plan->dir);
    bool ok =
        gf_executor_set_open(&set, plan->config, error) &&
        gf_recheck_all(&earlier, &set, &(gf_recheck_plan){plan->dir, plan->announce}, error) &&
        search(results, &earlier.open, &set, plan, error) &&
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
