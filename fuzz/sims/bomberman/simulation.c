/* Bomberman's descriptor. */
#include "bomberman.h"

#include "backends.h"

const char *const bomberman_phase_names[] = {"N = 1", "N even", "N = 3, 7, 11...",
                                             "N = 5, 9, 13..."};

static const char *phase(const gf_case *input) {
    return bomberman_phase_names[phase_of(input)];
}

/* A fault in the second blast shows in the first too, given the grid between them. */
static bool simplify(gf_shrinker *shrinker, const gf_case *current) {
    gf_case later = {0};
    gf_case_copy(&later, current);
    bool taken = false;
    for (int seconds = 3; seconds >= 1 && !taken; seconds -= 2) {
        bomberman_blast(&later);
        later.header[HEADER_SECONDS] = seconds;
        taken = gf_offer(shrinker, &later);
    }
    gf_case_free(&later);
    return taken;
}

const gf_simulation *bomberman_simulation(void) {
    /* The core's own sides reach past two 512-bit vectors. */
    enum { JUDGE_MAX = 200, OWN_SIDE = 1100, FILE_SIDE = 65536 };
    static const char *const cells[] = {".", "O", NULL};
    static gf_implementation backends[MOST_BACKENDS + 1];
    static const gf_simulation bomberman = {
        .name = "bomberman",
        .summary = "the grid after N seconds of planting and exploding (BOJ 16918)",
        .shape = {.header = {{"R", 1, JUDGE_MAX, OWN_SIDE, FILE_SIDE},
                             {"C", 1, JUDGE_MAX, OWN_SIDE, FILE_SIDE},
                             {"N", 1, JUDGE_MAX, 1000000000000000000, 0}},
                  .rows = "R",
                  .columns = "C",
                  .cells = cells,
                  .clock = "N"},
        .reference = bomberman_solve_reference,
        .implementations = backends,
        .strategies = bomberman_strategies,
        .late_strategies = bomberman_late_strategies,
        .mutate = bomberman_mutate,
        .features = bomberman_features,
        .observe = bomberman_observe,
        .can_show = bomberman_can_show,
        .properties = bomberman_properties,
        .simplify = simplify,
        .phase = phase,
        .run = bomberman_run,
    };
    list_backends(backends, bomberman_solve_core);
    return &bomberman;
}
