/* Calls a --link subject for Bomberman. It is built with the user's files, not with gridfuzz. */
#include <gridfuzz/subject.h>

#include <stdlib.h>
#include <string.h>

void gridfuzz_solve(FILE *answer, const char *input) {
    char *rest = NULL;
    size_t rows = strtoul(input, &rest, 10);
    size_t columns = strtoul(rest, &rest, 10);
    int64_t seconds = strtoll(rest, &rest, 10);
    char *grid = malloc(rows * columns);
    if (!grid)
        abort();
    for (size_t row = 0; row < rows; row++)
        memcpy(grid + row * columns, rest + 1 + row * (columns + 1), columns);
    gridfuzz_bomberman(grid, (int)rows, (int)columns, seconds);
    for (size_t row = 0; row < rows; row++) {
        fwrite(grid + row * columns, 1, columns, answer);
        fputc('\n', answer);
    }
    free(grid);
}
