#include "executors/models/model_probe.h"

#include "executors/ending.h"
#include "host/scratch.h"
#include "input/moves.h"

#include <sys/mman.h>

bool gf_probe_channels_open(gf_probe_channels *channels, gf_error *error) {
    if (channels->current)
        return true;
    if (!gf_report_folder_open(&channels->reports, error) ||
        !gf_scratch_folder(&channels->folder, "model", error))
        return false;
    channels->log = gf_memory_file();
    channels->hand_file = gf_memory_file();
    channels->hand_size = gf_current_input_size(channels->domain);
    channels->current = gf_shared_memory(channels->hand_file, channels->hand_size);
    return true;
}

void gf_probe_channels_free(gf_probe_channels *channels) {
    if (channels->current) {
        munmap(channels->current, channels->hand_size);
        gf_remove_tree(channels->folder.s);
    }
    gf_close(&channels->log);
    gf_close(&channels->hand_file);
    gf_report_folder_free(&channels->reports);
}

double gf_model_time_limit(const gf_probe_channels *channels, const gf_case *c) {
    double size = (double)gf_case_size(c);
    double steps = (double)gf_count_steps(channels->domain, c);
    double given = channels->resources.seconds;
    return given > 0 ? given : 2 + 7e-4 * size + 1e-6 * size * steps;
}

static void name_the_step(gf_failure *ending, const gf_current_input *current) {
    if (current->running == GF_NOBODY || ending->kind == GF_BROKEN)
        return;
    if (current->step != GF_STEP_OF_SETUP)
        gf_set_step(ending, current->step);
    else
        gf_set_failure(ending, ending->kind, ending->site, "before its first case, %s",
                       ending->summary);
}

static bool tell_of_death(gf_result *result, gf_probe_channels *channels, gf_exit exit) {
    gf_current_input *current = channels->current;
    GF_AUTO(gf_text) report = gf_take_reports(&channels->reports);
    gf_read_descriptor(&result->log, channels->log);
    gf_read_ending(result, exit, &report);
    current->misuse[sizeof current->misuse - 1] = '\0';
    if (*current->misuse)
        gf_set_failure(&result->ending, GF_BROKEN, "", "%s", current->misuse);
    else if (current->running == GF_NOBODY && !gf_was_killed(exit) && !exit.out_of_memory &&
             current->step == GF_STEP_OF_SETUP)
        gf_set_failure(&result->ending, GF_BROKEN, "", "cannot be started: %s\n%s",
                       result->ending.summary, gf_string(&result->log));
    name_the_step(&result->ending, current);
    return false;
}

static bool start(gf_model_probe *probe, gf_result *result, bool is_plain) {
    gf_probe_channels *channels = probe->channels;
    GF_AUTO(gf_list) environment = {0};
    gf_list_add_all(&environment, &probe->environment);
    gf_sanitize_subject(&environment, is_plain ? GF_RUN_PLAIN : GF_RUN_WARM);
    gf_launch launch = {.command = &probe->command,
                        .has_sanitizer = gf_ends_with(probe->command.items[0], "asan"),
                        .environment = &environment,
                        .folder = channels->folder.s,
                        .only_writable = probe->only_writable,
                        .descriptors = {[2] = is_plain ? channels->log : 0,
                                        [GF_HAND_DESCRIPTOR] = channels->hand_file,
                                        [GF_RESULTS_DESCRIPTOR] = probe->results_file,
                                        [GF_REPORT_DESCRIPTOR] = channels->reports.descriptor},
                        .memory_limit = channels->resources.memory,
                        .file_limit = channels->resources.output};
    gf_error told_by_its_death;
    channels->current->step = GF_STEP_OF_SETUP;
    return gf_server_start(&probe->server, launch, &told_by_its_death) ||
           tell_of_death(result, channels, probe->server.process.exit);
}

bool gf_send_request(gf_model_probe *probe, gf_result *result, gf_model_request request,
                     bool is_plain) {
    gf_current_input *current = probe->channels->current;
    current->misuse[0] = '\0';
    current->running = GF_NOBODY;
    if (is_plain)
        gf_empty_file(probe->channels->log);
    if (!probe->server.process.reaper && !start(probe, result, is_plain))
        return false;
    current->step = 0;
    /* If it has died, waiting for its reply shows that. */
    gf_write_all(probe->server.requests, &request, sizeof request);
    return true;
}

bool gf_await_reply(gf_model_reply *reply, gf_model_probe *probe, gf_result *result,
                    double seconds) {
    gf_exchange exchange = gf_server_ask(&probe->server, "", 0, reply, sizeof *reply, seconds);
    if (exchange == GF_SERVER_SILENT) {
        gf_set_hang(result, seconds);
        name_the_step(&result->ending, probe->channels->current);
        return false;
    }
    if (exchange == GF_SERVER_DIED)
        return tell_of_death(result, probe->channels, probe->server.process.exit);
    if (reply->is_over)
        gf_server_stop(&probe->server);
    return !reply->died ||
           tell_of_death(result, probe->channels, (gf_exit){.status = reply->status});
}

void gf_model_probe_free(gf_model_probe *probe) {
    gf_server_stop(&probe->server);
    gf_list_free(&probe->command);
    gf_list_free(&probe->environment);
}
