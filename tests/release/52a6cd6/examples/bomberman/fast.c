/* Bomberman as a function, for `gridfuzz fuzz bomberman --link fast.c`. */
#include <gridfuzz/subject.h>

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* What is left when the bombs of `grid` explode in a full grid. */
static void blast(char *grid, int rows, int columns) {
    size_t size = (size_t)rows * (size_t)columns;
    char *bombs = malloc(size);
    if (!bombs)
        abort();
    memcpy(bombs, grid, size);
    const char *at = bombs;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++, at++) {
            bool hit = *at == 'O' || (column > 0 && at[-1] == 'O') ||
                       (column + 1 < columns && at[1] == 'O') || (row > 0 && at[-columns] == 'O') ||
                       (row + 1 < rows && at[columns] == 'O');
            *grid++ = hit ? '.' : 'O';
        }
    }
    free(bombs);
}

void gridfuzz_bomberman(char *grid, int rows, int columns, int64_t seconds) {
    if (seconds % 2 == 0) {
        memset(grid, 'O', (size_t)rows * (size_t)columns);
    } else if (seconds > 1) {
        blast(grid, rows, columns);
        if (seconds % 4 == 1)
            blast(grid, rows, columns);
    }
}
