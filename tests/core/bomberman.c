/* test-bomberman MOST_CELLS [NAME.in...]: every back end against the reference, on every grid of up
 * to so many cells, on random grids of every width, and on stored cases. */
#include "expect.h"

#include "reference.h"
#include <gridfuzz/bomberman.h>

static const gf_core *cores[MOST_CORES];

static char *solve_naively(const char *text, size_t rows, size_t columns, uint64_t seconds) {
    char *cells = exactly(rows * columns);
    char *answer = exactly(rows * (columns + 1));
    for (size_t row = 0; row < rows; row++)
        memcpy(cells + row * columns, text + row * (columns + 1), columns);
    if (!reference_bomberman(cells, (int)rows, (int)columns, seconds))
        abort();
    for (size_t row = 0; row < rows; row++) {
        memcpy(answer + row * (columns + 1), cells + row * columns, columns);
        answer[row * (columns + 1) + columns] = '\n';
    }
    free(cells);
    return answer;
}

/* Returns the answer, to free. */
static char *compare(const char *text, size_t rows, size_t columns, uint64_t seconds) {
    size_t size = rows * (columns + 1);
    char *answer = solve_naively(text, rows, columns, seconds);
    char *out = exactly(size);
    uint64_t *scratch = exactly(gf_bomberman_scratch_words(rows, columns) * sizeof *scratch);
    uint64_t *packed = exactly(rows * gf_bomberman_row_words(columns) * sizeof *packed);
    uint64_t *spare = exactly(rows * gf_bomberman_row_words(columns) * sizeof *spare);
    for (const gf_core **core = cores; *core; core++) {
        memset(out, 0, size);
        expect(gf_bomberman_text(*core, out, scratch, text, rows, columns, seconds) &&
                   memcmp(out, answer, size) == 0,
               *core, text, size);
        memset(out, 0, size);
        expect(gf_bomberman_pack(*core, packed, text, rows, columns), *core, text, size);
        gf_bomberman_advance(*core, packed, spare, rows, columns, seconds);
        gf_bomberman_print(*core, out, packed, rows, columns);
        expect(memcmp(out, answer, size) == 0, *core, text, size);
    }
    free(spare);
    free(packed);
    free(scratch);
    free(out);
    return answer;
}

static long sweep(size_t rows, size_t columns) {
    char text[128];
    long cases = 0;
    memset(text, '\n', sizeof text);
    for (uint64_t bombs = 0; bombs >> rows * columns == 0; bombs++) {
        for (size_t i = 0; i < rows * columns; i++)
            text[i + i / columns] = bombs >> i & 1 ? 'O' : '.';
        for (uint64_t seconds = 1; seconds <= 9; seconds++, cases++)
            free(compare(text, rows, columns, seconds));
    }
    return cases;
}

static char *random_grid(size_t rows, size_t columns) {
    char *text = exactly(rows * (columns + 1));
    for (size_t i = 0; i < rows * (columns + 1); i++)
        text[i] = (char)(i % (columns + 1) == columns ? '\n' : below(8) ? '.' : 'O');
    return text;
}

static void try_every_width(void) {
    for (size_t columns = 1; columns <= 1100; columns++) {
        size_t rows = columns % 400 == 0 ? 400 : 1 + below(5);
        char *text = random_grid(rows, columns);
        free(compare(text, rows, columns, 3 + 2 * below(2)));
        free(text);
    }
}

static void try_a_streamed_grid(void) {
    enum { ROWS = 4099, COLUMNS = 4102 };
    char *text = random_grid(ROWS, COLUMNS);
    free(compare(text, ROWS, COLUMNS, 3));
    free(text);
}

static void try_every_wrong_byte(size_t columns) {
    char *text = random_grid(1, columns);
    uint64_t packed[8];
    for (size_t at = 0; at <= columns; at++) {
        for (int byte = 0; byte < 256; byte++) {
            text[at] = (char)byte;
            bool right = at == columns ? byte == '\n' : byte == '.' || byte == 'O';
            for (const gf_core **core = cores; *core; core++)
                expect(gf_bomberman_pack(*core, packed, text, 1, columns) == right, *core, text,
                       columns + 1);
        }
        text[at] = 'O';
    }
    free(text);
}

static void try_stored(const char *path) {
    char *at = read_case(path, 0);
    size_t rows = strtoul(at, &at, 10);
    size_t columns = strtoul(at, &at, 10);
    uint64_t seconds = strtoull(at, &at, 10);
    char *answer = compare(at + 1, rows, columns, seconds);
    expect(memcmp(answer, read_case(path, 1), rows * (columns + 1)) == 0, cores[0], path,
           strlen(path));
    free(answer);
}

int main(int argc, char **argv) {
    size_t most = argc > 1 ? strtoul(argv[1], NULL, 10) : 0;
    if (most < 1 || most > 32) {
        fprintf(stderr, "usage: %s MOST_CELLS [NAME.in...], with 1 to 32 cells\n", argv[0]);
        return 2;
    }
    list_cores(cores);
    for (int i = 2; i < argc; i++)
        try_stored(argv[i]);
    try_every_width();
    try_a_streamed_grid();
    try_every_wrong_byte(5);
    try_every_wrong_byte(131);
    long cases = 0;
    for (size_t rows = 1; rows <= most; rows++)
        for (size_t columns = 1; rows * columns <= most; columns++)
            cases += sweep(rows, columns);
    printf("bomberman: all %ld cases of up to %zu cells agree, for N = 1 to 9\n", cases, most);
    return 0;
}
