#include "executors/host.h"

#include "executors/ending.h"
#include "support/tree.h"
#include "system/install.h"
#include "system/scratch.h"

void gf_name_the_step(gf_failure *ending, const gf_current_input *current) {
    if (current->running == GF_NOBODY || current->step == GF_NO_STEP || ending->kind == GF_BROKEN)
        return;
    gf_failure before = *ending;
    if (current->step != GF_STEP_OF_SETUP)
        gf_set_step_and_move(ending, current->step, &current->other_move);
    else
        gf_format(ending->summary, sizeof ending->summary, "before its first case, %s",
                  before.summary);
}

/* ASan's own word would be for the way in which the guard is made. */
static void name_the_stray_access(gf_failure *ending, gf_current_input *current) {
    const char *const of_asan[] = {"use-after-poison", "unknown-crash"};
    gf_failure before = *ending;
    const char *rest = before.summary;
    current->stray_access[sizeof current->stray_access - 1] = '\0';
    for (size_t i = 0; i < GF_COUNT(of_asan); i++)
        rest += gf_starts_with(rest, of_asan[i]) ? strlen(of_asan[i]) : 0;
    if (*current->stray_access && gf_is_death(ending->kind))
        gf_format(ending->summary, sizeof ending->summary, "%s%s: %s",
                  rest > before.summary ? "buffer-overflow" : "", rest, current->stray_access);
    current->stray_access[0] = '\0';
}

static bool tell_of_death(gf_result *result, gf_host *host, gf_exit exit) {
    gf_current_input *current = host->current;
    GF_AUTO(gf_text) report = gf_take_reports(&host->reports);
    gf_read_descriptor(&result->log, host->log);
    gf_read_ending(result, exit, &report);
    name_the_stray_access(&result->ending, current);
    current->misuse[sizeof current->misuse - 1] = '\0';
    if (*current->misuse)
        gf_set_failure(&result->ending, GF_BROKEN, "", "%s", current->misuse);
    else if (current->running == GF_NOBODY && current->step == GF_STEP_OF_SETUP &&
             !gf_was_killed(exit) && !exit.out_of_memory)
        gf_set_failure(&result->ending, GF_BROKEN, "", "cannot be started: %s\n%s",
                       result->ending.summary, gf_string(&result->log));
    gf_name_the_step(&result->ending, current);
    return false;
}

static bool tell_of_silence(gf_result *result, const gf_host *host) {
    gf_set_hang(&result->ending, &host->server.watch);
    gf_name_the_step(&result->ending, host->current);
    return false;
}

static bool open_files(gf_host *host, gf_result *result) {
    gf_error error;
    if (!host->log && gf_report_folder_open(&host->reports, &error) &&
        gf_scratch_folder(&host->folder, "host", &error))
        host->log = gf_memory_file();
    else if (!host->log)
        gf_set_failure(&result->ending, GF_BROKEN, "", "%s", error.message);
    return host->log != 0;
}

bool gf_host_start(gf_host *host, gf_result *result) {
    if (host->server.process.reaper)
        return true;
    if (!open_files(host, result))
        return false;
    GF_AUTO(gf_list) environment = {0};
    gf_list_add_all(&environment, &host->environment);
    gf_list_addf(&environment, GF_ENV_SCRATCH "=%s", host->folder.s);
    gf_sanitize_subject(&environment, host->is_plain ? GF_RUN_PLAIN : GF_RUN_WARM);
    gf_launch launch = {.command = &host->command,
                        .has_sanitizer = !gf_ends_with(host->command.items[0], "optimized"),
                        .environment = &environment,
                        .folder = host->folder.s,
                        .only_writable = host->only_writable,
                        .descriptors = {[2] = host->is_plain ? host->log : 0,
                                        [GF_INPUT_DESCRIPTOR] = host->input_file,
                                        [GF_RESULTS_DESCRIPTOR] = host->results_file,
                                        [GF_REPORT_DESCRIPTOR] = host->reports.descriptor},
                        .memory_limit = host->memory_limit,
                        .file_limit = host->file_limit};
    gf_error why;
    host->current->misuse[0] = '\0';
    host->current->running = GF_NOBODY;
    host->current->step = GF_STEP_OF_SETUP;
    gf_exchange start = gf_server_start(&host->server, launch, &why);
    if (start == GF_SERVER_UNSTARTED)
        gf_set_failure(&result->ending, GF_BROKEN, "", "cannot be started: %s", why.message);
    if (start == GF_SERVER_SILENT)
        return tell_of_silence(result, host);
    return start == GF_SERVER_DIED ? tell_of_death(result, host, host->server.process.exit)
                                   : start == GF_REPLIED;
}

bool gf_host_send(gf_host *host, gf_result *result, gf_host_request request) {
    if (host->is_plain && host->log)
        gf_empty_file(host->log);
    if (!gf_host_start(host, result))
        return false;
    host->current->misuse[0] = '\0';
    host->current->running = GF_NOBODY;
    host->current->step = GF_NO_STEP;
    /* If it has died, waiting for its reply shows that. */
    gf_write_all(host->server.requests, &request, sizeof request);
    return true;
}

static bool read_outcome(gf_outcome *outcome, gf_server *server, const gf_host_reply *reply) {
    gf_text *texts[] = {&outcome->answer, &outcome->steps, &outcome->route, &outcome->route_answer};
    for (size_t i = 0; i < GF_COUNT(texts); i++) {
        uint64_t size = reply->sizes[i];
        if (size > INT32_MAX ||
            (size > 0 && !gf_read_exactly(server->replies, gf_text_extend(texts[i], size), size))) {
            gf_server_stop(server);
            return false;
        }
    }
    return true;
}

bool gf_host_await(gf_host_reply *reply, gf_host *host, gf_result *result, double seconds) {
    gf_server *server = &host->server;
    gf_exchange exchange = gf_server_ask(server, "", 0, reply, sizeof *reply, seconds);
    if (exchange == GF_SERVER_SILENT)
        return tell_of_silence(result, host);
    if (exchange == GF_SERVER_DIED || !read_outcome(&result->outcome, server, reply))
        return tell_of_death(result, host, server->process.exit);
    if (reply->is_over)
        gf_server_stop(server);
    return !reply->died || tell_of_death(result, host, (gf_exit){.status = reply->status});
}

void gf_host_renew(gf_host *host) {
    GF_AUTO(gf_result) result = {0};
    gf_host_reply reply;
    if (host->server.process.reaper &&
        gf_host_send(host, &result, (gf_host_request){.core = -1, .is_last = true}))
        gf_host_await(&reply, host, &result, GF_FOREVER);
}

void gf_host_free(gf_host *host) {
    gf_server_stop(&host->server);
    gf_list_free(&host->command);
    gf_list_free(&host->environment);
    gf_close(&host->log);
    gf_report_folder_free(&host->reports);
    if (*host->folder.s)
        gf_remove_tree(host->folder.s);
}
