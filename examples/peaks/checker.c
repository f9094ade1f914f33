/* checker INPUT OUTPUT ANSWER: any highest cell is right. The exit codes are testlib's. */
#include <stdio.h>

enum { RIGHT, WRONG, BADLY_WRITTEN, CHECKER_FAILED };

static int check_grid(FILE *input, FILE *output) {
    int rows = 0, columns = 0, row = 0, column = 0, highest = -10, chosen = -11;
    if (fscanf(input, "%d %d", &rows, &columns) != 2)
        return CHECKER_FAILED;
    if (fscanf(output, "%d %d", &row, &column) != 2)
        return BADLY_WRITTEN;
    for (int i = 0, height = 0; i < rows * columns && fscanf(input, "%d", &height) == 1; i++) {
        highest = height > highest ? height : highest;
        chosen = i / columns + 1 == row && i % columns + 1 == column ? height : chosen;
    }
    return chosen == highest ? RIGHT : WRONG;
}

int main(int argc, char **argv) {
    FILE *input = argc > 3 ? fopen(argv[1], "r") : NULL;
    FILE *output = argc > 3 ? fopen(argv[2], "r") : NULL;
    int tests = 0;
    int verdict = input && output && fscanf(input, "%d", &tests) == 1 ? RIGHT : CHECKER_FAILED;
    for (; tests > 0 && verdict == RIGHT; tests--)
        verdict = check_grid(input, output);
    char more = 0;
    return verdict == RIGHT && fscanf(output, " %c", &more) == 1 ? BADLY_WRITTEN : verdict;
}
