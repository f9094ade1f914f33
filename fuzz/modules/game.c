#include "modules/game.h"

_Static_assert((int)GF_WIDEST_MOVE == (int)GF_MAX_HEADER, "a move is a line");

enum { QUESTIONS_FOR_A_STEP = 16, SAMPLED_MOVES = 4096 };
enum { MOST_REPLAYS = 4, TAKE_BACK_ODDS = 8, MOST_TAKE_BACKS = 6 };

void gf_game_init(gf_game *game, const gf_domain *domain, gf_current_input *current) {
    const gf_layout *layout = &domain->layout;
    game->domain = domain;
    game->current = current;
    game->move_count_matters = layout->moves && gf_move_count_matters(layout);

    for (size_t i = 0; i < gf_move_width(layout); i++)
        game->moves_have_words |=
            layout->variables[gf_move_line(layout)->first_variable + (int)i].words != NULL;
    game->allowed.width = gf_move_width(layout);
    gf_case_reading_init(&game->reading, domain, current);
}

typedef struct {
    gf_game *game;
    gf_module *module;
    gf_recording *views;
    int64_t *moves;
    size_t width;
    int first_variable;
    bool has_words, filters;
    bool has_shown;
    bool has_swept;               /* since its last step */
    int64_t move[GF_WIDEST_MOVE]; /* as the model is given it, which may write to it */
} player;

static player player_of(gf_game *game, gf_module *module, gf_recording *views) {
    const gf_layout *layout = &game->domain->layout;
    gf_enter_module(module);
    game->has_space = false;
    return (player){game,
                    module,
                    views,
                    gf_current_moves(game->current),
                    gf_move_width(layout),
                    .first_variable = gf_move_line(layout)->first_variable,
                    .has_words = game->moves_have_words};
}

static inline const int64_t *for_the_model(player *p, const int64_t *held) {
    for (size_t i = 0; i < p->width; i++)
        p->move[i] = p->has_words
                         ? gf_model_value(&p->game->reading, p->first_variable + (int)i, held[i])
                         : held[i];
    return p->width > 0 ? p->move : NULL;
}

static inline const int64_t *move_at(player *p, size_t index) {
    return for_the_model(p, &p->moves[index * p->width]);
}

static gf_move_space *space_of(gf_game *game) {
    if (!game->has_space)
        gf_move_space_init(&game->space, game->domain, game->reading.c);
    game->has_space = true;
    return &game->space;
}

/* Asks about every move or, where there are too many, about the same sample each time. */
static void sweep_moves(player *p) {
    gf_game *game = p->game;
    gf_move_space *space = space_of(game);
    gf_rng rng = {0};
    int64_t held[GF_MAX_HEADER] = {0};
    game->allowed.count = 0;
    gf_shuffle_moves(space, &rng);
    space->left = space->size ? space->size : SAMPLED_MOVES;
    while (gf_next_move(held, space, &rng))
        if (!p->module->legal || p->module->legal(for_the_model(p, held)))
            gf_add_to_move_set(&game->allowed, for_the_model(p, held));
    gf_sort_move_set(&game->allowed);
    gf_record_moves(p->views, GF_SITE_LEGAL, &game->allowed, game->current);
    p->has_swept = true;
}

/* Sweeps are spread out, so that they cost each step a few questions. A game also ends with one,
 * so that a case which is cut at a wrong one still fails. */
static void show(player *p) {
    gf_current_input *current = p->game->current;
    gf_record_view(p->views, p->module, current);
    p->has_shown |= p->views->size > p->views->last_at + sizeof(uint64_t);
    p->has_swept = false;
    if (!current->move_checks.of_legality)
        return;
    uint32_t size = space_of(p->game)->size;
    if ((current->step + 1) % ((size ? size : SAMPLED_MOVES) / QUESTIONS_FOR_A_STEP + 1) == 0)
        sweep_moves(p);
}

static void take_step(player *p, size_t index) {
    p->game->current->step = (int64_t)index + 1;
    p->module->step(move_at(p, index));
    show(p);
}

static void play_first_steps(player *p, const gf_case *c, size_t count) {
    gf_game *game = p->game;
    game->reading.c = c;
    game->current->step = 0;
    game->current->running = p->module->role;
    p->views->size = 0;
    p->module->start(&game->reading.input);
    show(p);
    for (size_t i = 0; p->module->step && i < count; i++)
        take_step(p, i);
}

