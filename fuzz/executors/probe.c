#include "executors/probe.h"

#include "executors/ending.h"
#include "executors/probe_messages.h"
#include "host/affinity.h"
#include "host/install.h"
#include "runtime/protocol.h"

const char *const gf_builds[3] = {"asan", "msan", "optimized"};

gf_path gf_probe_path(const char *build) {
    return gf_helper_path(gf_namef("probe-%s", build).s);
}

static bool start(gf_probe *probe, gf_server *server, gf_run_mode mode, gf_error *error) {
    if (!gf_report_folder_open(&probe->reports, error))
        return false;
    gf_list command = {0};
    gf_list environment = {0};
    gf_list_add(&command, gf_probe_path(probe->build).s);
    gf_list_add(&command, probe->sim->name);
    gf_sanitize_subject(&environment, mode);
    if (!probe->log)
        probe->log = gf_memory_file();
    gf_empty_file(probe->log);
    gf_launch launch = {
        .command = &command,
        .has_sanitizer = strcmp(probe->build, "optimized") != 0,
        .environment = &environment,
        .descriptors = {[2] = probe->log, [GF_REPORT_DESCRIPTOR] = probe->reports.descriptor},
        .file_limit = 1 << 24};
    bool ok = gf_server_start(server, launch, error);
    gf_list_free(&command);
    gf_list_free(&environment);
    return ok;
}

static void write_request(gf_probe *probe, int id, const gf_case *c, bool in_a_fork) {
    gf_request request = {.subject = id,
                          .rows = c->rows,
                          .columns = c->columns,
                          .move_count = gf_move_count(c),
                          .in_a_fork = in_a_fork,
                          .core = gf_stay_on_core()};
    memcpy(request.header, c->header, sizeof request.header);
    gf_text_truncate(&probe->request, 0);
    gf_text_add(&probe->request, &request, sizeof request);
    gf_text_add(&probe->request, c->cells, gf_area(c) * sizeof *c->cells);
    for (size_t i = 0; i < request.move_count; i++)
        gf_text_add(&probe->request, gf_move(c, i), sizeof request.header);
}

static bool read_outcome(gf_outcome *outcome, const gf_server *server, const gf_reply *reply) {
    gf_text *texts[] = {&outcome->answer, &outcome->steps, &outcome->route, &outcome->route_answer};
    for (size_t i = 0; i < GF_COUNT(texts); i++)
        if (reply->sizes[i] > INT32_MAX ||
            !gf_read_exactly(server->replies, gf_text_extend(texts[i], reply->sizes[i]),
                             reply->sizes[i]))
            return false;
    return true;
}

static double time_limit(const gf_probe *probe, const gf_case *c, gf_run_mode mode) {
    double for_size = 2e-5 * (double)gf_area(c) + 5e-3 * (double)gf_move_count(c);
    if (mode == GF_RUN_SHORT)
        return 0.1 + for_size;
    return probe->timeout > 0 ? probe->timeout : 3 + for_size;
}

static void solve(gf_executor *self, gf_result *result, const gf_case *c, gf_run_mode mode) {
    gf_probe *probe = self->context;
    gf_server fresh = {0};
    /* Without sanitizers, a fork costs a small part of what a start does. */
    bool forks = mode == GF_RUN_PLAIN && !self->is_instrumented;
    gf_server *server = forks ? &probe->unused : mode == GF_RUN_PLAIN ? &fresh : &probe->server;
    gf_error error;
    if (!server->process.reaper && !start(probe, server, mode, &error)) {
        GF_AUTO(gf_text) report = gf_take_reports(&probe->reports);
        bool killed = gf_was_killed(server->process.exit);
        gf_set_failure(&result->ending, killed ? GF_CRASH : GF_BROKEN, GF_SITE_KILLED, "%s%s",
                       error.message, gf_string(&report));
        return;
    }
    result->was_warm = mode != GF_RUN_PLAIN;
    write_request(probe, self->id, c, forks);
    gf_reply reply;
    gf_exchange exchange = gf_server_ask(server, probe->request.data, probe->request.size, &reply,
                                         sizeof reply, time_limit(probe, c, mode));
    if (exchange == GF_SERVER_SILENT) {
        gf_set_hang(result, time_limit(probe, c, mode));
    } else if (exchange == GF_SERVER_DIED || !read_outcome(&result->outcome, server, &reply)) {
        gf_server_stop(server);
        GF_AUTO(gf_text) report = gf_take_reports(&probe->reports);
        gf_read_descriptor(&result->log, probe->log);
        gf_empty_file(probe->log);
        gf_read_ending(result, server->process.exit, &report);
    }
    gf_server_stop(&fresh);
}

gf_executor gf_probe_subject(gf_probe *probe, int id) {
    return (gf_executor){.id = id,
                         .name = gf_subject_name(probe->sim, id),
                         .build = probe->build,
                         .is_instrumented = strcmp(probe->build, "optimized") != 0,
                         .solve = solve,
                         .context = probe};
}

void gf_probe_close(gf_probe *probe) {
    gf_use_all_cores();
    gf_server_stop(&probe->server);
    gf_server_stop(&probe->unused);
    gf_report_folder_free(&probe->reports);
    gf_close(&probe->log);
    gf_text_free(&probe->request);
}
