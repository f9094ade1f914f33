/* Tsu: resolve, expand and probe, on the fields that a search for long chains meets. */
#include "boards.h"
#include "timing.h"

#include "support/base.h"
#include "support/hashset.h"
#include <gridfuzz/tsu.h>

enum { MOST_ROWS = 16, COLOURS = 4 };

static struct {
    gf_tsu_field parent, triggered;
    gf_tsu_cell axis, child;
} fields[SET_SIZE];

static _Alignas(64) gf_tsu_result results[GF_TSU_MOST_TRIALS];
static uint64_t checksum;

static int longest_trial(const gf_tsu_field *field) {
    gf_tsu_result trials[GF_TSU_MOST_TRIALS];
    uint32_t longest = 0;
    for (int i = gf_tsu_probe(gf_core_best(), trials, field, 3); i-- > 0;)
        longest = trials[i].chain.steps > longest ? trials[i].chain.steps : longest;
    return (int)longest;
}

/* Each move goes to the quiet child whose longest trial is the longest. */
static bool advance(gf_tsu_field *field, gf_tsu_cell axis, gf_tsu_cell child, gf_rng *rng) {
    int best = -1;
    for (int i = gf_tsu_expand(gf_core_best(), results, field, axis, child); i-- > 0;) {
        int worth = 16 * longest_trial(&results[i].field) + gf_below(rng, 16);
        if (results[i].chain.steps > 0 || gf_tsu_is_dead(&results[i].field) || worth <= best)
            continue;
        best = worth;
        *field = results[i].field;
    }
    return best >= 0;
}

static void record_fields(void) {
    GF_AUTO(gf_hashset) seen = {0};
    gf_rng rng = {1};
    gf_tsu_field field = {0};
    for (size_t i = 0; i < SET_SIZE;) {
        gf_tsu_cell axis = (gf_tsu_cell)gf_between(&rng, 1, COLOURS);
        gf_tsu_cell child = (gf_tsu_cell)gf_between(&rng, 1, COLOURS);
        int trials = gf_tsu_probe(gf_core_best(), results, &field, 3);
        if (trials > 0 && gf_hashset_add(&seen, gf_hash(field.planes, sizeof field.planes))) {
            const gf_tsu_result *trial = &results[gf_below(&rng, trials)];
            fields[i].parent = fields[i].triggered = field;
            for (int k = 0; k < trial->count; k++)
                gf_tsu_drop(&fields[i].triggered, trial->column, (gf_tsu_cell)trial->colour);
            fields[i].axis = axis;
            fields[i++].child = child;
        }
        if (!advance(&field, axis, child, &rng))
            field = (gf_tsu_field){0};
    }
}

static void add_scores(int count) {
    for (int i = 0; i < count; i++)
        checksum += results[i].chain.score;
}

static void resolve_each(const void *core) {
    for (size_t i = 0; i < SET_SIZE; i++) {
        gf_tsu_field field = fields[i].triggered;
        checksum += gf_tsu_resolve(core, &field).score;
    }
}

static void expand_each(const void *core) {
    for (size_t i = 0; i < SET_SIZE; i++)
        add_scores(
            gf_tsu_expand(core, results, &fields[i].parent, fields[i].axis, fields[i].child));
}

static void probe_each(const void *core) {
    for (size_t i = 0; i < SET_SIZE; i++)
        add_scores(gf_tsu_probe(core, results, &fields[i].parent, 3));
}

static int measure(const char *name, void (*run)(const void *core)) {
    contender list[MOST_ROWS];
    size_t count = 0;
    uint64_t expected = 0;
    int wrong = 0;
    for (size_t i = 0; gf_core_known(i); i++) {
        if (!gf_core_named(gf_core_known(i)))
            continue;
        list[count] = (contender){gf_core_known(i), run, gf_core_named(gf_core_known(i)), 0};
        checksum = 0;
        run(list[count].argument);
        expected = count++ == 0 ? checksum : expected;
        wrong += checksum != expected;
    }
    race(list, count);
    for (const contender *c = list; c < list + count; c++)
        printf("%-10s%-10s%11.1f\n", name, c->name, c->seconds * 1e9 / SET_SIZE);
    if (wrong)
        fprintf(stderr, "%s: the back ends do not agree\n", name);
    return wrong;
}

int bench_tsu(void) {
    record_fields();
    puts("Tsu: ns per field");
    int wrong = measure("resolve", resolve_each);
    wrong += measure("expand", expand_each);
    return wrong + measure("probe", probe_each);
}
