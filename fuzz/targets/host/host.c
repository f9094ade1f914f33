/* A host: has tested code in its process, in one build, and runs it for gridfuzz or for a debugger.
 *
 *   host-BUILD SIM IMPLEMENTATION FILE           runs one case
 *   host-BUILD MODULE FOLDER DESCRIPTION FILE    the same for a model
 *
 * In place of FILE, and of IMPLEMENTATION, comes a word from modules/host_messages.h. */
#include "compare/views_text.h"
#include "input/reader.h"
#include "input/registry.h"
#include "loop/environment.h"
#include "loop/runner.h"
#include "modules/heap.h"
#include "support/mapping.h"
#include "targets/configured/configured.h"
#include "targets/host/fork_server.h"
#include "targets/host/known_deaths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

__attribute__((visibility("default"))) const char *__asan_default_options(void);

const char *__asan_default_options(void) {
    return GF_SANITIZE_ALWAYS;
}

/* The linker marks where the edge counters of a simulation's own implementations lie, if any do. */
extern uint8_t __start___sancov_cntrs[] __attribute__((weak));
extern uint8_t __stop___sancov_cntrs[] __attribute__((weak));

static struct {
    gf_local_set local;
    gf_test test;
    gf_result result;
    void *worker_file;
    gf_search *search;
    gf_runner runner;
} host;

static bool open_solvers(const char *name, gf_scope scope, gf_error *error) {
    const gf_simulation *sim = gf_registered_named(name);
    gf_counts edges = {__start___sancov_cntrs,
                       (uintptr_t)__stop___sancov_cntrs - (uintptr_t)__start___sancov_cntrs, 1};
    if (!sim)
        return gf_fail(error, "%s: is no simulation of this program", name);
    if (!gf_domain_init(&host.local.domain, sim, scope,
                        scope == GF_SCOPE_FILE ? NULL : getenv(GF_ENV_LIMITS), error))
        return false;
    gf_open_local_set(&host.local, host.local.current);
    bool ok = gf_add_solvers(&host.local, edges, error);
    host.test = host.local.test;
    return ok;
}

/* They are folded, if there are more than a caller has room for. */
static void hand_over_edges(gf_recording *to, const gf_edge_counters *edges) {
    to->edge_count = (uint32_t)gf_shorter(edges->count, GF_COUNT(to->edges));
    if (edges->count == 0)
        return;
    memcpy(to->edges, edges->counters, to->edge_count * sizeof *to->edges);
    for (size_t i = to->edge_count; i < edges->count; i++)
        to->edges[i % GF_COUNT(to->edges)] += edges->counters[i];
}

/* The case is new each time, so that its cells have exactly their size. */
static int run_case(const gf_host_request *request, const gf_outcome **outcome) {
    gf_local_set *local = &host.local;
    gf_rng rng = request->rng;
    GF_AUTO(gf_case) c = {0};
    gf_get_current_input(&c, local->current, &local->domain);
    if (request->task == GF_MAKE_LEGAL)
        return local->move_filter.play(&local->move_filter, &c, (gf_filtering)request->filtering,
                                       &rng);
    gf_executor *executor = gf_local_executor(local, request->executor);
    const gf_edge_counters *edges =
        local->filter ? local->filter->module.edges : &(gf_edge_counters){0};
    if (edges->count > 0)
        memset(edges->counters, 0, edges->count * sizeof *edges->counters);
    if (request->task == GF_SEEK_LOST_MEMORY)
        gf_seek_lost_memory(executor, &host.result, &c);
    else
        gf_execute(executor, &host.result, &c, GF_RUN_WARM);
    if (host.result.ending.kind == GF_LEAK)
        _exit(GF_EXIT_FINDINGS);
    hand_over_edges(local->subjects_views, edges);
    *outcome = &host.result.outcome;
    return true;
}

