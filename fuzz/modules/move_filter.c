#include "modules/move_filter.h"

#include "modules/game.h"
#include "modules/move_choice.h"

enum { MOST_REPLAYS = 4, RETRY_ODDS = 8, MOST_RETRIES = 6 };

typedef struct {
    gf_player player;
    gf_rng *rng;
    gf_play_style style;
    bool has_changed;
} filter;

/* Should the model die of the question, the move is the last of the current input. */
static void take_up(filter *f, size_t index) {
    f->player.game->current->step = (int64_t)index + 1;
    f->player.game->current->packed.move_count = index + 1;
}

static bool is_legal(filter *f, size_t index) {
    take_up(f, index);
    return gf_allows(&f->player, gf_held_move(&f->player, index));
}

static void swap_moves(const gf_player *p, size_t a, size_t b) {
    gf_swap_moves(gf_held_move(p, a), gf_held_move(p, b), p->width);
}

/* Random play tends to end a game early. So now and then it starts again, and has other moves in
 * the place of the last ones before its end. Each returns how many moves there are. */
static size_t play_and_redraw(filter *f, size_t wanted) {
    gf_player *p = &f->player;
    int retries = gf_one_in(f->rng, RETRY_ODDS) ? MOST_RETRIES : 0;
    size_t played = 0;
    for (size_t ended_at = 0; played < wanted;) {
        /* Where a game ended, what is left in the move's place may break the description's rules.
         */
        bool stands = (ended_at == 0 || played > ended_at) && is_legal(f, played);
        f->has_changed |= !stands;
        take_up(f, played);
        if (stands || gf_draw_legal_move(p, played, &f->style, f->rng)) {
            gf_play_move(p, played++);
        } else if (played > 0 && retries-- > 0) {
            ended_at = played > ended_at ? played : ended_at;
            played -= gf_shorter(played, (size_t)gf_between(f->rng, 1, 3));
            gf_begin_game(p);
            for (size_t i = 0; i < played; i++)
                gf_play_move(p, i);
        } else {
            break;
        }
    }
    return played;
}

/* The move at `played` is not legal. One of the next few may come first. Otherwise it is changed a
 * little, or altogether. */
static bool mend(filter *f, size_t played, size_t next, size_t count) {
    gf_player *p = &f->player;
    size_t end = gf_shorter(count, next + (size_t)(gf_below(f->rng, 3) * 4));
    for (size_t later = next; later < end; later++) {
        swap_moves(p, played, later);
        if (gf_allows(p, gf_held_move(p, played)))
            return true;
    }
    for (size_t later = end; later > next; later--)
        swap_moves(p, played, later - 1);
    return gf_find_similar_move(p, played, f->rng) ||
           (gf_one_in(f->rng, 2) && gf_draw_legal_move(p, played, &f->style, f->rng));
}

static size_t play_and_drop(filter *f, size_t count, bool mends) {
    size_t played = 0;
    for (size_t next = 0; next < count;) {
        swap_moves(&f->player, played, next++);
        bool stands = is_legal(f, played);
        f->has_changed |= !stands;
        if (stands || (mends && mend(f, played, next, count)))
            gf_play_move(&f->player, played++);
    }
    return played;
}

/* It is played again if the start may have depended on how many moves there were. */
bool gf_filter_moves(gf_game *game, gf_module *module, gf_recording *views, gf_case *c,
                     gf_filtering how, gf_rng *rng) {
    gf_current_input *current = game->current;
    if (!game->domain->layout.moves) {
        gf_run_game(game, module, views, c);
        return !views->claims.is_rejected;
    }
    for (int replays = 0; replays < MOST_REPLAYS; replays++) {
        filter f = {gf_player_of(game, module, views, c), rng, .has_changed = false};
        size_t wanted = current->packed.move_count;
        if (module->moves && how == GF_REDRAW_ILLEGAL)
            f.style = gf_draw_play_style(rng);
        game->reading.has_read_move_count = false;
        bool is_accepted = gf_begin_game(&f.player);
        if (is_accepted) {
            current->packed.move_count = how == GF_REDRAW_ILLEGAL
                                             ? play_and_redraw(&f, wanted)
                                             : play_and_drop(&f, wanted, how == GF_MEND_ILLEGAL);
            gf_end_game(&f.player, current->packed.move_count);
        }
        gf_leave_game(&f.player);
        if (f.has_changed)
            gf_set_moves(c, game->domain, f.player.moves, current->packed.move_count);
        if (!is_accepted || current->packed.move_count == wanted ||
            !(game->move_count_matters || game->reading.has_read_move_count))
            return is_accepted;
        if (!gf_try_to_fit(c, game->domain))
            return false;
        gf_set_current_input(current, game->domain, c);
    }
    return false;
}
