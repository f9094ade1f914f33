/* A robot follows commands such as "R 3", and stops short at a wall or the edge. Where does it end?
 */
#include <stdio.h>

int main(void) {
    static char grid[22][23]; /* with a rim of zeros */
    int rows = 0, columns = 0, r = 0, c = 0, commands = 0;
    scanf("%d %d", &rows, &columns);
    for (int row = 1; row <= rows; row++)
        scanf("%20s", &grid[row][1]);
    scanf("%d %d %d", &r, &c, &commands);
    while (commands-- > 0) {
        char way = 0;
        int steps = 0;
        scanf(" %c %d", &way, &steps);
        int down = (way == 'D') - (way == 'U');
        int right = (way == 'R') - (way == 'L');
        for (; steps > 0 && grid[r + down][c + right] == '.'; steps--) {
            r += down;
            c += right;
        }
    }
    printf("%d %d\n", r, c);
}
