#include "modules/player.h"

#include "compare/move_sets.h"
#include "modules/call_arrays.h"

_Static_assert((int)GF_WIDEST_MOVE == (int)GF_MAX_HEADER, "a move is a line");

enum { QUESTIONS_FOR_A_STEP = 16, SAMPLED_MOVES = 4096, MOST_LISTED = 1 << 20 };

#define LEGAL_AS_LISTED "gridfuzz_legal agrees with gridfuzz_moves"

void gf_game_init(gf_game *game, const gf_domain *domain, gf_current_input *current) {
    const gf_layout *layout = &domain->layout;
    size_t width = gf_move_width(layout);
    game->domain = domain;
    game->current = current;
    for (size_t i = 0; i < width; i++)
        game->moves_have_words |=
            layout->variables[gf_move_line(layout)->first_variable + (int)i].words != NULL;
    game->move_count_matters = layout->moves && gf_move_count_matters(layout);
    game->listed.width = game->allowed.width = width;
    game->names.width = width + GF_NAME_WORDS;
    gf_case_reading_init(&game->reading, domain, current);
    gf_serve_calls(&game->reading);
}

gf_player gf_player_of(gf_game *game, gf_module *module, gf_recording *views, const gf_case *c) {
    const gf_layout *layout = &game->domain->layout;
    gf_enter_module(module);
    game->has_space = false;
    game->reading.c = c;
    game->reading.is_for_instrumented = module->is_instrumented;
    game->current->running = module->role;
    game->current->other_move.is_tried = false;
    gf_speaking = (gf_speaker){&views->claims, game->current, module->role == GF_THE_REFERENCE,
                               .is_counted = !module->is_instrumented};
    return (gf_player){game,
                       module,
                       views,
                       gf_current_moves(game->current),
                       gf_move_width(layout),
                       .first_variable = gf_move_line(layout)->first_variable,
                       .takes_back = module->undo != NULL};
}

void gf_leave_game(gf_player *p) {
    gf_leave_module(p->module);
    p->game->current->running = GF_NOBODY;
}

gf_move_space *gf_space_of(gf_game *game) {
    if (!game->has_space)
        gf_move_space_init(&game->space, game->domain, game->reading.c);
    game->has_space = true;
    return &game->space;
}

static int64_t place_of_word(const gf_player *p, int variable, int64_t meaning) {
    int64_t place = p->game->domain->limits[variable].max;
    while (place >= 0 && gf_model_value(&p->game->reading, variable, place) != meaning)
        place--;
    return place;
}

bool gf_hold_listed_move(int64_t *held, gf_player *p, const int64_t *listed, bool is_misuse) {
    const gf_layout *layout = &p->game->domain->layout;
    for (int i = 0; i < (int)p->width; i++)
        held[i] = layout->variables[p->first_variable + i].words
                      ? place_of_word(p, p->first_variable + i, listed[i])
                      : listed[i];
    gf_move_space *space = gf_space_of(p->game);
    if (gf_is_in_space(space, held))
        return true;
    int outside = is_misuse ? gf_value_outside_limits(space, held) : GF_NONE;
    if (outside != GF_NONE)
        gf_refuse_model(p->game->current,
                        "lists the move %s, whose %s is outside its limits; widen them, and keep "
                        "unwanted moves out with \"require\"",
                        gf_name_move(layout, listed, (gf_span){"", 0}, GF_LISTED_NAMES).s,
                        layout->variables[outside].range.name);
    return false;
}

/* For the move that the player holds for its model. */
static void add_name(gf_player *p) {
    int64_t row[GF_WIDEST_MOVE + GF_NAME_WORDS] = {0};
    for (size_t i = 0; i < p->width; i++)
        row[i] = p->move[i];
    const char *name = p->module->move_name(p->move);
    char *copy = (char *)&row[p->width];
    for (size_t i = 0; name && name[i]; i++) {
        if (i == GF_LONGEST_MOVE_NAME)
            gf_refuse_model(p->game->current, "calls a move '%.80s'; a name has at most %d bytes",
                            name, (int)GF_LONGEST_MOVE_NAME);
        copy[i] = name[i];
    }
    gf_add_to_move_set(&p->game->names, row);
}

