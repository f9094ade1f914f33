/* Puyo: from each one's own board type to the count, and between text and boards. */
#include "boards.h"
#include "timing.h"

#include "reference.h"
#include "support/base.h"

enum { MOST_ROWS = 32 };

static char texts[SET_SIZE][GF_PUYO_TEXT_SIZE];
static char grids[SET_SIZE][PUYO_ROWS][PUYO_COLUMNS];
static gf_puyo_board boards[SET_SIZE];
static uint8_t steps[SET_SIZE];

static void play_reference(const void *unused) {
    (void)unused;
    for (size_t i = 0; i < SET_SIZE; i++) {
        char grid[PUYO_ROWS][PUYO_COLUMNS];
        memcpy(grid, grids[i], sizeof grid);
        steps[i] = (uint8_t)reference_puyo_chain(grid);
    }
}

static void play_each(const void *core) {
    for (size_t i = 0; i < SET_SIZE; i++) {
        gf_puyo_board board = boards[i];
        steps[i] = (uint8_t)gf_puyo_chain(core, &board);
    }
}

static void play_batch(const void *core) {
    gf_puyo_batch(core, steps, boards, SET_SIZE);
}

static void parse_each(const void *core) {
    for (size_t i = 0; i < SET_SIZE; i++)
        gf_puyo_parse(core, &boards[i], texts[i]);
}

static void print_each(const void *core) {
    for (size_t i = 0; i < SET_SIZE; i++)
        gf_puyo_print(core, texts[i], &boards[i]);
}

static size_t list_contenders(contender *list) {
    static const contender jobs[] = {{.name = "one board", .run = play_each},
                                     {.name = "batch", .run = play_batch},
                                     {.name = "parse", .run = parse_each},
                                     {.name = "print", .run = print_each}};
    size_t count = 0;
    list[count++] = (contender){.name = "one board", .run = play_reference};
    for (size_t job = 0; job < GF_COUNT(jobs); job++)
        for (size_t i = 0; gf_core_known(i); i++)
            if (gf_core_named(gf_core_known(i)))
                list[count++] =
                    (contender){jobs[job].name, jobs[job].run, gf_core_named(gf_core_known(i)), 0};
    return count;
}

static bool counts_steps(const contender *c) {
    return c->run != parse_each && c->run != print_each;
}

static const char *who(const contender *c) {
    return c->argument ? gf_core_name(c->argument) : "reference";
}

static int count_wrong(const contender *list, size_t count) {
    static uint8_t expected[SET_SIZE];
    play_reference(NULL);
    memcpy(expected, steps, sizeof steps);
    int wrong = 0;
    for (const contender *c = list + 1; c < list + count && counts_steps(c); c++) {
        memset(steps, UINT8_MAX, sizeof steps);
        c->run(c->argument);
        if (memcmp(steps, expected, sizeof steps) != 0) {
            fprintf(stderr, "%s, %s: does not agree with the reference\n", who(c), c->name);
            wrong++;
        }
    }
    return wrong;
}

int bench_puyo(void) {
    contender results[SET_COUNT][MOST_ROWS];
    size_t count = 0;
    int wrong = 0;
    for (set_kind set = 0; set < SET_COUNT; set++) {
        make_boards(texts, set);
        parse_each(gf_core_best());
        for (size_t i = 0; i < SET_SIZE; i++)
            for (size_t row = 0; row < PUYO_ROWS; row++)
                memcpy(grids[i][row], texts[i] + row * (PUYO_COLUMNS + 1), PUYO_COLUMNS);
        count = list_contenders(results[set]);
        wrong += count_wrong(results[set], count);
        race(results[set], count);
    }
    printf("Puyo: ns per board, and times the reference's speed\n%-20s%11s%19s%19s\n", "", "random",
           "quiet", "deep");
    for (size_t i = 0; i < count; i++) {
        printf("%-10s%-10s", results[0][i].name, who(&results[0][i]));
        for (set_kind set = 0; set < SET_COUNT; set++) {
            double seconds = results[set][i].seconds;
            printf("%11.1f", seconds * 1e9 / SET_SIZE);
            if (counts_steps(&results[set][i]))
                printf("%7.0fx", results[set][0].seconds / seconds);
            else
                printf("%8s", "");
        }
        putchar('\n');
    }
    putchar('\n');
    return wrong;
}
