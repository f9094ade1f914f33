// The same by breadth-first search. It is right.
#include <array>
#include <iostream>
#include <queue>
#include <vector>

int main() {
    int columns = 0;
    int rows = 0;
    std::cin >> columns >> rows;
    std::vector<std::vector<int>> box(rows + 2, std::vector<int>(columns + 2, -1));
    std::queue<std::array<int, 3>> ripe;
    int unripe = 0;
    for (int r = 1; r <= rows; r++) {
        for (int c = 1; c <= columns; c++) {
            std::cin >> box[r][c];
            unripe += box[r][c] == 0;
            if (box[r][c] == 1)
                ripe.push({r, c, 0});
        }
    }
    int days = 0;
    for (; !ripe.empty(); ripe.pop()) {
        auto [r, c, day] = ripe.front();
        days = day;
        for (auto [y, x] : {std::pair{r - 1, c}, {r + 1, c}, {r, c - 1}, {r, c + 1}}) {
            if (box[y][x] == 0) {
                box[y][x] = 1;
                unripe--;
                ripe.push({y, x, day + 1});
            }
        }
    }
    std::cout << (unripe > 0 ? -1 : days) << '\n';
}
