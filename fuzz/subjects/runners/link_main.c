/* The main of a --link subject. Forking costs far more than most functions do, so one process takes
 * many cases, as long as it can be put back exactly as it was: the globals are restored, and the
 * heap must hold nothing of the user's. Otherwise it exits, and the server forks a new one. */
#include "runner.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ANSWER_FILE = 6, MOST_RESTORED = 1 << 18, CASES_PER_PROCESS = 10000 };

char gridfuzz_data_start = 1;
char gridfuzz_bss_start;

static size_t heap_before_constructors;

__attribute__((constructor(102))) static void measure_heap(void) {
    heap_before_constructors = __sanitizer_get_current_allocated_bytes();
}

/* Not memcpy, which the sanitizer would stop at the gaps that it puts between globals. */
static void copy(volatile char *to, const volatile char *from, size_t size) {
    typedef uint64_t __attribute__((aligned(1))) word;
    size_t i = 0;
    for (; i + sizeof(word) <= size; i += sizeof(word))
        *(volatile word *)(to + i) = *(const volatile word *)(from + i);
    for (; i < size; i++)
        to[i] = from[i];
}

static void run_case(void) {
    struct stat status;
    size_t size = fstat(STDIN_FILENO, &status) == 0 ? (size_t)status.st_size : 0;
    char *input = calloc(1, size + 1);
    char *text = NULL;
    size_t text_size = 0;
    FILE *answer = open_memstream(&text, &text_size);
    if (!input || !answer || read(STDIN_FILENO, input, size) != (ssize_t)size)
        abort();
    gridfuzz_adapt(answer, input);
    /* A file of its own, so that the function may print what it likes. Run by hand, there is none.
     */
    int descriptor = getenv("GRIDFUZZ_SERVE") ? ANSWER_FILE : STDOUT_FILENO;
    if (fclose(answer) != 0 || write(descriptor, text, text_size) != (ssize_t)text_size)
        abort();
    free(text);
    free(input);
}

int main(void) {
    char saved[MOST_RESTORED];
    size_t data = (uintptr_t)&gridfuzz_data_end - (uintptr_t)&gridfuzz_data_start;
    size_t bss = (uintptr_t)&gridfuzz_bss_end - (uintptr_t)&gridfuzz_bss_start;
    bool reusable = gridfuzz_serving && data < MOST_RESTORED && bss < MOST_RESTORED - data &&
                    __sanitizer_get_current_allocated_bytes() == heap_before_constructors;
    if (reusable) {
        copy(saved, &gridfuzz_data_start, data);
        copy(saved + data, &gridfuzz_bss_start, bss);
    }
    for (int cases = 1;; cases++) {
        run_case();
        if (!reusable || cases == CASES_PER_PROCESS ||
            __sanitizer_get_current_allocated_bytes() != heap_before_constructors)
            return 0;
        copy(&gridfuzz_data_start, saved, data);
        copy(&gridfuzz_bss_start, saved + data, bss);
        gridfuzz_reply_and_wait(0);
    }
}
