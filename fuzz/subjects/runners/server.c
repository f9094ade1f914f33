/* Linked into a user's C or C++ program. Before any of the program's own code runs, it turns the
 * process into a server that forks a fresh copy for each case. Without GRIDFUZZ_SERVE it does
 * nothing, and the program is a plain one. With GRIDFUZZ_SERVE=2, a copy may take many cases.
 *
 * Every server speaks alike: it reads a byte per case from descriptor 3, and writes 32 bits to
 * descriptor 4, once when it is ready and then with the wait status of each case. */
#include "runner.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef IN_PLACE
#define IN_PLACE false
#endif

enum { REQUESTS = 3, REPLIES = 4, COVERAGE = 5, COVERAGE_SIZE = 8192 };

static uint8_t *coverage;

/* A leak at exit is no finding, and looking for one fails under a debugger. */
__attribute__((visibility("default"))) const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return "detect_leaks=0";
}

/* The compiler calls this on every edge of the user's code. */
void __sanitizer_cov_trace_pc(void) {
    if (!coverage)
        return;
    uintptr_t place = (uintptr_t)__builtin_return_address(0) - (uintptr_t)&coverage;
    uint8_t *counter = &coverage[place * 0x9E3779B97F4A7C15 >> 51];
    *counter += *counter != UINT8_MAX;
}

void gridfuzz_reply_and_wait(int32_t status) {
    char request = 0;
    if (write(REPLIES, &status, sizeof status) != sizeof status || read(REQUESTS, &request, 1) != 1)
        _exit(0);
}

__attribute__((constructor(101))) static void serve(int argc, char **argv, char **environment) {
    (void)environment;
    const char *wanted = getenv("GRIDFUZZ_SERVE");
    if (!wanted || !*wanted)
        return;
    void *shared = mmap(NULL, COVERAGE_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, COVERAGE, 0);
    coverage = shared == MAP_FAILED ? NULL : shared;
    for (int status = 0;;) {
        gridfuzz_reply_and_wait(status);
        pid_t child = fork();
        if (child == 0) {
            setpgid(0, 0);
            if (IN_PLACE && *wanted == '2')
                gridfuzz_run_in_place(serve, argc, argv);
            return;
        }
        siginfo_t ended;
        if (child < 0 || waitid(P_PID, (id_t)child, &ended, WEXITED | WNOWAIT) != 0)
            _exit(1);
        kill(-child, SIGKILL); /* whatever the case started ends with it */
        waitpid(child, &status, 0);
    }
}
