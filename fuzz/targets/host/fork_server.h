/* A host's side of its requests. They run in forks, so a new process costs no loading and no
 * set-up. */
#ifndef GRIDFUZZ_FORK_SERVER_H
#define GRIDFUZZ_FORK_SERVER_H

#include "modules/host_messages.h"
#include "support/base.h"

/* Returns the reply's result. It may fill `outcome`, which the reply then carries. */
typedef int gf_request_handler(const gf_host_request *request, const gf_outcome **outcome);

/* Returns the exit code. `process` gets the id of each process that takes requests. */
int gf_serve(gf_request_handler *handle, volatile int32_t *process);

#endif
