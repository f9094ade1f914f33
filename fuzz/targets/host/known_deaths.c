#include "targets/host/known_deaths.h"

#include <execinfo.h>
#include <unistd.h>

enum { FRAMES = 24 };

static gf_worker_block *watched;

void gf_watch_deaths(gf_worker_block *block) {
    void *frame = NULL;
    backtrace(&frame, 1); /* its first call loads a library */
    watched = block;
}

/* ASan calls this before each report, even of a signal. The forks of one host have their code at
 * the same addresses. */
__attribute__((visibility("default"))) void __asan_on_error(void);

void __asan_on_error(void) {
    void *frames[FRAMES];
    if (!watched)
        return;
    uint64_t stack = gf_hash(frames, (size_t)backtrace(frames, FRAMES) * sizeof *frames) | 1;
    watched->death = stack;
    if (watched->reported_deaths[stack / 2 % GF_KNOWN_DEATHS] == stack)
        _exit(GF_EXIT_FINDINGS);
}
