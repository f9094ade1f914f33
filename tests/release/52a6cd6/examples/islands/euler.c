/* Counts islands as cells - joins + squares. That is islands minus lakes, so it is wrong. */
#include <stdio.h>

static char grid[32][32];

int main(void) {
    if (scanf("%*[^\n]") == EOF)
        return 1;
    for (int row = 0; row < 30 && scanf("%30s", grid[row]) == 1;)
        row++;
    int count = 0;
    for (int row = 0; row < 30; row++) {
        for (int column = 0; column < 30; column++) {
            int right = grid[row][column + 1] == '#';
            int below = grid[row + 1][column] == '#';
            int corner = grid[row + 1][column + 1] == '#';
            if (grid[row][column] == '#')
                count += 1 - right - below + (right && below && corner);
        }
    }
    printf("%d\n", count);
    return 0;
}
