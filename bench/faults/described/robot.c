/* examples/robot, with what earlier commands did used to skip later ones. */
#include "faults.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    int way, steps, row, column; /* and where the robot was before it */
} command;

static char grid[22][23];
static command commands[101];
static int rows, columns, count;

static int equal_before(int i) {
    int run = 0;
    while (run < i && commands[i - 1 - run].way == commands[i].way &&
           commands[i - 1 - run].steps == commands[i].steps)
        run++;
    return run;
}

static int rest_of_way(int i) {
    int rest = 0;
    while (rest < i && commands[i - 1 - rest].way != commands[i].way)
        rest++;
    return rest;
}

static int is_at_start(int i) {
    return commands[i].row == commands[0].row && commands[i].column == commands[0].column;
}

static int ends_three_laps(int i) {
    int lap = i / 3;
    if (i % 3 != 0 || lap < 3)
        return 0;
    for (int k = 1; k <= i; k++)
        if (is_at_start(k) != (k % lap == 0))
            return 0;
    return 1;
}

static command after(int i) {
    command now = commands[i];
    int down = (now.way == 1) - (now.way == 0);
    int right = (now.way == 3) - (now.way == 2);
    if ((HAS(merges_eight) && equal_before(i) == 7) ||
        (HAS(way_goes_stale) && rest_of_way(i) >= 40))
        return now;
    if (HAS(cancels_long_return) && i > 0 && now.way == (commands[i - 1].way ^ 1) &&
        now.steps == commands[i - 1].steps && now.steps > 12 && now.steps < 20)
        return commands[i - 1];
    for (int step = 1; step <= now.steps && grid[now.row + down][now.column + right] == '.';
         step++) {
        if (HAS(full_crossing) && rows == columns && rows > 8 && rows < 20 && step == rows - 1)
            break;
        now.row += down;
        now.column += right;
    }
    return now;
}

int main(void) {
    static const char ways[] = "UDLR";
    scanf("%d %d", &rows, &columns);
    for (int row = 1; row <= rows; row++)
        scanf("%20s", &grid[row][1]);
    scanf("%d %d %d", &commands[0].row, &commands[0].column, &count);
    int i = 0;
    for (; i < count && !(HAS(lap_is_a_cycle) && ends_three_laps(i)); i++) {
        char way = 0;
        scanf(" %c %d", &way, &commands[i].steps);
        commands[i].way = (int)(strchr(ways, way) - ways);
        commands[i + 1] = after(i);
    }
    printf("%d %d\n", commands[i].row, commands[i].column);
}
