/* The main of a --link subject: hands one case to the simulation's adapter. */
#include "runner.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ANSWER_FILE = 6 };

int main(void) {
    struct stat status;
    size_t size = fstat(STDIN_FILENO, &status) == 0 ? (size_t)status.st_size : 0;
    char *input = calloc(1, size + 1);
    /* A file of its own, so that the function may print what it likes. By hand, there is none. */
    FILE *answer = getenv("GRIDFUZZ_SERVE") ? fdopen(ANSWER_FILE, "w") : stdout;
    if (!input || !answer || read(STDIN_FILENO, input, size) != (ssize_t)size)
        abort();
    gridfuzz_adapt(answer, input);
    free(input);
    return fflush(answer) != 0;
}
