/* Which cases are valid: a simulation's layout, with the limits in force. */
#ifndef GRIDFUZZ_DOMAIN_H
#define GRIDFUZZ_DOMAIN_H

#include "input/layout.h"

typedef enum {
    GF_SCOPE_JUDGE, /* for users' programs */
    GF_SCOPE_OWN,   /* for the simulation's own implementations */
    GF_SCOPE_FILE,  /* all that a file may hold */
} gf_scope;

enum { GF_MAX_FUZZED_CELLS = 65536 }; /* beyond this, a case costs more than it can show */

/* What becomes of a move that is not legal. */
typedef enum {
    GF_DROP_ILLEGAL,
    GF_REDRAW_ILLEGAL,
    GF_MEND_ILLEGAL, /* keeping as much of the game as can be, for shrinking */
} gf_filtering;

/* Knows which starts and which moves are legal, as only a model can. */
typedef struct gf_move_filter gf_move_filter;
struct gf_move_filter {
    /* False if no case of the domain comes of it. To drop, `rng` may be NULL. */
    bool (*play)(gf_move_filter *self, gf_case *c, gf_filtering how, gf_rng *rng);
    /* How many of the case's first moves are legal, or -1 if its start is not. May be NULL. */
    int64_t (*count_legal_moves)(gf_move_filter *self, const gf_case *c);
    const char *rejection; /* why the model has rejected the last case, or NULL */
    bool has_died;         /* of the last case */
};

/* A user's own maker of cases. */
typedef struct gf_generator gf_generator;
struct gf_generator {
    bool (*make)(gf_generator *self, gf_case *c, uint32_t seed, gf_error *error);
    bool is_rarely_asked; /* since a case of it costs thousands of others */
};

struct gf_domain {
    const gf_simulation *sim;
    gf_scope scope;
    gf_range limits[GF_MAX_NAMES + GF_MAX_OPTIONS]; /* by variable, and then the options */
    int limit_count;
    int64_t max_cells; /* of gf_case_size */

    /* A small legal case, which fitting can fall back on: of a shape, its grid's size; otherwise
     * the number of the draw that gives it. */
    int safe_rows, safe_columns, safe_draw;
    int64_t safe_size, safe_room; /* and `max_cells` as it was for that draw */

    gf_move_filter *move_filter; /* set by whoever can run the reference; fitting does not ask it */
    gf_generator *generator;     /* or NULL */

    bool is_selective; /* a validator or a model may refuse a case that fits */
    gf_layout layout;
};

/* `limits` holds words such as "R=20", or is NULL. An error starts with the key at fault. */
bool gf_domain_init(gf_domain *domain, const gf_simulation *sim, gf_scope scope, const char *limits,
                    gf_error *error);

/* The place of a variable or an option in `limits`, or GF_NONE. */
int gf_domain_find(const gf_domain *domain, const char *name);

static inline const gf_grid_rules *gf_first_grid(const gf_domain *domain) {
    return &domain->layout.grids[0];
}

/* The layout must have a clock. */
static inline int64_t *gf_clock_of(const gf_case *c, const gf_domain *domain) {
    return gf_value_in(c, &domain->layout, domain->layout.clock);
}

/* Makes any case a valid one, changing little, and a valid one not at all. Where that finds no way,
 * gf_try_to_fit returns false, and gf_fit gives the domain's safe case. */
bool gf_try_to_fit(gf_case *c, const gf_domain *domain);
void gf_fit(gf_case *c, const gf_domain *domain);
/* The last part of that: the simulation's own. */
void gf_repair(gf_case *c, const gf_domain *domain);
bool gf_contains(const gf_domain *domain, const gf_case *c);

/* For a case that fits. Illegal moves are redrawn or, with no `rng`, dropped. */
static inline bool gf_make_legal(gf_case *c, const gf_domain *domain, gf_rng *rng) {
    return !domain->move_filter ||
           domain->move_filter->play(domain->move_filter, c,
                                     rng ? GF_REDRAW_ILLEGAL : GF_DROP_ILLEGAL, rng);
}

#endif
