/* The steps of a case: its moves, or else the ticks of its clock. A move is the values of one line,
 * and a list of moves is those, one after another. */
#ifndef GRIDFUZZ_MOVES_H
#define GRIDFUZZ_MOVES_H

#include "input/walk.h"

static inline const gf_section *gf_move_line(const gf_layout *layout) {
    return &layout->sections[layout->sections[layout->moves].first];
}

/* 0 without moves. */
static inline size_t gf_move_width(const gf_layout *layout) {
    return layout->moves ? (size_t)gf_move_line(layout)->variable_count : 0;
}

static inline gf_case *gf_moves_of(const gf_layout *layout, const gf_case *c) {
    return gf_part(c, &layout->sections[layout->moves]);
}

int64_t gf_count_steps(const gf_domain *domain, const gf_case *c);
/* Each leaves the case to be fitted. */
void gf_keep_first_steps(gf_case *c, const gf_domain *domain, int64_t steps);
void gf_set_moves(gf_case *c, const gf_domain *domain, const int64_t *moves, size_t count);
/* Whether a change to the number of moves can make any other part of a case unfit. */
bool gf_move_count_matters(const gf_layout *layout);

/* "the start", "move 3 (4 L)" or "tick 3". */
gf_name gf_step_label(const gf_domain *domain, const gf_case *c, int64_t step);

/* All the moves that one case's limits allow, to be tried in a random order. */
typedef struct {
    gf_walk walk;
    int width;
    gf_choices choices[GF_MAX_HEADER];
    uint64_t counts[GF_MAX_HEADER], reciprocals[GF_MAX_HEADER];
    uint32_t size;  /* 0 if there are too many to try them all */
    bool has_rules; /* that tie a move's values to each other */

    uint32_t left, at, stride;
} gf_move_space;

void gf_move_space_init(gf_move_space *space, const gf_domain *domain, const gf_case *c);
void gf_shuffle_moves(gf_move_space *space, gf_rng *rng);
bool gf_keeps_the_rules(gf_move_space *space, int64_t *move);
bool gf_is_in_space(gf_move_space *space, int64_t *move);
/* The variable whose value is outside the description's own limits, whatever those of the run; or
 * GF_NONE. */
int gf_value_outside_limits(gf_move_space *space, int64_t *move);

enum { GF_MOST_TRIED_MOVES = 1 << 16 };

/* False when there are no more. It divides by multiplying, which is exact for 16 bits. */
static inline bool gf_next_move(int64_t *move, gf_move_space *space, gf_rng *rng) {
    while (space->left > 0) {
        uint32_t place = space->at + space->stride;
        space->at = place -= place >= space->size ? space->size : 0;
        space->left--;
        for (int i = 0; i < space->width; i++) {
            uint32_t rest = (uint32_t)(place * space->reciprocals[i] >> 32);
            move[i] =
                gf_choice_at(&space->choices[i], space->size ? place - rest * space->counts[i]
                                                             : gf_random(rng) % space->counts[i]);
            place = rest;
        }
        if (!space->has_rules || gf_keeps_the_rules(space, move))
            return true;
    }
    return false;
}

static inline void gf_swap_moves(int64_t *a, int64_t *b, size_t width) {
    for (size_t i = 0; i < width; i++) {
        int64_t kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

#endif
