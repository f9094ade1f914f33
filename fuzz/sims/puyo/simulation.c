/* Puyo's descriptor, and the rules of its domain. */
#include "puyo.h"

#include "backends.h"
#include "board.h"

static void repair(gf_case *c, const gf_domain *domain) {
    gf_cell colours = (gf_cell)gf_domain_max(domain, "colours");
    for (size_t i = 0; colours < COLOURS && i < gf_area(c); i++)
        if (c->cells[i] > colours)
            c->cells[i] = (gf_cell)((c->cells[i] - 1) % colours + 1);
    if (gf_domain_max(domain, "floating"))
        return;
    board b = board_of_case(c);
    board_settle(&b);
    board_to_case(c, &b);
}

static bool offer_board(gf_shrinker *shrinker, gf_case *draft, board b, cells removed) {
    board_clear(&b, removed);
    board_settle(&b);
    board_to_case(draft, &b);
    return gf_offer(shrinker, draft);
}

/* Starts later in the chain, or takes away a group or a puyo and lets the rest fall. */
static bool simplify(gf_shrinker *shrinker, const gf_case *current) {
    gf_case draft = {0};
    board b = board_of_case(current);
    bool taken = offer_board(shrinker, &draft, b, 0);
    for (board later = b; !taken && board_step(&later);)
        taken = offer_board(shrinker, &draft, later, 0);
    for (int colour = 0; colour < COLOURS; colour++) {
        for (cells rest = b.colour[colour]; rest && !taken; rest &= rest - 1) {
            cells cell = first_cell(rest);
            taken =
                offer_board(shrinker, &draft, b, group_of(cell, b.colour[colour])) ||
                (!is_settled(filled_cells(&b) & ~cell) && offer_board(shrinker, &draft, b, cell));
        }
    }
    gf_case_free(&draft);
    return taken;
}

const gf_simulation *puyo_simulation(void) {
    static const char *const symbols[] = {".", "R", "G", "B", "P", "Y", NULL};
    static gf_implementation backends[MOST_BACKENDS + 1];
    static const gf_simulation puyo = {
        .name = "puyo",
        .summary = "the number of chain steps on a 12 x 6 board (BOJ 11559)",
        .shape = {.rows = "12",
                  .columns = "6",
                  .cells = symbols,
                  .options = {{"colours", 1, COLOURS, 0, 0}, {"floating", 0, 0, 1, 0}}},
        .reference = puyo_solve_reference,
        .implementations = backends,
        .repair = repair,
        .strategies = puyo_strategies,
        .late_strategies = puyo_late_strategies,
        .make_chain = puyo_make_chain,
        .mutate = puyo_mutate,
        .cross = puyo_cross,
        .features = puyo_features,
        .observe = puyo_observe,
        .can_show = puyo_can_show,
        .properties = puyo_properties,
        .simplify = simplify,
        .from_url = puyo_from_url,
        .to_url = puyo_to_url,
    };
    list_backends(backends, puyo_solve_core);
    return &puyo;
}
