/* Tsu's descriptor: a simulation with moves. */
#include "tsu.h"

#include "backends.h"
#include "puyo/puyo.h"

/* Starts from the field after some of the moves. That loses its marks, so it may well not fail. */
static bool simplify(gf_shrinker *shrinker, const gf_case *current) {
    gf_case later = {0};
    tsu_field f = tsu_field_of(current);
    size_t count = gf_move_count(current);
    bool taken = false;
    reference_tsu_resolve(&f);
    for (size_t played = 0; played <= count && !taken; played++) {
        gf_case_copy(&later, current);
        tsu_start_from(&later, &f, played);
        taken = gf_offer(shrinker, &later);
        if (played < count)
            tsu_play(&f, tsu_move_of(current, played));
    }
    gf_case_free(&later);
    return taken;
}

static bool from_url(gf_case *c, gf_text *problem, const char *url) {
    return read_board_link(c, problem, url, true);
}

const gf_simulation *tsu_simulation(void) {
    static const char *const cells[] = {".", "R", "G", "B", "P", "Y", "O", NULL};
    static const char *const children[] = {".", "R", "G", "B", "P", "Y", NULL};
    static gf_implementation backends[MOST_BACKENDS + 1];
    static const gf_simulation tsu = {
        .name = "tsu",
        .summary = "Puyo Puyo Tsu, move by move: chains, scores and the final field",
        .shape = {.rows = "13",
                  .columns = "6",
                  .cells = cells,
                  .moves = {"K",
                            MOST_MOVES,
                            {{.name = "axis", .words = cells + 1},
                             {.name = "child", .words = children},
                             {.name = "column", .min = 1, .max = TSU_COLUMNS},
                             {.name = "rotation", .max = 3}}}},
        .reference = tsu_solve_reference,
        .implementations = backends,
        .repair = tsu_repair,
        .refuse = tsu_refuse,
        .strategies = tsu_strategies,
        .mutate = tsu_mutate,
        .features = tsu_features,
        .observe = tsu_observe,
        .properties = tsu_properties,
        .simplify = simplify,
        .from_url = from_url,
        .to_url = puyo_to_url,
    };
    list_backends(backends, tsu_solve_core);
    return &tsu;
}
