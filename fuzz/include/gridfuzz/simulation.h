/* Describing a grid problem to the harness. docs/simulations.md walks through it.
 *
 * A simulation is one gf_simulation. It needs a name, a shape, a reference and an implementation;
 * for anything else that it leaves zero, the harness uses its generic grid parts. Fill these
 * structs by field name, since later releases may add fields. */
#ifndef GRIDFUZZ_SIMULATION_H
#define GRIDFUZZ_SIMULATION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Memory and text. Running out of memory ends the program with exit 2. ---- */

/* Exactly `size` bytes, not cleared, so that sanitizers see stray and early reads. Use free(). */
void *gf_alloc(size_t size) __attribute__((returns_nonnull));

/* A growing string. All zeros is an empty one. */
typedef struct {
    char *data;
    size_t size, capacity;
} gf_text;

/* Makes the text `size` bytes longer, and returns them for the caller to fill. */
char *gf_text_extend(gf_text *text, size_t size) __attribute__((returns_nonnull));
void gf_text_add(gf_text *text, const void *data, size_t size);
void gf_text_printf(gf_text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void gf_text_free(gf_text *text);

/* ---- Cases ---- */

enum { GF_MAX_HEADER = 8, GF_MAX_OPTIONS = 4, GF_MAX_RULES = 16 };

/* A cell's place in the shape's list of values: 0 is the simplest. */
typedef uint16_t gf_cell;

/* All zeros is an empty case, ready to be filled. The harness keeps the header's values for the
 * rows and columns in step with the grid. */
typedef struct gf_case {
    int64_t header[GF_MAX_HEADER];
    int rows, columns;
    gf_cell *cells; /* row by row, top first */
    size_t capacity;
    struct gf_case *parts; /* the harness's own, for inputs of more than a line and a grid */
    size_t part_count;
    int element, layers; /* the harness's own, for a description's grids; a simulation's have 0 */
} gf_case;

static inline size_t gf_area(const gf_case *c) {
    return (size_t)c->rows * (size_t)c->columns;
}

static inline gf_cell *gf_at(const gf_case *c, int row, int column) {
    return &c->cells[(size_t)row * (size_t)c->columns + (size_t)column];
}

/* Gives the case a grid of zeros, and keeps its header. */
void gf_case_reset(gf_case *c, int rows, int columns);
void gf_case_copy(gf_case *to, const gf_case *from);
/* Keeps a window of the grid. Where the window leaves the grid, it holds zeros. */
void gf_case_crop(gf_case *c, int top, int left, int rows, int columns);
void gf_case_mirror(gf_case *c); /* left to right */
void gf_case_transpose(gf_case *c);
void gf_case_free(gf_case *c);

/* ---- The input's shape ---- */

typedef struct {
    const char *name;
    int64_t min, max; /* the judge's limits, which users' programs are held to */
    int64_t own_max;  /* for the simulation's own implementations; 0 means `max` */
    int64_t file_max; /* the most that a file or --limit may ask; 0 means `own_max` */
} gf_limit;

typedef struct {
    const char *cell;
    int64_t min, max;
} gf_count;

typedef struct {
    int row, column; /* from 0; -1 is the last */
    const char *cell;
} gf_fixed;

typedef struct {
    const char *name;
    int64_t min, max;
    const char *const *words; /* or these, then NULL; a move holds a word's place among them */
} gf_move_value;

/* They follow the grid: a line with their count, and then a line of values for each. */
typedef struct {
    const char *count; /* its name, or NULL if there are no moves */
    int most;
    gf_move_value values[GF_MAX_HEADER];
} gf_moves;

size_t gf_move_count(const gf_case *c);
int64_t *gf_move(const gf_case *c, size_t index); /* its values */
void gf_set_move_count(gf_case *c, size_t count); /* new moves are zeros */

/* Each array ends at its first entry without a name or a cell. */
typedef struct {
    gf_limit header[GF_MAX_HEADER]; /* the integers of the first line */
    const char *rows, *columns;     /* a name from the header, or a number such as "12" */
    const char *const *cells;       /* the values, simplest first, then NULL */
    int64_t cell_min, cell_max;     /* or, if `cells` is NULL, these integers */
    const char *separator;          /* between cells */
    gf_count counts[GF_MAX_RULES];
    gf_fixed fixed[GF_MAX_RULES];
    const char *border;               /* the value of every cell on the rim */
    const char *clock;                /* the header value that counts time, for traces */
    gf_limit options[GF_MAX_OPTIONS]; /* limits that are not in the text; `repair` keeps them */
    const struct gf_layout *layout;   /* the harness's own; leave it NULL */
    gf_moves moves;
} gf_shape;

/* A shape with the limits in force for one run. */
typedef struct gf_domain gf_domain;

/* The upper limit in force for a header value or an option. */
int64_t gf_domain_max(const gf_domain *domain, const char *name);

/* ---- Solving ---- */

typedef struct {
    const char *solver; /* the name of the implementation being called */
    gf_text answer;     /* what the judge expects on standard output */
    gf_text steps;      /* see gf_outcome_step */
    gf_text route, route_answer;
} gf_outcome;

typedef void gf_solver(gf_outcome *outcome, const gf_case *input);

/* Appends the grid to `text`, a line per row, with `symbols[cell]` for each cell. */
void gf_text_grid(gf_text *text, const gf_case *c, const char *symbols);

/* Records the state on the way to the answer, as whole lines. If an implementation records any
 * steps, they must equal the reference's. */
void gf_outcome_step(gf_outcome *outcome, const char *label, const char *lines, size_t size);

/* Reports the answer as another route through the implementation gave it. Call it once the answer
 * is written. A route that differs is a mismatch, grouped by its name's first word. */
void gf_outcome_route(gf_outcome *outcome, const char *route, const char *answer, size_t size);

typedef struct {
    const char *name;
    gf_solver *solve;
    bool (*runs_here)(const char *name); /* NULL if it always does */
    bool is_slow; /* as an emulator is: a search gives it a sample, and what shows something new */
} gf_implementation;

/* ---- Making cases. The harness brings every result into the domain afterwards. ---- */

typedef struct {
    uint64_t state;
} gf_rng;

uint64_t gf_random(gf_rng *rng);
int gf_below(gf_rng *rng, int bound);
int gf_between(gf_rng *rng, int low, int high); /* both included */
bool gf_one_in(gf_rng *rng, int odds);

enum { GF_FULL_SCALE = 100 };

/* `scale` grows from 0 to GF_FULL_SCALE over a run, so that small cases come first. */
typedef struct {
    const char *name;
    int weight;
    void (*make)(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale);
} gf_strategy;

/* The generic parts, for strategies to build on: a header and a grid of zeros, leaning to the
 * limits and to word boundaries; and one of the generic patterns, painted over the grid. */
void gf_pick_size(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale);
void gf_paint(gf_case *c, gf_rng *rng, const gf_domain *domain);

/* A place along a side, leaning to its ends and to word boundaries. */
int gf_pick_place(gf_rng *rng, int side);

/* ---- Situations guide the engines and fill the report. A feature is a group of them. ---- */

typedef struct {
    const char *name;
    int min, max;
    const char *const *labels; /* one per value, or NULL to show the numbers */
    bool hidden;               /* guides the engines, but stays out of reports */
} gf_feature;

typedef struct gf_observer gf_observer;

/* Notes that a case shows this value of features[feature]. Values are clamped to its range. */
void gf_note(gf_observer *observer, int feature, int value);

/* ---- Properties: what must hold of the answers, whoever gives them ---- */

typedef struct gf_trial gf_trial;

/* Solves a related case with the reference and every subject, and returns the outcome that they
 * share, until the next call. Returns NULL if the case is outside the domain or they disagree; the
 * property should then return true, as the harness reports a disagreement itself. */
const gf_outcome *gf_trial_solve(gf_trial *trial, const gf_case *related);

typedef struct {
    const char *name;
    /* `related` starts as a copy of `input`, for the property to change. */
    bool (*holds)(gf_trial *trial, gf_case *related, const gf_case *input,
                  const gf_outcome *outcome);
} gf_property;

/* ---- Shrinking ---- */

typedef struct gf_shrinker gf_shrinker;

/* Returns true if the candidate is smaller and fails in the same way; stop offering then. */
bool gf_offer(gf_shrinker *shrinker, const gf_case *candidate);

/* ---- `gridfuzz run` for grids too large to hold as cells ---- */

typedef struct gf_stream gf_stream;

/* Takes `rows` lines of text, or returns false if they are not clean. They then come again,
 * cleaned, so it must leave itself able to take them. */
typedef bool gf_row_taker(void *context, const char *text, size_t rows);

/* Reads the rest of the input. Returns false if it is bad, which the harness then explains. */
bool gf_stream_rows(gf_stream *stream, gf_row_taker *take, void *context);
bool gf_stream_write(gf_stream *stream, const char *text, size_t size);

/* ---- The descriptor. Its lists end with an entry that has no name. ---- */

typedef struct {
    const char *name; /* letters, digits and '_' */
    const char *summary;
    gf_shape shape;
    gf_solver *reference;
    const gf_implementation *implementations;

    /* Restores what the shape cannot say. It must leave a valid case as it is. */
    void (*repair)(gf_case *c, const gf_domain *domain);
    const gf_strategy *strategies;
    /* For `gen --chains`: a case that takes exactly `steps` steps, or false if there is none. */
    bool (*make_chain)(gf_case *c, gf_rng *rng, const gf_domain *domain, int steps);
    /* Each may return false to leave this turn to the generic one. */
    bool (*mutate)(gf_case *c, gf_rng *rng, const gf_domain *domain);
    bool (*cross)(gf_case *c, const gf_case *other, gf_rng *rng);

    const gf_feature *features;
    void (*observe)(gf_observer *observer, const gf_case *input, const gf_outcome *expected);
    const gf_property *properties;

    /* Offers smaller cases that the generic moves would miss. Returns true if one was taken. */
    bool (*simplify)(gf_shrinker *shrinker, const gf_case *current);
    /* A few words on which part of the rules a case is about; mismatches are grouped by them. */
    const char *(*phase)(const gf_case *input);

    /* `header` has no cells. `implementation` is one that runs here. */
    bool (*run)(gf_stream *stream, const gf_case *header, const char *implementation);

    /* Reads a web link to a case. Returns false, with the cause in `problem`, if it cannot. */
    bool (*from_url)(gf_case *c, gf_text *problem, const char *url);
    void (*to_url)(gf_text *url, const gf_case *c);

    /* False if the limits rule this value of features[feature] out, so that it is not missed. */
    bool (*can_show)(const gf_domain *domain, int feature, int value);
    /* Costly or narrow ones, which join `strategies` once those have had a few hundred cases. */
    const gf_strategy *late_strategies;
    /* Why a file's case is no game at all, or NULL. It sets the move at fault, from 1; or 0. */
    const char *(*refuse)(const gf_case *c, size_t *move);
} gf_simulation;

#ifdef __cplusplus
}
#endif
#endif
