/* test-tsu HEIGHTS [NAME.in...]: every back end against the reference, on the placements of every
 * field of so many heights from 13 down with every set of marks, on games of random pairs, and on
 * the fields of stored cases. */
#include "expect.h"

#include "reference.h"
#include <gridfuzz/tsu.h>

static const char symbols[] = ".RGBPYO";
static const gf_core *cores[MOST_CORES];

static tsu_field plain(const gf_tsu_field *field) {
    tsu_field f = {.clears_hidden_garbage = field->clears_hidden_garbage};
    for (int x = 0; x < TSU_COLUMNS; x++) {
        f.mark[x + 1] = field->marks >> x & 1;
        for (int y = 0; y < TSU_ROWS; y++)
            f.cell[x + 1][y + 1] = symbols[gf_tsu_at(field, x, y)];
    }
    return f;
}

#define expect_of(field, core, condition)                                                          \
    do {                                                                                           \
        char text[GF_TSU_TEXT_SIZE];                                                               \
        if (!(condition)) {                                                                        \
            gf_tsu_print(text, field);                                                             \
            give_up(#condition, __LINE__, core, text, sizeof text);                                \
        }                                                                                          \
    } while (0)

static void compare_placements(const gf_tsu_field *field) {
    bool reachable[TSU_COLUMNS + 1][4];
    tsu_field f = plain(field);
    uint32_t expected = 0;
    reference_tsu_reach(reachable, &f);
    for (int i = 0; i < 4 * TSU_COLUMNS; i++)
        expected |= reachable[i / 4 + 1][i % 4] ? GF_TSU_PLACEMENT(i / 4, i % 4) : 0;
    for (const gf_core **core = cores; *core; core++)
        expect_of(field, *core, gf_tsu_placements(*core, field) == expected);
}

static void sweep_placements(int heights) {
    int cube = heights * heights * heights;
    for (int number = 0; number < cube * cube; number++) {
        gf_tsu_field field = {0};
        for (int x = 0, rest = number; x < TSU_COLUMNS; x++, rest /= heights)
            for (int count = TSU_ROWS - rest % heights; count > 0; count--)
                gf_tsu_drop(&field, x, GF_TSU_GARBAGE);
        for (int marks = 0; marks < (gf_tsu_is_dead(&field) ? 1 : 64); marks++) {
            field.marks = (uint8_t)marks;
            compare_placements(&field);
        }
    }
}

static bool is_result_of(const gf_tsu_result *result, tsu_field f) {
    tsu_chain chain = reference_tsu_resolve(&f);
    tsu_field got = plain(&result->field);
    return memcmp(&got, &f, sizeof f) == 0 && (int)result->chain.steps == chain.steps &&
           (int)result->chain.score == chain.score;
}

static void compare_trials(const gf_tsu_field *field, const gf_core *core) {
    gf_tsu_result trials[GF_TSU_MOST_TRIALS];
    int count = gf_tsu_probe(core, trials, field, 3);
    for (int i = 0; i < count; i++) {
        tsu_field f = plain(field);
        for (int k = 0; k < trials[i].count; k++)
            reference_tsu_drop(&f, trials[i].column + 1, symbols[trials[i].colour]);
        expect_of(field, core, trials[i].chain.steps > 0 && is_result_of(&trials[i], f));
    }
}

static void take_a_turn(gf_tsu_field *field) {
    gf_tsu_result children[GF_TSU_MOST_CHILDREN];
    gf_tsu_cell axis = (gf_tsu_cell)(1 + below(4));
    gf_tsu_cell child = (gf_tsu_cell)(2 + below(4));
    int count = 0;
    for (const gf_core **core = cores; *core; core++) {
        count = gf_tsu_expand(*core, children, field, axis, child);
        for (const gf_tsu_result *each = children; each < children + count; each++) {
            tsu_field f = plain(field);
            gf_tsu_result alone = {.field = *field};
            reference_tsu_place(&f, symbols[axis], symbols[child], each->column + 1,
                                each->rotation);
            gf_tsu_place(&alone.field, each->column, each->rotation, axis, child);
            alone.chain = gf_tsu_resolve(*core, &alone.field);
            expect_of(field, *core, is_result_of(each, f) && is_result_of(&alone, f));
        }
        compare_trials(field, *core);
    }
    if (count == 0)
        abort(); /* a living field always has a placement */
    *field = children[below((unsigned)count)].field;
    if (below(4) == 0)
        gf_tsu_drop(field, (int)below(TSU_COLUMNS), GF_TSU_GARBAGE);
}

static void try_stored(const char *path) {
    gf_tsu_field given;
    gf_tsu_field field = {0};
    expect(gf_tsu_parse(&given, read_case(path, 0)), cores[0], path, strlen(path));
    char *answer = read_case(path, 1);
    unsigned long steps = strtoul(answer, &answer, 10);
    unsigned long score = strtoul(answer, NULL, 10);
    for (const gf_core **core = cores; *core; core++) {
        field = given;
        gf_tsu_chain chain = gf_tsu_resolve(*core, &field);
        expect_of(&given, *core, chain.steps == steps && chain.score == score);
    }
    if (!gf_tsu_is_dead(&field))
        take_a_turn(&field);
}

int main(int argc, char **argv) {
    long heights = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
    if (heights < 3 || heights > 8) {
        fprintf(stderr, "usage: %s HEIGHTS [NAME.in...], with 3 to 8 heights\n", argv[0]);
        return 2;
    }
    list_cores(cores);
    for (int i = 2; i < argc; i++)
        try_stored(argv[i]);
    sweep_placements((int)heights);
    for (int game = 0; game < 40; game++) {
        gf_tsu_field field = {.clears_hidden_garbage = game % 2};
        for (int turn = 0; turn < 100 && !gf_tsu_is_dead(&field); turn++)
            take_a_turn(&field);
    }
    puts("tsu: all placements and games agree");
    return 0;
}
