/* Which cases are valid: a simulation's shape, resolved, with the limits in force. */
#ifndef GRIDFUZZ_DOMAIN_H
#define GRIDFUZZ_DOMAIN_H

#include "support/base.h"

typedef enum {
    GF_SCOPE_JUDGE, /* for users' programs */
    GF_SCOPE_OWN,   /* for the simulation's own implementations */
    GF_SCOPE_FILE,  /* all that a file may hold */
} gf_scope;

enum {
    GF_MAX_SIDE = 65536,
    GF_MAX_FILE_CELLS = 1 << 28,
    GF_MAX_FUZZED_CELLS = 65536, /* beyond this, a case costs more than it can show */
    GF_NO_CELL = -1,
};

typedef struct {
    const char *name;
    int64_t min, max;
} gf_range;

typedef struct {
    int header; /* the header value that gives this side, or -1 */
    int min, max;
} gf_side;

struct gf_domain {
    const gf_simulation *sim;
    gf_scope scope;
    gf_range limits[GF_MAX_HEADER + GF_MAX_OPTIONS]; /* the header's first */
    int header_count, limit_count;
    int clock; /* a header value, or -1 */
    gf_side rows, columns;
    int64_t max_cells;

    int values; /* how many a cell can take */
    const char *separator;
    bool one_byte_cells;
    char symbols[256];    /* with one_byte_cells, by cell */
    int16_t cell_of[256]; /* with one_byte_cells, by byte; else GF_NO_CELL */

    struct {
        gf_cell cell;
        int64_t min, max;
    } counts[GF_MAX_RULES];
    struct {
        int row, column;
        gf_cell cell;
    } fixed[GF_MAX_RULES];
    int count_rules, fixed_rules;
    int border;                  /* or GF_NO_CELL */
    int safe_rows, safe_columns; /* a size at which the rules can be met */
};

/* `limits` holds words such as "R=20", or is NULL. An error starts with the key at fault. */
bool gf_domain_init(gf_domain *domain, const gf_simulation *sim, gf_scope scope, const char *limits,
                    gf_error *error);

/* The place of a header value or an option in `limits`, or -1. */
int gf_domain_find(const gf_domain *domain, const char *name);

/* The cell that a token spells, or GF_NO_CELL. */
int gf_cell_of(const gf_domain *domain, const char *token, size_t size);
void gf_text_cell(gf_text *text, const gf_domain *domain, gf_cell cell);

/* Whether the counts, the border and the fixed cells can all hold on a grid of this size. */
bool gf_size_can_obey(const gf_domain *domain, int rows, int columns);

/* Makes any case a valid one, changing little, and a valid one not at all. */
void gf_fit(gf_case *c, const gf_domain *domain);
bool gf_contains(const gf_domain *domain, const gf_case *c);

bool gf_case_equal(const gf_case *a, const gf_case *b);
uint64_t gf_case_hash(const gf_case *c);

#endif
