#include "targets/host/fork_server.h"

#include "modules/module.h"
#include "support/files.h"
#include "support/mapping.h"

#include <sched.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum { IDLE, BUSY, REPLYING, CLOSED } state;

typedef struct {
    gf_request_handler *handle;
    volatile int32_t *process;
    volatile state *now; /* of the fork */
} server;

/* Waking a process on another core can cost more than a case. So a host waits on its caller's core,
 * but runs with all of them if its code may start threads. */
static bool await_request(gf_host_request *request) {
    static cpu_set_t all;
    static int held_on = -1;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(request->core < 0 ? 0 : request->core, &one);
    if (request->core >= 0 && request->core != held_on &&
        (CPU_COUNT(&all) > 0 || sched_getaffinity(0, sizeof all, &all) == 0) &&
        sched_setaffinity(0, sizeof one, &one) == 0)
        held_on = request->core;
    bool ok = gf_read_exactly(GF_REQUEST_DESCRIPTOR, request, sizeof *request);
    if (held_on >= 0 && (!request->needs_one_core || request->core < 0)) {
        sched_setaffinity(0, sizeof all, &all);
        held_on = -1;
    }
    return ok;
}

static void send_reply(gf_host_reply reply, const gf_outcome *outcome) {
    static gf_text out;
    const gf_text *texts[] = {&outcome->answer, &outcome->steps, &outcome->route,
                              &outcome->route_answer};
    for (size_t i = 0; i < GF_COUNT(texts); i++)
        reply.sizes[i] = texts[i]->size;
    gf_text_truncate(&out, 0);
    gf_text_add(&out, &reply, sizeof reply);
    for (size_t i = 0; i < GF_COUNT(texts); i++)
        gf_text_add(&out, texts[i]->data, texts[i]->size);
    gf_write_all(GF_REPLY_DESCRIPTOR, out.data, out.size);
}

static _Noreturn void answer_requests(server s, bool is_fork) {
    static const gf_outcome none;
    gf_host_request request = {.core = -1};
    *s.process = getpid();
    while (!request.is_last && await_request(&request)) {
        const gf_outcome *outcome = &none;
        *s.now = BUSY;
        gf_host_reply reply = {.is_over = !is_fork && request.is_last};
        if (request.task != GF_DO_NOTHING)
            reply.result = s.handle(&request, &outcome);
        *s.now = REPLYING;
        send_reply(reply, outcome);
        *s.now = IDLE;
    }
    *s.now = request.is_last ? IDLE : CLOSED;
    _exit(GF_EXIT_CLEAN);
}

/* Threads would not survive a fork, so code that has started any stays where it is. */
int gf_serve(gf_request_handler *handle, volatile int32_t *process) {
    server s = {handle, process, gf_map_zeros(sizeof *s.now)};
    signal(SIGXFSZ, SIG_IGN); /* tested code may write what it likes on standard error */
    *process = getpid();
    gf_write_all(GF_REPLY_DESCRIPTOR, &(int32_t){0}, sizeof(int32_t));
    if (gf_has_started_threads())
        answer_requests(s, false);
    /* Were a set-up to ignore it, no fork could be waited for. */
    struct sigaction of_tested_code;
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &of_tested_code);
    while (*s.now != CLOSED) {
        gf_host_reply death = {.died = true};
        pid_t child = __fork();
        if (child == 0) {
            sigaction(SIGCHLD, &of_tested_code, NULL);
            answer_requests(s, true);
        }
        if (child < 0 || waitpid(child, &death.status, 0) < 0)
            return GF_EXIT_TROUBLE;
        if (*s.now == REPLYING) /* no reply can follow half of one */
            raise(SIGKILL);
        if (*s.now == BUSY) {
            *s.now = IDLE;
            gf_write_all(GF_REPLY_DESCRIPTOR, &death, sizeof death);
        }
    }
    return GF_EXIT_CLEAN;
}
