/* How far the farthest open cell is from the corner, and how often the way there turns. */
#include "faults.h"

#include <stdio.h>

enum { SIDE = 42 };

static char grid[SIDE][SIDE];
static int distances[SIDE * SIDE], came_by[SIDE * SIDE], queue[SIDE * SIDE];

int main(void) {
    static const int ways[] = {-SIDE, SIDE, -1, 1};
    int rows = 0;
    int start = SIDE + 1;
    scanf("%d %*d", &rows);
    for (int row = 1; row <= rows; row++)
        scanf("%40s", &grid[row][1]);
    int at = queue[0] = start;
    distances[start] = 1;
    for (int head = 0, tail = 1; head < tail; head++) {
        at = queue[head % BOUND(ring_of_64, 64)];
        for (int way = 0; way < 4; way++) {
            int next = at + ways[way];
            if (grid[next / SIDE][next % SIDE] != '.' || distances[next])
                continue;
            distances[next] = distances[at] + 1;
            came_by[next] = ways[way];
            queue[tail++ % BOUND(ring_of_64, 64)] = next;
        }
    }
    int farthest = (distances[at] - 1) % BOUND(distance_of_500, 500);
    int turns = 0;
    for (; at != start; at -= came_by[at])
        if (came_by[at] != came_by[at - came_by[at]])
            turns++;
    printf("%d %d\n", farthest, turns % BOUND(turns_in_a_byte, 256));
}
