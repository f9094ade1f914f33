/* The robot with one look for each command. Its fault: it jumps over walls. */
#include <stdio.h>

int main(void) {
    static char grid[22][23];
    int rows = 0, columns = 0, r = 0, c = 0, commands = 0;
    scanf("%d %d", &rows, &columns);
    for (int row = 1; row <= rows; row++)
        scanf("%20s", &grid[row][1]);
    scanf("%d %d %d", &r, &c, &commands);
    while (commands-- > 0) {
        char way = 0;
        int steps = 0;
        scanf(" %c %d", &way, &steps);
        for (; steps > 0; steps--) {
            int row = r + steps * ((way == 'D') - (way == 'U'));
            int column = c + steps * ((way == 'R') - (way == 'L'));
            if (row >= 1 && row <= rows && column >= 1 && column <= columns &&
                grid[row][column] == '.') {
                r = row;
                c = column;
                break;
            }
        }
    }
    printf("%d %d\n", r, c);
}
