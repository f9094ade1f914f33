/* One model on the current input, in this process: its start, its steps, and all that it is asked
 * after each. */
#ifndef GRIDFUZZ_PLAYER_H
#define GRIDFUZZ_PLAYER_H

#include "input/moves.h"
#include "modules/case_reading.h"
#include "modules/recording.h"

/* What the players of one process share, as only one plays at a time. */
typedef struct {
    gf_case_reading reading;
    const gf_domain *domain;
    gf_current_input *current;
    gf_move_space space;
    bool has_space; /* of the current input */
    bool moves_have_words, move_count_matters;
    gf_move_set listed;  /* by the model, as it stands now */
    gf_move_set allowed; /* by a sweep */
    gf_move_set names;
    size_t *view_starts; /* in the recording, by step; only for a model that has an undo */
    size_t view_start_room;
    gf_recording *scratch; /* for the view after an undo */
} gf_game;

void gf_game_init(gf_game *game, const gf_domain *domain, gf_current_input *current);

typedef struct {
    gf_game *game;
    gf_module *module;
    gf_recording *views;
    int64_t *moves; /* those of the current input, as a case holds them */
    size_t width;
    int first_variable;
    bool has_shown;
    bool has_swept;               /* since its last step */
    bool takes_back;              /* until that has failed */
    int64_t move[GF_WIDEST_MOVE]; /* as the model is given it, which may write to it */
} gf_player;

/* `c` must be the current input. */
gf_player gf_player_of(gf_game *game, gf_module *module, gf_recording *views, const gf_case *c);
/* Gives the process back. */
void gf_leave_game(gf_player *p);

static inline const int64_t *gf_for_the_model(gf_player *p, const int64_t *held) {
    for (size_t i = 0; i < p->width; i++)
        p->move[i] = p->game->moves_have_words
                         ? gf_model_value(&p->game->reading, p->first_variable + (int)i, held[i])
                         : held[i];
    return p->width > 0 ? p->move : NULL;
}

static inline int64_t *gf_held_move(const gf_player *p, size_t index) {
    return &p->moves[index * p->width];
}

static inline bool gf_allows(gf_player *p, const int64_t *held) {
    if (p->module->moves)
        return gf_move_set_has(&p->game->listed, gf_for_the_model(p, held));
    return !p->module->legal || p->module->legal(gf_for_the_model(p, held));
}

gf_move_space *gf_space_of(gf_game *game);
/* A listed move as a case would hold it. False if this run's limits and requirements keep it out.
 * One that is outside the description's own limits is the model's misuse, if `is_misuse`. */
bool gf_hold_listed_move(int64_t *held, gf_player *p, const int64_t *listed, bool is_misuse);
gf_name gf_ask_move_name(gf_player *p, const int64_t *held);

/* Only sets the state. False if the model rejects the case. */
bool gf_start_model(gf_player *p);
/* Adds the view and the list of moves as they are now. */
void gf_record_position(gf_player *p, gf_recording *views);

/* These three record all that is compared. */
bool gf_begin_game(gf_player *p);
void gf_take_step(gf_player *p, size_t index);
void gf_record_the_end(gf_player *p);

#endif
