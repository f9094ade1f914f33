/* The main of a --link subject: hands one case to the user's function, or to its adapter. */
#include "server.h"

#include <gridfuzz/subject.h>

#include <stdbool.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Only a build with ASan has these. */
__attribute__((weak)) void __lsan_disable(void);
__attribute__((weak)) void __lsan_enable(void);
__attribute__((weak)) int __lsan_do_recoverable_leak_check(void);

static size_t bytes_held(void) {
    return __lsan_enable ? __sanitizer_get_current_allocated_bytes() : 0;
}

/* Only the middle one of three calls counts. The first may fill tables for good, and what the
 * second still points to is lost only by the third. */
static int seek_lost_memory(FILE *answer, const char *input) {
    __lsan_disable();
    gridfuzz_solve(answer, input);
    __lsan_enable();
    gridfuzz_solve(answer, input);
    __lsan_disable();
    gridfuzz_solve(answer, input);
    return __lsan_do_recoverable_leak_check() != 0;
}

int main(void) {
    static char buffer[BUFSIZ];
    struct stat status;
    size_t size = fstat(STDIN_FILENO, &status) == 0 ? (size_t)status.st_size : 0;
    char *input = calloc(1, size + 1);
    /* A file of its own, so that the function may print what it likes. By hand, there is none. */
    FILE *answer = getenv(GF_ENV_REUSE) ? fdopen(GF_ANSWER_DESCRIPTOR, "w") : stdout;
    if (!input || !answer || read(STDIN_FILENO, input, size) != (ssize_t)size)
        abort();
    setvbuf(answer, buffer, _IOFBF, sizeof buffer);
    size_t before = bytes_held();
    int code = 0;
    bool has_lsan = __lsan_disable && __lsan_enable && __lsan_do_recoverable_leak_check;
    if (has_lsan && getenv(GF_ENV_SEEK_LOST_MEMORY))
        code = seek_lost_memory(answer, input);
    else
        gridfuzz_solve(answer, input);
    if (gridfuzz_counts && bytes_held() > before)
        gridfuzz_counts->bytes_kept = bytes_held() - before;
    free(input);
    return fflush(answer) != 0 || code;
}
