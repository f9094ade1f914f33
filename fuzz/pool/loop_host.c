#include "pool/loop_host.h"

#include "executors/ending.h"

static const double seconds_between_looks = 0.02;

/* A set-up may load any number of sides, and forks count their memory again. */
enum { TIMES_THE_MEMORY_LIMIT = 8 };

void gf_loop_host_init(gf_loop_host *h, const gf_job *job, const gf_executor_set *set, int file,
                       gf_worker_block *block) {
    *h = (gf_loop_host){.job = job, .set = set, .block = block};
    h->host.input_file = file;
    h->host.results_file = job->target->file;
    h->host.current = gf_current_input_of(block);
    h->host.memory_limit = TIMES_THE_MEMORY_LIMIT * set->config->resources.memory;
    gf_ready_loop_host(&h->host, set->config, job->build);
    gf_add_config_to_environment(&h->host.environment, set->config);
}

void gf_loop_host_free(gf_loop_host *h) {
    gf_host_free(&h->host);
}

static bool has_timed_out(const gf_loop_host *h, const gf_stopwatch *stall) {
    const gf_current_input *current = h->host.current;
    const gf_executor *executor = gf_executor_at(h->set, h->job->build, current->running);
    GF_AUTO(gf_case) c = {0};
    if (!executor || gf_charged_seconds(stall) <= executor->timeout.base)
        return false;
    gf_get_current_input(&c, current, &h->set->domain);
    return gf_charged_seconds(stall) > gf_timeout_of(executor, &h->set->domain, &c, GF_RUN_WARM);
}

/* Which side has taken the memory shows only when each runs alone, so this may be excused. */
static bool has_spent_its_memory(gf_loop_host *h) {
    int64_t growth = gf_private_bytes(h->host.current->process) - h->bytes_at_start;
    gf_memory_state state = gf_judge_memory(growth, h->set->config->resources.memory);
    if (state != GF_MEMORY_IS_FINE)
        h->block->has_grown = true;
    return state == GF_MEMORY_IS_SPENT;
}

/* Returns false if it has had to stop the host, with the reason as `ending`. */
static bool watch(gf_loop_host *h, gf_failure *ending) {
    const gf_current_input *current = h->host.current;
    gf_server *server = &h->host.server;
    gf_watchdog watchdog = {0};
    while (ending->kind == GF_PASS && !gf_wait_readable(server->replies, seconds_between_looks)) {
        if (has_spent_its_memory(h))
            gf_set_failure(ending, GF_CRASH, GF_SITE_KILLED, "it went past the memory limit");
        if (!gf_watchdog_sees_stall(&watchdog, current->serial << 8 | (uint8_t)current->running) ||
            current->running == GF_NOBODY)
            continue;
        gf_stopwatch_read(&watchdog.stall, gf_usage_of(server->process.reaper), gf_now());
        if (has_timed_out(h, &watchdog.stall))
            gf_set_hang(ending, &watchdog.stall);
    }
    if (ending->kind == GF_PASS)
        return true;
    gf_server_stop(server);
    gf_name_the_step(ending, current);
    return false;
}

static bool start(gf_loop_host *h, gf_result *result) {
    if (h->block->has_grown)
        gf_host_renew(&h->host);
    h->block->has_grown = false;
    if (h->host.server.process.reaper)
        return true;
    bool ok = gf_host_start(&h->host, result);
    h->bytes_at_start = gf_private_bytes(h->host.current->process);
    return ok;
}

/* A death that is known has no report of its own, and takes the first one's. */
static void recall_death(gf_loop_host *h, gf_failure *ending) {
    gf_worker_block *block = h->block;
    size_t place = block->death / 2 % GF_KNOWN_DEATHS;
    gf_failure *known = &h->reported_deaths[place];
    if (block->death == 0 || !gf_is_death(ending->kind) || gf_may_be_excused(ending))
        return;
    if (block->reported_deaths[place] != block->death) {
        block->reported_deaths[place] = block->death;
        *known = *ending;
        return;
    }
    gf_set_failure(ending, known->kind, known->site, "%s", gf_without_step(known->summary));
    ending->stack = known->stack;
    gf_name_the_step(ending, h->host.current);
}

static bool ask(gf_host_reply *reply, gf_loop_host *h, gf_result *result, gf_host_request request) {
    h->block->death = 0;
    return start(h, result) && gf_host_send(&h->host, result, request) &&
           watch(h, &result->ending) && gf_host_await(reply, &h->host, result, GF_FOREVER);
}

gf_loop_result gf_run_cases_in_host(gf_loop_host *h) {
    GF_AUTO(gf_result) result = {0};
    gf_worker_block *block = h->block;
    gf_host_reply reply;
    if (ask(&reply, h, &result, (gf_host_request){.task = GF_RUN_LOOP, .core = -1}))
        return (gf_loop_result)reply.result;
    recall_death(h, &result.ending);
    block->failure = result.ending;
    block->failed_in = h->host.current->running;
    block->has_died = true;
    h->host.current->running = GF_NOBODY;
    return GF_CASE_FAILS;
}

bool gf_fails_in_new_host(gf_loop_host *h, const gf_case *c) {
    GF_AUTO(gf_result) result = {0};
    gf_host_reply reply;
    gf_host_renew(&h->host);
    gf_set_current_input(h->host.current, &h->set->domain, c);
    gf_host_request request = {.task = GF_RUN_LOOPS_CASE_AGAIN, .core = -1, .is_last = true};
    return !ask(&reply, h, &result, request) || reply.result == GF_CASE_FAILS;
}