gf_name gf_ask_move_name(gf_player *p, const int64_t *held) {
    const int64_t *move = gf_for_the_model(p, held);
    const char *name = p->module->move_name ? p->module->move_name(move) : NULL;
    if (p->width == 0)
        return gf_namef("the tick");
    return name && *name ? gf_namef("%s", name)
                         : gf_name_move(&p->game->domain->layout, gf_for_the_model(p, held),
                                        (gf_span){"", 0}, GF_LISTED_NAMES);
}

typedef struct {
    gf_move_list list; /* first, so that it leads back to the rest */
    gf_game *game;
} listing;

static void add_listed(gf_move_list *list, const int64_t *move) {
    gf_game *game = ((listing *)list)->game;
    if (game->listed.count == MOST_LISTED)
        gf_refuse_model(game->current, "lists more than %d moves at one turn", MOST_LISTED);
    gf_add_to_move_set(&game->listed, move);
}

/* A quick look at each. One that breaks a limit set by other values is seen when it is drawn. */
static void check_limits(gf_player *p) {
    const gf_move_set *listed = &p->game->listed;
    const gf_variable *variables = &p->game->domain->layout.variables[p->first_variable];
    int64_t held[GF_MAX_HEADER] = {0};
    for (size_t place = 0; place < p->width; place++) {
        gf_range range = variables[place].range;
        for (size_t i = 0; i < listed->count && !variables[place].words; i++)
            if (gf_move_in(listed, i)[place] < range.min ||
                gf_move_in(listed, i)[place] > range.max)
                gf_hold_listed_move(held, p, gf_move_in(listed, i), true);
    }
}

static void list_moves(gf_player *p, gf_recording *views) {
    gf_game *game = p->game;
    if (!p->module->moves)
        return;
    game->listed.count = 0;
    p->module->moves(&(listing){{add_listed, p->width}, game}.list);
    gf_sort_move_set(&game->listed);
    gf_record_moves(views, GF_LISTED_MOVES, &game->listed, game->current);
}

void gf_record_position(gf_player *p, gf_recording *views) {
    gf_record_view(views, p->module, p->game->current);
    list_moves(p, views);
}

static void hold_legal_to_list(gf_player *p, const int64_t *held, bool is_listed) {
    if (!p->module->legal || p->module->legal(gf_for_the_model(p, held)) == is_listed)
        return;
    gf_name move = gf_name_move(&p->game->domain->layout, gf_for_the_model(p, held),
                                (gf_span){"", 0}, GF_LISTED_NAMES);
    gf_note_property(false, LEGAL_AS_LISTED,
                     gf_namef("the move %s is %s", move.s,
                              is_listed ? "listed, and not legal" : "legal, and not listed")
                         .s);
}

static bool sweeps(const gf_player *p) {
    return p->game->current->checks.compares_legality || (p->module->moves && p->module->legal);
}

/* Asks about every move or, where there are too many, about the same sample each time. A listed one
 * that is outside the limits counts too, since no gridfuzz_legal allows that. */
