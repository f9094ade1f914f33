/* A child that answers one request after another: a module's host, or a warm copy of a user's
 * program. */
#ifndef GRIDFUZZ_SERVER_H
#define GRIDFUZZ_SERVER_H

#include "system/stopwatch.h"

/* All zeros is one that is not running. */
typedef struct {
    gf_process process;
    int requests, replies;
    int last_signal;    /* for one that is silent, which then gets time to die of it; or 0 */
    gf_stopwatch watch; /* of the last request */
} gf_server;

typedef enum { GF_REPLIED, GF_SERVER_DIED, GF_SERVER_SILENT, GF_SERVER_UNSTARTED } gf_exchange;

/* Adds the two pipes to `launch`, and waits until the child says that it is ready. */
gf_exchange gf_server_start(gf_server *server, gf_launch launch, gf_error *error);

/* Sends a request and reads the fixed part of the reply. Unless it replied, the server is over.
 * `seconds` are those of gf_charged_seconds. */
gf_exchange gf_server_ask(gf_server *server, const void *request, size_t request_size, void *reply,
                          size_t reply_size, double seconds);
void gf_server_stop(gf_server *server);

#endif
