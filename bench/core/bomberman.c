/* Bomberman: from text to text, beside a memcpy of that text. */
#include "timing.h"

#include "reference.h"
#include "support/base.h"
#include <gridfuzz/bomberman.h>

enum { MOST_ROWS = 16, LARGEST_FOR_REFERENCE = 1000 };

static struct {
    size_t side, size;
    uint64_t seconds;
    char *text, *out, *cells;
    uint64_t *scratch;
} job;

static void copy(const void *unused) {
    (void)unused;
    memcpy(job.out, job.text, job.size);
}

static void play_reference(const void *unused) {
    (void)unused;
    for (size_t row = 0; row < job.side; row++)
        memcpy(job.cells + row * job.side, job.text + row * (job.side + 1), job.side);
    if (!reference_bomberman(job.cells, (int)job.side, (int)job.side, job.seconds))
        abort();
    for (size_t row = 0; row < job.side; row++) {
        memcpy(job.out + row * (job.side + 1), job.cells + row * job.side, job.side);
        job.out[row * (job.side + 1) + job.side] = '\n';
    }
}

static void play(const void *core) {
    if (!gf_bomberman_text(core, job.out, job.scratch, job.text, job.side, job.side, job.seconds))
        abort();
}

static void lay_out(size_t side, uint64_t seconds) {
    gf_rng rng = {side};
    job.side = side;
    job.seconds = seconds;
    job.size = side * (side + 1);
    job.text = gf_realloc(job.text, job.size);
    job.out = gf_realloc(job.out, job.size);
    job.cells = gf_realloc(job.cells, side * side);
    job.scratch =
        gf_realloc(job.scratch, gf_bomberman_scratch_words(side, side) * sizeof(uint64_t));
    for (size_t i = 0; i < job.size; i++)
        job.text[i] = (char)(i % (side + 1) == side ? '\n' : gf_one_in(&rng, 8) ? 'O' : '.');
}

static int count_wrong(const contender *list, size_t count) {
    uint64_t expected = 0;
    int wrong = 0;
    for (size_t i = 1; i < count; i++) {
        memset(job.out, 0, job.size);
        list[i].run(list[i].argument);
        expected = i == 1 ? gf_hash(job.out, job.size) : expected;
        if (gf_hash(job.out, job.size) != expected) {
            fprintf(stderr, "%s: does not agree with %s\n", list[i].name, list[1].name);
            wrong++;
        }
    }
    return wrong;
}

static int measure(size_t side, uint64_t seconds) {
    contender list[MOST_ROWS] = {{.name = "memcpy", .run = copy},
                                 {.name = "reference", .run = play_reference}};
    size_t count = side <= LARGEST_FOR_REFERENCE ? 2 : 1;
    for (size_t i = 0; gf_core_known(i); i++)
        if (gf_core_named(gf_core_known(i)))
            list[count++] = (contender){gf_core_known(i), play, gf_core_named(gf_core_known(i)), 0};
    lay_out(side, seconds);
    int wrong = count_wrong(list, count);
    race(list, count);
    printf("%zu x %zu, N = %llu\n", side, side, (unsigned long long)seconds);
    for (const contender *c = list; c < list + count; c++)
        printf("  %-10s %12.2f %9.2fx\n", c->name, c->seconds * 1e6, c->seconds / list[0].seconds);
    return wrong;
}

int bench_bomberman(void) {
    static const struct {
        size_t side;
        uint64_t seconds;
    } grids[] = {
        {200, 5},  {200, 999999999999999997}, {200, 1000000000000000000}, {5181, 5}, {8192, 5},
        {16384, 5}};
    puts("Bomberman: microseconds from text to text, and times a memcpy of the text");
    int wrong = 0;
    for (size_t i = 0; i < GF_COUNT(grids); i++)
        wrong += measure(grids[i].side, grids[i].seconds);
    return wrong;
}