static void sweep_moves(gf_player *p) {
    gf_game *game = p->game;
    gf_move_space *space = gf_space_of(game);
    bool has_both = p->module->moves && p->module->legal;
    gf_rng rng = {0};
    int64_t held[GF_MAX_HEADER] = {0};
    game->allowed.count = 0;
    gf_shuffle_moves(space, &rng);
    space->left = space->size ? space->size : SAMPLED_MOVES;
    while (gf_next_move(held, space, &rng)) {
        bool is_allowed = gf_allows(p, held);
        if (has_both)
            hold_legal_to_list(p, held, is_allowed);
        if (is_allowed)
            gf_add_to_move_set(&game->allowed, gf_for_the_model(p, held));
    }
    for (size_t i = 0; p->module->moves && i < game->listed.count; i++)
        if (!gf_hold_listed_move(held, p, gf_move_in(&game->listed, i), false) &&
            gf_value_outside_limits(space, held) != GF_NONE)
            gf_add_to_move_set(&game->allowed, gf_move_in(&game->listed, i));
    if (has_both)
        gf_note_property(true, LEGAL_AS_LISTED, "");
    gf_sort_move_set(&game->allowed);
    gf_record_moves(p->views, GF_LEGAL_MOVES, &game->allowed, game->current);
    p->has_swept = true;
}

static void note_view_start(gf_game *game, size_t start) {
    size_t step = (size_t)game->current->step;
    if (step >= game->view_start_room) {
        game->view_start_room = 2 * step + 256;
        game->view_starts = gf_realloc(game->view_starts, game->view_start_room * sizeof start);
    }
    game->view_starts[step] = start;
}

/* Sweeps are spread out, so that they cost each step a few questions. A game also ends with one,
 * so that a case which is cut at a wrong one still fails. */
static void show(gf_player *p) {
    gf_game *game = p->game;
    if (p->takes_back)
        note_view_start(game, p->views->size);
    gf_record_view(p->views, p->module, game->current);
    p->has_shown |= p->views->size > p->views->last_at + sizeof(uint64_t);
    p->has_swept = false;
    if (game->names.count > 0)
        gf_record_moves(p->views, GF_PLAYED_NAME, &game->names, game->current);
    list_moves(p, p->views);
    if (p->module->moves && p->module->role == GF_THE_REFERENCE)
        check_limits(p);
    if (!sweeps(p))
        return;
    uint32_t size = gf_space_of(game)->size;
    if ((game->current->step + 1) % ((size ? size : SAMPLED_MOVES) / QUESTIONS_FOR_A_STEP + 1) == 0)
        sweep_moves(p);
}

bool gf_start_model(gf_player *p) {
    gf_speaking.may_reject = true;
    p->module->start(&p->game->reading.input);
    gf_speaking.may_reject = false;
    return !p->views->claims.is_rejected;
}

bool gf_begin_game(gf_player *p) {
    gf_claims *claims = &p->views->claims;
    const gf_claims *of_setup = p->module->claims_of_setup;
    p->game->current->step = 0;
    p->game->names.count = 0;
    p->views->size = 0;
    claims->is_rejected = false;
    for (claims->broken_count = 0; claims->broken_count < of_setup->broken_count;
         claims->broken_count++)
        claims->broken[claims->broken_count] = of_setup->broken[claims->broken_count];
    if (!gf_start_model(p))
        return false;
    show(p);
    return true;
}

void gf_take_step(gf_player *p, size_t index) {
    p->game->current->step = (int64_t)index + 1;
    p->game->names.count = 0;
    if (p->module->move_name && gf_for_the_model(p, gf_held_move(p, index)))
        add_name(p);
    p->module->step(gf_for_the_model(p, gf_held_move(p, index)));
    show(p);
}

/* Views that are all empty would agree whatever the models do. */
void gf_record_the_end(gf_player *p) {
    gf_game *game = p->game;
    bool could_show_later = game->current->step == 0 && p->module->step;
    if (p->module->show && !p->has_shown && !could_show_later)
        gf_refuse_model(game->current, "shows nothing of a whole case, so nothing can be compared");
    if (sweeps(p) && !p->has_swept)
        sweep_moves(p);
    if (!p->module->moves || !p->module->move_name)
        return;
    game->names.count = 0;
    for (size_t i = 0; i < game->listed.count; i++) {
        memcpy(p->move, gf_move_in(&game->listed, i), p->width * sizeof *p->move);
        add_name(p);
    }
    gf_record_moves(p->views, GF_LISTED_NAMES, &game->names, game->current);
}
