/* A child in which models run. Whatever they do there, this process lives to report it. */
#ifndef GRIDFUZZ_MODEL_PROBE_H
#define GRIDFUZZ_MODEL_PROBE_H

#include "executors/models/messages.h"
#include "executors/process_run.h"
#include "loop/current_input.h"

/* What the probes of one configuration share, as only one of them runs at a time. The first two are
 * the caller's to set. */
typedef struct {
    const gf_domain *domain;
    gf_resource_limits resources;
    gf_current_input *current;
    int hand_file, log;
    size_t hand_size;
    gf_report_folder reports;
    gf_path folder;
} gf_probe_channels;

/* Does nothing the second time. */
bool gf_probe_channels_open(gf_probe_channels *channels, gf_error *error);
void gf_probe_channels_free(gf_probe_channels *channels);

/* All but the last are the caller's to set. */
typedef struct {
    gf_probe_channels *channels;
    gf_list command, environment;
    int results_file;
    const char *only_writable; /* as in gf_launch */
    gf_server server;
} gf_model_probe;

/* Sends a request, and starts the probe if it must. For both, false means that `result` has an
 * ending. A plain probe names a crash's frames, and keeps what was written on standard error. */
bool gf_send_request(gf_model_probe *probe, gf_result *result, gf_model_request request,
                     bool is_plain);
bool gf_await_reply(gf_model_reply *reply, gf_model_probe *probe, gf_result *result,
                    double seconds);
void gf_model_probe_free(gf_model_probe *probe);

double gf_model_time_limit(const gf_probe_channels *channels, const gf_case *c);

#endif
