#include "executors/hosted.h"

#include "executors/ending.h"
#include "system/affinity.h"

#include <stdlib.h>
#include <sys/mman.h>

/* A stored case may lie beyond the run's limits, so there is room for all that a file may hold. */
static void open_channels(gf_host_channels *channels) {
    gf_domain *widest = gf_alloc(sizeof *widest);
    if (!gf_domain_init(widest, channels->domain->sim, GF_SCOPE_FILE, NULL, GF_UNHEEDED) ||
        gf_most_packed_words(widest) < gf_most_packed_words(channels->domain))
        *widest = *channels->domain;
    channels->current_file = gf_memory_file();
    channels->current_size = gf_current_input_size(widest);
    channels->current = gf_place_current_input(
        gf_shared_memory(channels->current_file, channels->current_size), widest);
    channels->current->checks = channels->checks;
    channels->views_file = gf_memory_file();
    channels->views = gf_shared_memory(channels->views_file, sizeof *channels->views);
    free(widest);
}

void gf_host_channels_free(gf_host_channels *channels) {
    if (channels->current) {
        munmap(channels->current, channels->current_size);
        munmap(channels->views, sizeof *channels->views);
    }
    gf_close(&channels->current_file);
    gf_close(&channels->views_file);
}

static gf_host copy_of(const gf_host *host, bool is_plain) {
    gf_host copy = {.is_plain = is_plain,
                    .memory_limit = host->memory_limit,
                    .file_limit = host->file_limit,
                    .only_writable = host->only_writable};
    gf_list_add_all(&copy.command, &host->command);
    gf_list_add_all(&copy.environment, &host->environment);
    return copy;
}

void gf_hosted_init(gf_hosted *hosted, gf_host_channels *channels, const gf_host *host) {
    *hosted = (gf_hosted){channels, copy_of(host, false), copy_of(host, true), .owner = NULL};
}

void gf_hosted_free(gf_hosted *hosted) {
    gf_use_all_cores();
    gf_host_free(&hosted->warm);
    gf_host_free(&hosted->plain);
}

static gf_host *host_for(gf_hosted *hosted, gf_run_mode mode) {
    gf_host_channels *channels = hosted->channels;
    gf_host *host = mode == GF_RUN_PLAIN ? &hosted->plain : &hosted->warm;
    if (!channels->current)
        open_channels(channels);
    host->current = channels->current;
    host->input_file = channels->current_file;
    host->results_file = channels->views_file;
    return host;
}

bool gf_ask_host(gf_executor *executor, gf_result *result, const gf_case *c, gf_run_mode mode,
                 gf_host_request request) {
    gf_hosted *hosted = executor->context;
    gf_host *host = host_for(hosted, mode);
    gf_host_channels *channels = hosted->channels;
    gf_host_reply reply = {0};
    bool ok = gf_host_start(host, result); /* which may run cases of its own */
    gf_set_current_input(channels->current, channels->domain, c);
    channels->views->size = channels->views->edge_count = 0;
    channels->views->claims.is_rejected = false;
    channels->views->claims.broken_count = 0;
    host->server.last_signal = executor->tells_stack ? executor->stack_signal : 0;
    request.executor = executor->id;
    request.needs_one_core = hosted->needs_one_core;
    request.core = gf_stay_on_core();
    double began = gf_now();
    ok = ok && gf_host_send(host, result, request) &&
         gf_host_await(&reply, host, result, gf_timeout_of(executor, channels->domain, c, mode));
    gf_set_time_taken(result, &host->server.watch, began);
    gf_span views = gf_recorded_views(channels->views);
    gf_text_truncate(&result->views_copy, 0);
    gf_text_add(&result->views_copy, views.data, views.size);
    result->views = gf_span_of(&result->views_copy);
    if (result->ending.kind == GF_BROKEN)
        gf_set_failure(&result->ending, GF_BROKEN, "", "%s %s", executor->name,
                       result->ending.summary);
    return ok && reply.result;
}

void gf_solve_in_host(gf_executor *self, gf_result *result, const gf_case *c, gf_run_mode mode) {
    gf_ask_host(self, result, c, mode,
                (gf_host_request){.task = GF_RUN_CASE, .is_last = mode == GF_RUN_PLAIN});
    result->was_warm = mode != GF_RUN_PLAIN;
    gf_hosted *hosted = self->context;
    const gf_recording *views = hosted->channels->views;
    size_t count = gf_shorter(views->edge_count, GF_COUNT(hosted->edges));
    memcpy(hosted->edges, views->edges, count * sizeof *hosted->edges);
    self->edges = gf_counts_in_words(hosted->edges, count);
    result->reached_new_code =
        result->was_warm && gf_reach_edges(&hosted->reached, hosted->edges, count);
}

static void renew(gf_executor *self) {
    gf_host_renew(&((gf_hosted *)self->context)->warm);
}

static void restart(gf_executor *self) {
    gf_server_stop(&((gf_hosted *)self->context)->warm.server);
}

static bool is_set_up(const gf_executor *self) {
    return ((const gf_hosted *)self->context)->warm.server.process.reaper != 0;
}

gf_executor gf_hosted_executor(gf_hosted *hosted, int id) {
    return (gf_executor){.id = id,
                         .solve = gf_solve_in_host,
                         .renew = renew,
                         .restart = restart,
                         .is_set_up = is_set_up,
                         .context = hosted};
}
