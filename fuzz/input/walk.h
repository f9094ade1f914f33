/* One pass over a case, section by section, that fits, generates, decodes, reads or enumerates it.
 * Each section is legal before the next is begun, since later limits depend on earlier values. */
#ifndef GRIDFUZZ_WALK_H
#define GRIDFUZZ_WALK_H

#include "input/domain.h"
#include "input/expression.h"
#include "input/odometer.h"
#include "input/tuples.h"

typedef enum { GF_FIT, GF_GENERATE, GF_DECODE, GF_PARSE, GF_ENUMERATE, GF_WALK_MODES } gf_walk_mode;

typedef enum {
    GF_FITS,
    GF_FIT_AGAIN, /* an earlier value of the block has changed */
    GF_DOES_NOT_FIT,
} gf_fitting;

/* How a variable's values go along a list. */
typedef enum {
    GF_STYLE_ANY,
    GF_STYLE_UNIFORM,
    GF_STYLE_ALIKE,
    GF_STYLE_RISING,
    GF_STYLE_FALLING,
    GF_STYLE_CLUSTERED,
    GF_STYLE_FEW,
    GF_STYLE_ENDS,
    GF_STYLE_GIVEN,
} gf_style;

typedef struct {
    gf_style style;
    int64_t round, rounds;
    int64_t drawn;      /* values so far in this style */
    int64_t earlier[3]; /* the latest first; or the value that is given */
} gf_series;

typedef struct {
    const gf_domain *domain;
    const gf_layout *layout;
    gf_bindings known;
    int64_t size, rounds; /* so far */
    int64_t effort;       /* of searches so far */
    const char *unmet;    /* the key of what last did not fit */

    gf_tuples tuples;
    uint64_t lists[GF_MAX_SECTIONS]; /* how often each repeat has begun */
    uint64_t cursors[GF_MAX_CONSTRAINTS];

    gf_rng *rng; /* to generate */
    int scale;
    int long_sizes; /* how many more may be long */
    bool all_long, at_limits;
    int lean;          /* -1 or 1 if all values that are no sizes lie at that end of their limits */
    int lean_of_cells; /* the same for cells, which mostly lean too, but either way */
    bool leans_loosely; /* or only near it */
    bool keeps_styles;  /* from one list of a repeat to the next, as along a grid's rows */
    gf_series *series;

    gf_odometer *odometer; /* to enumerate */
    const char *at, *end;  /* to decode */
    gf_stream *stream;     /* to read */
    int inline_depth;
    bool stops_at_grid; /* whose rows the caller will take */
} gf_walk;

typedef enum {
    GF_SHRINK_CUT,
    GF_SHRINK_GAME,
    GF_SHRINK_LOWER,
    GF_SHRINK_OWN, /* the simulation's moves */
    GF_SHRINK_CLEAR,
    GF_SHRINK_WINDOW,
    GF_SHRINK_ALIKE,
    GF_SHRINK_TURN,
    GF_SHRINK_PAIRS,
    GF_SHRINK_STAGES,
} gf_shrink_stage;

/* A section in a case. */
typedef struct {
    const gf_domain *domain;
    const gf_section *section;
    gf_case *block, *part;
} gf_instance;

struct gf_section_kind {
    gf_fitting (*walk[GF_WALK_MODES])(gf_walk *walk, const gf_instance *instance);
    void (*write)(gf_text *text, const gf_instance *instance);
    /* Of all its instances in a case. */
    int64_t (*longest_text)(const gf_domain *domain, const gf_section *section);
    /* None has to leave the case legal. `other` is the same section of another case. */
    int mutation_weight;
    void (*mutate)(const gf_instance *instance, gf_rng *rng);
    void (*coincide)(const gf_instance *instance, gf_rng *rng); /* for late cases; see generate.c */
    void (*cross)(const gf_instance *instance, const gf_case *other, gf_rng *rng);
    bool (*shrink[GF_SHRINK_STAGES])(gf_shrinker *shrinker); /* any may be NULL */
    void (*observe)(gf_observer *observer, const gf_instance *instance);
};

static inline gf_instance gf_instance_of(const gf_domain *domain, int section,
                                         const gf_case *block) {
    const gf_section *s = &domain->layout.sections[section];
    return (gf_instance){domain, s, (gf_case *)block, gf_part(block, s)};
}

static inline int gf_id_of(const gf_instance *instance) {
    return (int)(instance->section - instance->domain->layout.sections);
}

/* The caller sets what its mode needs in `walk`, and leaves the rest zero. */
bool gf_walk_case(gf_walk *walk, const gf_domain *domain, gf_case *c, gf_walk_mode mode);
bool gf_walk_block(gf_walk *walk, int owner, gf_case *block, gf_walk_mode mode);
gf_fitting gf_unmet(gf_walk *walk, const char *key);

/* The values that a variable may take, given the earlier ones. False if there are none. */
typedef struct {
    int64_t min, max, step;
} gf_choices;
bool gf_choices_of(gf_choices *choices, gf_walk *walk, int variable);
/* The place of the last choice, and the choice at a place. */
static inline uint64_t gf_last_choice(const gf_choices *choices) {
    uint64_t span = (uint64_t)choices->max - (uint64_t)choices->min;
    return choices->step > 1 ? span / (uint64_t)choices->step : span;
}

static inline int64_t gf_choice_at(const gf_choices *choices, uint64_t place) {
    return (int64_t)((uint64_t)choices->min + place * (uint64_t)choices->step);
}
static inline int64_t gf_nearest_choice(const gf_choices *choices, int64_t value) {
    gf_choices up_to = {choices->min, gf_clamp(value, choices->min, choices->max), choices->step};
    return choices->step == 1 ? up_to.max : gf_choice_at(choices, gf_last_choice(&up_to));
}

void gf_write_block(gf_text *text, const gf_domain *domain, int owner, const gf_case *block);

#endif
