#include "boards.h"

#include "input/domain.h"
#include "puyo/board.h"
#include "puyo/puyo.h"
#include "support/hashset.h"

enum { PEER_COLOURS = 4, SHALLOWEST = 10 };

static bool try_board(gf_case *c, gf_rng *rng, const gf_domain *domain, set_kind kind, int depth) {
    if (kind == DEEP_BOARDS)
        return puyo_make_chain(c, rng, domain, depth);
    board b = {{0}};
    for (int x = 0; x < WIDTH; x++)
        for (int y = gf_below(rng, HEIGHT + 1) - 1; y >= 0; y--)
            b.colour[gf_below(rng, PEER_COLOURS)] |= cell_at(x, y);
    board_to_case(c, &b);
    return kind == RANDOM_BOARDS || !vanishing_cells(&b);
}

void make_boards(char texts[SET_SIZE][GF_PUYO_TEXT_SIZE], set_kind kind) {
    gf_domain domain;
    gf_error error;
    if (!gf_domain_init(&domain, puyo_simulation(), GF_SCOPE_JUDGE, "colours=4", &error))
        abort();
    gf_rng rng = {kind};
    gf_case c = {0};
    gf_hashset seen = {0};
    for (size_t i = 0; i < SET_SIZE; i++) {
        int depth = gf_between(&rng, SHALLOWEST, LONGEST_CHAIN);
        while (!try_board(&c, &rng, &domain, kind, depth) ||
               !gf_hashset_add(&seen, gf_case_hash(&c)))
            continue;
        gf_text text = {0};
        gf_text_grid(&text, &c, PUYO_SYMBOLS);
        memcpy(texts[i], text.data, GF_PUYO_TEXT_SIZE);
        gf_text_free(&text);
    }
    gf_case_free(&c);
    gf_hashset_free(&seen);
}
