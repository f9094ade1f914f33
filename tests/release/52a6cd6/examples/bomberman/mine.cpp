// A judge submission with a common mistake: it takes the grid to come back every four seconds.
#include <iostream>
#include <string>
#include <vector>

int main() {
    int rows = 0;
    int columns = 0;
    int seconds = 0;
    std::cin >> rows >> columns >> seconds;
    std::vector<std::string> given(rows);
    for (std::string &row : given)
        std::cin >> row;

    auto bomb = [&](int r, int c) {
        return r >= 0 && r < rows && c >= 0 && c < columns && given[r][c] == 'O';
    };
    for (int r = 0; r < rows; r++) {
        std::string row = seconds % 4 == 1 ? given[r] : std::string(columns, 'O');
        for (int c = 0; c < columns && seconds % 4 == 3; c++)
            if (bomb(r, c) || bomb(r - 1, c) || bomb(r + 1, c) || bomb(r, c - 1) || bomb(r, c + 1))
                row[c] = '.';
        std::cout << row << '\n';
    }
}
