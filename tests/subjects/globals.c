/* Bomberman with a judge's habits: globals that must start at zero, a leak, and exit. */
#include <stdio.h>
#include <stdlib.h>

static char grid[202][202];
static int planted[202][202];
static int second = 2;

static void play_second(int rows, int columns) {
    for (int r = 1; r <= rows; r++)
        for (int c = 1; c <= columns; c++)
            if (second % 2 == 0 && grid[r][c] != 'O')
                grid[r][c] = 'O', planted[r][c] = second;
            else if (grid[r][c] == 'O' && planted[r][c] == second - 3)
                grid[r][c] = 'X';
    for (int r = 1; r <= rows; r++)
        for (int c = 1; c <= columns; c++)
            if (grid[r][c] == 'O' && (grid[r - 1][c] == 'X' || grid[r + 1][c] == 'X' ||
                                      grid[r][c - 1] == 'X' || grid[r][c + 1] == 'X'))
                grid[r][c] = '.';
    for (int r = 1; r <= rows; r++)
        for (int c = 1; c <= columns; c++)
            if (grid[r][c] == 'X')
                grid[r][c] = '.';
}

int main(void) {
    char *line = malloc(64);
    if (!line || !freopen("input.txt", "r", stdin) || !fgets(line, 64, stdin))
        exit(1);
    int rows = (int)strtol(line, &line, 10);
    int columns = (int)strtol(line, &line, 10);
    int seconds = (int)strtol(line, &line, 10);
    for (int r = 1; r <= rows; r++)
        if (scanf("%s", grid[r] + 1) != 1)
            exit(1);
    for (; second <= seconds; second++)
        play_second(rows, columns);
    for (int r = 1; r <= rows; r++)
        printf("%s \n\n", grid[r] + 1);
    exit(0);
}
