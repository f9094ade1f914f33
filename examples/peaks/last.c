/* For each grid, prints the row and column of a highest cell: here, the last one. */
#include <stdio.h>

int main(void) {
    int tests = 0;
    for (scanf("%d", &tests); tests > 0; tests--) {
        int rows = 0, columns = 0, highest = -10, place = 0;
        scanf("%d %d", &rows, &columns);
        for (int i = 0, height = 0; i < rows * columns; i++) {
            scanf("%d", &height);
            if (height >= highest) {
                highest = height;
                place = i;
            }
        }
        printf("%d %d\n", place / columns + 1, place % columns + 1);
    }
}