/* Views that are all empty would agree whatever the models do. */
static void finish(player *p) {
    gf_current_input *current = p->game->current;
    bool could_show_later = current->step == 0 && p->module->step;
    if (!p->has_shown && !could_show_later)
        gf_refuse_model(current, "shows nothing of a whole case, so nothing can be compared");
    if (current->move_checks.of_legality && !p->has_swept &&
        current->step == (int64_t)current->packed.move_count)
        sweep_moves(p);
    gf_leave_module(p->module);
    current->running = GF_NOBODY;
}

void gf_run_game(gf_game *game, gf_module *module, gf_recording *views, const gf_case *c) {
    player p = player_of(game, module, views);
    play_first_steps(&p, c, (size_t)gf_count_steps(game->domain, c));
    finish(&p);
}

/* Should a move filter die of the question, the move is the last of the current input. */
static void take_up(player *p, size_t index) {
    p->game->current->step = (int64_t)index + 1;
    if (p->filters)
        p->game->current->packed.move_count = index + 1;
}

static bool is_legal(player *p, size_t index) {
    take_up(p, index);
    return !p->module->legal || p->module->legal(move_at(p, index));
}

void gf_run_legal_moves(gf_game *game, gf_module *module, gf_recording *views, const gf_case *c) {
    player p = player_of(game, module, views);
    size_t played = 0;
    play_first_steps(&p, c, 0);
    while ((int64_t)played < gf_count_steps(game->domain, c) && is_legal(&p, played))
        take_step(&p, played++);
    game->current->step = (int64_t)played;
    finish(&p);
}

static bool draw_legal_move(player *p, size_t index, gf_rng *rng) {
    gf_move_space *space = space_of(p->game);
    take_up(p, index);
    gf_shuffle_moves(space, rng);
    while (gf_next_move(&p->moves[index * p->width], space, rng))
        if (!p->module->legal || p->module->legal(move_at(p, index)))
            return true;
    return false;
}

/* Random play tends to end a game early. So now and then the last moves before its end are taken
 * back, and others are played. Returns how many moves there are. */
static size_t play_and_redraw(player *p, const gf_case *c, size_t wanted, gf_rng *rng) {
    int take_backs = gf_one_in(rng, TAKE_BACK_ODDS) ? MOST_TAKE_BACKS : 0;
    size_t played = 0;
    for (size_t ended_at = 0; played < wanted;) {
        /* Where a game ended, what is left in the move's place may break the description's rules.
         */
        bool stands = (ended_at == 0 || played > ended_at) && is_legal(p, played);

        p->game->changed_moves |= !stands;
        if (stands || draw_legal_move(p, played, rng)) {
            take_step(p, played++);
        } else if (played > 0 && take_backs-- > 0) {
            ended_at = played > ended_at ? played : ended_at;
            played -= gf_shorter(played, (size_t)gf_between(rng, 1, 3));
            play_first_steps(p, c, played);
        } else {
            break;
        }
    }
    return played;
}

static size_t play_and_drop(player *p, size_t count) {
    size_t played = 0;
    for (size_t next = 0; next < count; next++) {
        for (size_t i = 0; i < p->width; i++)
            p->moves[played * p->width + i] = p->moves[next * p->width + i];
        if (is_legal(p, played))
            take_step(p, played++);
    }
    p->game->changed_moves |= played < count;
    return played;
}

/* It is played again if the start may have depended on how many moves there were. */
bool gf_filter_moves(gf_game *game, gf_module *module, gf_recording *views, gf_case *c,
                     gf_rng *rng) {
    gf_current_input *current = game->current;
    game->changed_moves = false;
    for (int replays = 0; replays < MOST_REPLAYS; replays++) {
        player p = player_of(game, module, views);
        size_t wanted = current->packed.move_count;
        p.filters = true;
        game->reading.has_read_move_count = false;
        play_first_steps(&p, c, 0);
        current->packed.move_count =
            rng ? play_and_redraw(&p, c, wanted, rng) : play_and_drop(&p, wanted);
        current->step = (int64_t)current->packed.move_count;
        finish(&p);
        if (game->changed_moves)
            gf_set_moves(c, game->domain, p.moves, current->packed.move_count);
        if (current->packed.move_count == wanted ||
            !(game->move_count_matters || game->reading.has_read_move_count))
            return true;
        if (!gf_try_to_fit(c, game->domain))
            return false;
        gf_set_current_input(current, game->domain, c);
    }
    return false;
}
