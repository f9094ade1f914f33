/* test-puyo ROWS [NAME.in...]: every back end against the reference, on every corner of so many
 * rows and four columns in two colours and empty, on random boards, and on stored cases. */
#include "expect.h"

#include "reference.h"
#include <gridfuzz/puyo.h>

enum { LINE = PUYO_COLUMNS + 1, SIZE = GF_PUYO_TEXT_SIZE, POOL = 9000, CORNER_COLUMNS = 4 };

static const gf_core *cores[MOST_CORES];

/* The boards that have been compared wait here for the batch call. */
static gf_puyo_board pool[POOL];
static uint8_t pool_steps[POOL];
static size_t pooled;

static void try_batch(size_t first, size_t count) {
    static uint8_t steps[POOL + 1];
    for (const gf_core **core = cores; *core; core++) {
        memset(steps, UINT8_MAX, count + 1);
        gf_puyo_batch(*core, steps, pool + first, count);
        expect(steps[count] == UINT8_MAX, *core, "", 0);
        for (size_t i = 0; i < count; i++) {
            char text[SIZE];
            if (steps[i] != pool_steps[first + i])
                gf_puyo_print(*core, text, &pool[first + i]);
            expect(steps[i] == pool_steps[first + i], *core, text, SIZE);
        }
    }
}

static int solve_naively(char *final, const char *text) {
    char grid[PUYO_ROWS][PUYO_COLUMNS];
    for (size_t row = 0; row < PUYO_ROWS; row++)
        memcpy(grid[row], text + row * LINE, PUYO_COLUMNS);
    int steps = reference_puyo_chain(grid);
    memset(final, '\n', SIZE);
    for (size_t row = 0; row < PUYO_ROWS; row++)
        memcpy(final + row * LINE, grid[row], PUYO_COLUMNS);
    return steps;
}

static int compare(const char *text) {
    char final[SIZE];
    char out[SIZE];
    int steps = solve_naively(final, text);
    for (const gf_core **core = cores; *core; core++) {
        expect(gf_puyo_parse(*core, &pool[pooled], text), *core, text, SIZE);
        gf_puyo_board whole = pool[pooled];
        gf_puyo_board stepped = pool[pooled];
        expect(gf_puyo_chain(*core, &whole) == steps, *core, text, SIZE);
        gf_puyo_print(*core, out, &whole);
        expect(memcmp(out, final, SIZE) == 0, *core, text, SIZE);
        for (int step = 0; step <= steps; step++)
            expect(gf_puyo_step(*core, &stepped) == (step < steps), *core, text, SIZE);
        expect(memcmp(&stepped, &whole, sizeof whole) == 0, *core, text, SIZE);
    }
    pool_steps[pooled++] = (uint8_t)steps;
    if (pooled == POOL)
        try_batch(0, POOL);
    pooled %= POOL;
    return steps;
}

static void clear(char *text) {
    for (size_t i = 0; i < SIZE; i++)
        text[i] = i % LINE == PUYO_COLUMNS ? '\n' : '.';
}

/* Counts through the corner's cells in base three. */
static long sweep(int rows) {
    char text[SIZE];
    clear(text);
    for (long cases = 1;; cases++) {
        compare(text);
        for (int i = 0;; i++) {
            if (i == rows * CORNER_COLUMNS)
                return cases;
            char *cell = &text[(PUYO_ROWS - 1 - i / CORNER_COLUMNS) * LINE + i % CORNER_COLUMNS];
            *cell = (char)(*cell == '.' ? 'R' : *cell == 'R' ? 'G' : '.');
            if (*cell != '.')
                break;
        }
    }
}

/* Some settled and full, the others floating. */
static void try_random_boards(void) {
    char text[SIZE];
    clear(text);
    for (int count = 0; count < POOL; count++) {
        unsigned first = below(2);
        unsigned kinds = 2 + below(5 - first);
        for (size_t i = 0; i < (size_t)PUYO_ROWS * PUYO_COLUMNS; i++)
            text[i + i / PUYO_COLUMNS] = ".RGBPY"[first + below(kinds)];
        compare(text);
    }
}

static void try_every_wrong_byte(void) {
    char text[SIZE];
    gf_puyo_board board;
    for (size_t at = 0; at < SIZE; at++) {
        clear(text);
        for (int byte = 0; byte < 256; byte++) {
            text[at] = (char)byte;
            bool right = at % LINE == PUYO_COLUMNS ? byte == '\n' : byte && strchr(".RGBPY", byte);
            for (const gf_core **core = cores; *core; core++)
                expect(gf_puyo_parse(*core, &board, text) == right, *core, text, SIZE);
        }
    }
}

int main(int argc, char **argv) {
    int rows = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 0;
    if (rows < 1 || rows > 4) {
        fprintf(stderr, "usage: %s ROWS [NAME.in...], with 1 to 4 rows\n", argv[0]);
        return 2;
    }
    list_cores(cores);
    for (int i = 2; i < argc; i++) {
        int steps = compare(read_case(argv[i], 0));
        expect(steps == strtol(read_case(argv[i], 1), NULL, 10), cores[0], argv[i],
               strlen(argv[i]));
    }
    try_random_boards();
    for (size_t count = 0; count <= 130; count++)
        try_batch(count % 7, count);
    try_every_wrong_byte();
    long cases = sweep(rows);
    try_batch(0, pooled);
    printf("puyo: all %ld corners of %d x 4 agree\n", cases, rows);
    return 0;
}
