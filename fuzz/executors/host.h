/* A host: a fork server that has tested code in its process. Whatever that does there, this process
 * lives to report it, and a crash costs a fork. */
#ifndef GRIDFUZZ_HOST_H
#define GRIDFUZZ_HOST_H

#include "executors/sanitizers.h"
#include "executors/server.h"
#include "loop/current_input.h"
#include "modules/host_messages.h"

/* The caller sets those before `server`, and the rest starts as zeros. */
typedef struct {
    gf_list command, environment;
    bool is_plain; /* it names a crash's frames, and keeps what was written on standard error */
    int64_t memory_limit, file_limit;
    const char *only_writable; /* as in gf_launch */
    int input_file, results_file;
    gf_current_input *current;

    gf_server server;
    int log;
    gf_report_folder reports;
    gf_path folder;
} gf_host;

/* For each, false means that `result` has an ending. The first does nothing if the host runs. */
bool gf_host_start(gf_host *host, gf_result *result);
bool gf_host_send(gf_host *host, gf_result *result, gf_host_request request);
bool gf_host_await(gf_host_reply *reply, gf_host *host, gf_result *result, double seconds);

/* Begins the ending's summary with the step that the current input has come to. */
void gf_name_the_step(gf_failure *ending, const gf_current_input *current);

/* The next request finds a process that has run nothing. */
void gf_host_renew(gf_host *host);

void gf_host_free(gf_host *host);

#endif
