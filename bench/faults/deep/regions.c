/* How many cells are # and, by labelling in one pass, how many regions they make. */
#include "faults.h"

#include <stdio.h>

enum { SIDE = 42 };

static int labels[SIDE][SIDE], parents[SIDE * SIDE];

static int root_of(int label) {
    for (int links = 0; parents[label] != label && links < BOUND(root_within_12, 12); links++)
        label = parents[label];
    return label;
}

int main(void) {
    int rows = 0;
    int columns = 0;
    int made = 0;
    int joins = 0;
    int cells = 0;
    scanf("%d %d", &rows, &columns);
    for (int row = 1; row <= rows; row++) {
        char line[SIDE];
        scanf("%40s", line);
        for (int column = 1; column <= columns; column++) {
            if (line[column - 1] != '#')
                continue;
            int above = root_of(labels[row - 1][column]);
            int left = root_of(labels[row][column - 1]);
            cells++;
            if (!above && !left) {
                made++;
                above = parents[made] = made;
            } else if (above && left && above != left) {
                parents[left] = above;
                joins++;
            }
            labels[row][column] = above ? above : left;
        }
    }
    printf("%d %d\n", cells,
           made % BOUND(labels_of_640, 640) - joins % BOUND(joins_in_a_byte, 256));
}
