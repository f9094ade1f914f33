#include "modules/game.h"

#include "modules/take_back.h"

void gf_play_move(gf_player *p, size_t index) {
    if (p->takes_back)
        gf_try_another_move(p, index);
    gf_take_step(p, index);
    if (p->takes_back)
        gf_take_back_some(p, index + 1);
}

void gf_end_game(gf_player *p, size_t played) {
    p->game->current->step = (int64_t)played;
    gf_record_the_end(p);
    if (p->takes_back)
        gf_take_back_all(p, played);
}

void gf_run_game(gf_game *game, gf_module *module, gf_recording *views, const gf_case *c) {
    gf_player p = gf_player_of(game, module, views, c);
    size_t count = module->step ? (size_t)gf_count_steps(game->domain, c) : 0;
    size_t played = 0;
    if (gf_begin_game(&p)) {
        for (; played < count; played++) {
            game->current->step = (int64_t)played + 1;
            if (p.width > 0 && !gf_allows(&p, gf_held_move(&p, played)))
                break;
            gf_play_move(&p, played);
        }
        gf_end_game(&p, played);
    }
    gf_leave_game(&p);
}
