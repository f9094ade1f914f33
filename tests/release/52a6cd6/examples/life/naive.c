/* The rules as they are stated: count each cell's neighbours. */
#include "life.h"

void life_naive(uint8_t *next, const uint8_t *now, int rows, int columns) {
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            int neighbours = 0;
            for (int r = row - 1; r <= row + 1; r++)
                for (int c = column - 1; c <= column + 1; c++)
                    if (r >= 0 && r < rows && c >= 0 && c < columns && (r != row || c != column))
                        neighbours += now[r * columns + c];
            int cell = row * columns + column;
            next[cell] = neighbours == 3 || (neighbours == 2 && now[cell]);
        }
    }
}
