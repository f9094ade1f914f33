/* Linked into a user's C or C++ program. Before any of the program's own code runs, it turns the
 * process into a server that forks a fresh copy for each case, or for many. Without
 * GF_ENV_REUSE it does nothing, and the program is a plain one. See protocol.h. */
#include "server.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#pragma weak gridfuzz_run_in_place /* which only C and C++ have */

gf_run_counts *gridfuzz_counts;

__attribute__((visibility("default"))) const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return GF_SANITIZE_ALWAYS;
}

/* The compiler calls this on every edge of the user's code. */
void __sanitizer_cov_trace_pc(void) {
    if (!gridfuzz_counts)
        return;
    uintptr_t place = (uintptr_t)__builtin_return_address(0) - (uintptr_t)&gridfuzz_counts;
    gridfuzz_counts->edges[gf_counter_of(place)]++;
}

static int reply_and_wait(int32_t status) {
    uint8_t request = 0;
    if (write(GF_REPLY_DESCRIPTOR, &status, sizeof status) != sizeof status ||
        read(GF_REQUEST_DESCRIPTOR, &request, 1) != 1)
        _exit(0);
    return request - 1;
}

__attribute__((constructor(101))) static void serve(int argc, char **argv, char **environment) {
    (void)environment;
    const char *digit = getenv(GF_ENV_REUSE);
    gf_reuse reuse = digit ? (gf_reuse)(*digit - '0') : GF_REUSE_NOTHING;
    if (reuse == GF_REUSE_NOTHING)
        return;
    void *shared = mmap(NULL, sizeof *gridfuzz_counts, PROT_READ | PROT_WRITE, MAP_SHARED,
                        GF_COVERAGE_DESCRIPTOR, 0);
    gridfuzz_counts = shared == MAP_FAILED ? NULL : shared;
    gridfuzz_comparisons = gridfuzz_counts ? &gridfuzz_counts->comparisons : NULL;
    for (int status = 0;;) {
        reply_and_wait(status);
        pid_t child = __fork();
        if (child == 0) {
            setpgid(0, 0);
            if (reuse == GF_REUSE_PROCESS)
                gridfuzz_run_in_place(serve, reply_and_wait, argc, argv);
            return;
        }
        siginfo_t ended;
        if (child < 0 || waitid(P_PID, (id_t)child, &ended, WEXITED | WNOWAIT) != 0)
            _exit(1);
        kill(-child, SIGKILL); /* whatever the case started ends with it */
        waitpid(child, &status, 0);
    }
}
