/* The main of a --link subject: hands one case to the user's function, or to its adapter. */
#include "protocol.h"

#include <gridfuzz/subject.h>

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int main(void) {
    struct stat status;
    size_t size = fstat(STDIN_FILENO, &status) == 0 ? (size_t)status.st_size : 0;
    char *input = calloc(1, size + 1);
    /* A file of its own, so that the function may print what it likes. By hand, there is none. */
    FILE *answer = getenv(GF_ENV_REUSE) ? fdopen(GF_ANSWER_DESCRIPTOR, "w") : stdout;
    if (!input || !answer || read(STDIN_FILENO, input, size) != (ssize_t)size)
        abort();
    gridfuzz_solve(answer, input);
    free(input);
    return fflush(answer) != 0;
}
