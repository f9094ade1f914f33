/* Calls a --link subject for Puyo. It is built with the user's files, not with gridfuzz. */
#include <gridfuzz/subject.h>

#include <stdlib.h>
#include <string.h>

void gridfuzz_solve(FILE *answer, const char *input) {
    char(*board)[6] = malloc(12 * sizeof *board);
    if (!board)
        abort();
    for (size_t row = 0; row < 12; row++)
        memcpy(board[row], input + 7 * row, sizeof board[row]);
    fprintf(answer, "%d\n", gridfuzz_puyo(board));
    free(board);
}
