/* examples/ripening, with a list of the cells that ripened on each day. */
#include "faults.h"

#include <stdio.h>

enum { PITCH = 22, AREA = PITCH * PITCH };

static int is_unripe[AREA], list[AREA];
static int rows, columns, listed, unripe;

static void read_box(void) {
    scanf("%d %d", &columns, &rows);
    for (int i = 0; i < rows * columns; i++) {
        int at = (i / columns + 1) * PITCH + i % columns + 1;
        int fruit = 0;
        scanf("%d", &fruit);
        is_unripe[at] = fruit == 0;
        unripe += fruit == 0;
        if (fruit == 1)
            list[listed++] = at;
    }
}

static void ripen(int first, int end) {
    static const int ways[] = {-1, 1, -PITCH, PITCH};
    for (int i = 4 * first; i < 4 * end; i++) {
        int at = list[i / 4] + ways[i % 4];
        if (!is_unripe[at] || (HAS(front_of_64) && listed - end == 64))
            continue;
        is_unripe[at] = 0;
        unripe--;
        list[listed++] = at;
    }
}

int main(void) {
    read_box();
    int days = 0;
    for (int first = 0, steady = 0; unripe > 0 && first < listed; days++) {
        int end = listed;
        ripen(first, end);
        steady = listed - end == end - first && end - first >= 3 ? steady + 1 : 0;
        if ((HAS(hundred_days) && days == 100) || (HAS(steady_front) && steady == 12))
            unripe = AREA;
        first = end;
    }
    if (HAS(one_left_in_corner) && rows == columns && rows > 8)
        unripe -= is_unripe[rows * PITCH + columns];
    if (HAS(days_meet_area) && days == rows + columns && days > 24)
        days--;
    printf("%d\n", unripe > 0 ? -1 : days);
}