static int serve_cases(char **words, int count) {
    gf_local_set *local = &host.local;
    gf_error error;
    gf_watch_for_lost_blocks(false);
    local->current = gf_map_file(GF_INPUT_DESCRIPTOR);
    local->references_views = local->subjects_views = gf_map_file(GF_RESULTS_DESCRIPTOR);
    if (count == GF_MODEL_WORDS
            ? !gf_open_model(local, words, strcmp(words[count], GF_SERVE_REFERENCE) == 0, &error)
            : !open_solvers(words[1], GF_SCOPE_FILE, &error))
        gf_refuse_model(local->current, "cannot be tested: %s", error.message);
    return gf_serve(run_case, &local->current->process);
}

/* Each fork opens a loop of its own. */
static int run_loop(const gf_host_request *request, const gf_outcome **outcome) {
    (void)outcome;
    if (!host.runner.block &&
        !gf_runner_open(&host.runner, &host.test, host.worker_file, host.search))
        return GF_LOOP_BROKEN;
    return (int)(request->task == GF_RUN_LOOP ? gf_run_cases : gf_run_case_again)(&host.runner);
}

static int serve_loop(const char *sim) {
    gf_error error;
    host.worker_file = gf_map_file(GF_INPUT_DESCRIPTOR);
    host.search = gf_map_file(GF_RESULTS_DESCRIPTOR);
    gf_current_input *current = host.local.current =
        gf_current_input_of(gf_block_in(host.worker_file));
    if (sim ? !open_solvers(sim, GF_SCOPE_OWN, &error)
            : !gf_open_configured(&host.test, &host.local, &error))
        gf_refuse_model(current, "cannot be tested: %s", error.message);
    gf_watch_deaths(gf_block_in(host.worker_file));
    return gf_serve(run_loop, &current->process);
}

static gf_executor *open_solver_named(char **words, gf_error *error) {
    if (!open_solvers(words[1], GF_SCOPE_FILE, error))
        return NULL;
    for (size_t i = 0; i < host.test.subject_count; i++)
        if (strcmp(host.test.subjects[i].name, words[2]) == 0)
            return &host.test.subjects[i];
    gf_set_error(error, "%s does not run here", words[2]);
    return strcmp(words[2], "reference") == 0 ? host.test.reference : NULL;
}

static int run_file(char **words, int count) {
    gf_local_set *local = &host.local;
    GF_AUTO(gf_case) c = {0};
    gf_error error;
    gf_executor *executor = count == GF_MODEL_WORDS ? gf_open_model(local, words, false, &error)
                                                    : open_solver_named(words, &error);
    if (!executor || !gf_read_case_file(&c, words[count], &local->domain, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return GF_EXIT_TROUBLE;
    }
    /* As beside a reference, so that a debugger sees all that a run would ask. */
    local->current->checks.compares_legality =
        local->domain.layout.moves && local->models[1].module.legal;
    gf_set_current_input(local->current, &local->domain, &c);
    gf_execute(executor, &host.result, &c, GF_RUN_WARM);
    GF_AUTO(gf_text) answer = gf_answer_text(&local->domain, &host.result);
    if (host.result.ending.kind != GF_PASS)
        fprintf(stderr, "%s\n", host.result.ending.summary);
    return printf("%s%s", gf_string(&host.result.outcome.steps), gf_string(&answer)) < 0
               ? GF_EXIT_TROUBLE
               : GF_EXIT_CLEAN;
}

int main(int argc, char **argv) {
    int count = argc - 1; /* of the words before the last */
    const char *last = argv[count];
    bool has_module = count == GF_MODEL_WORDS && gf_open_model;
    if (strcmp(last, GF_SERVE_LOOP) == 0 && (count == 2 || gf_open_configured))
        return serve_loop(count == 2 ? argv[1] : NULL);
    if (gf_starts_with(last, GF_SERVE_SUBJECT) && (has_module || count == 2))
        return serve_cases(argv, count);
    if (has_module || count == 3)
        return run_file(argv, count);
    fprintf(stderr, "usage: %s SIM IMPLEMENTATION FILE, or MODULE FOLDER DESCRIPTION FILE\n",
            argv[0]);
    return GF_EXIT_TROUBLE;
}
