#include "executors/server.h"

#include "executors/sanitizers.h"
#include "runtime/protocol.h"
#include "system/usage.h"

_Static_assert((int)GF_DESCRIPTOR_COUNT <= (int)GF_MAX_DESCRIPTORS, "a child must get them all");

enum { SECONDS_TO_START = 60, SECONDS_TO_DIE = 30 };

void gf_server_stop(gf_server *server) {
    gf_process_stop(&server->process);
    gf_close(&server->requests);
    gf_close(&server->replies);
}

gf_exchange gf_server_ask(gf_server *server, const void *request, size_t request_size, void *reply,
                          size_t reply_size, double seconds) {
    bool sent = gf_write_all(server->requests, request, request_size);
    bool silent = false;
    server->watch = (gf_stopwatch){0};
    while (sent && !silent && !gf_stopwatch_wait(&server->watch, &server->process, server->replies))
        silent = gf_is_overdue(&server->watch, seconds);
    if (silent && server->last_signal) {
        gf_signal_leaves(server->process.reaper, server->last_signal);
        silent = !gf_wait_readable(server->replies, GF_SECONDS_TO_REPORT);
    }
    if (sent && !silent && gf_read_exactly(server->replies, reply, reply_size))
        return GF_REPLIED;
    if (!silent)
        gf_process_wait(&server->process, SECONDS_TO_DIE);
    gf_server_stop(server);
    return silent ? GF_SERVER_SILENT : GF_SERVER_DIED;
}

gf_exchange gf_server_start(gf_server *server, gf_launch launch, gf_error *error) {
    int requests[2];
    int replies[2];
    gf_pipe(requests);
    gf_pipe(replies);
    launch.descriptors[GF_REQUEST_DESCRIPTOR] = requests[0];
    launch.descriptors[GF_REPLY_DESCRIPTOR] = replies[1];
    server->requests = requests[1];
    server->replies = replies[0];
    bool spawned = gf_spawn(&server->process, &launch, error);
    gf_close(&requests[0]);
    gf_close(&replies[1]);
    int32_t ready = 0;
    gf_exchange exchange =
        spawned ? gf_server_ask(server, "", 0, &ready, sizeof ready, SECONDS_TO_START)
                : GF_SERVER_UNSTARTED;
    if (exchange == GF_REPLIED)
        return exchange;
    gf_server_stop(server);
    if (spawned) {
        gf_text log = {0};
        gf_read_descriptor(&log, launch.descriptors[2]);
        gf_set_error(error, "%s: ended before its first case\n%s", launch.command->items[0],
                     gf_string(&log));
        gf_text_free(&log);
    }
    return exchange;
}
