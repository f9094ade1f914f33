/* What an input consists of: sections in order, their values, and what must hold of them. Every
 * shape and description compiles to this. It holds no pointer to itself, so it can be copied.
 *
 * A case mirrors its layout. A block is the whole case, or one round of a repeat. Its first line
 * lies in its `header`, its first grid in its `cells`, and each other section in one of its
 * `parts`. The parts of a repeat are its rounds. */
#ifndef GRIDFUZZ_LAYOUT_H
#define GRIDFUZZ_LAYOUT_H

#include "input/cells.h"
#include "input/random.h"
#include "support/base.h"

enum {
    GF_MAX_NAMES = 64,
    GF_MAX_SECTIONS = 32,
    GF_MAX_GRIDS = 16,
    GF_MAX_OUTPUTS = 8,
    GF_MAX_ARRAYS = GF_MAX_GRIDS + GF_MAX_OUTPUTS,
    GF_MAX_CONSTRAINTS = 32,
    GF_MAX_TERMS = 512,
    GF_MAX_SUMS = 4,
    GF_MAX_COUNTED = 32, /* values in one rule of counts */
    GF_MAX_ROUNDS = 1 << 20,
    GF_MAX_SIDE = 65536,
    GF_MAX_FILE_CELLS = 1 << 28,
    GF_NO_CELL = -1,
    GF_NONE = -1,
};

typedef uint64_t gf_names; /* a bit for each variable */

static inline gf_names gf_name_bit(int variable) {
    return (gf_names)1 << variable;
}

typedef int gf_expression; /* its last term's place in the layout; 0 is none */

typedef enum {
    GF_OP_NUMBER,
    GF_OP_NAME,
    GF_OP_CELL,
    GF_OP_COUNT,
    GF_OP_SUM, /* over the rounds so far, with this one */
    GF_OP_AND,
    GF_OP_OR,
    GF_OP_ADD,
    GF_OP_SUBTRACT,
    GF_OP_MULTIPLY,
    GF_OP_DIVIDE,
    GF_OP_REMAINDER,
    GF_OP_MIN,
    GF_OP_MAX,
    GF_OP_POWER,
    GF_OP_EQUAL,
    GF_OP_UNEQUAL,
    GF_OP_LESS,
    GF_OP_AT_MOST,
    GF_OP_MORE,
    GF_OP_AT_LEAST,
} gf_operator;

typedef struct {
    gf_operator op;
    gf_expression left, right;
    int last_section; /* of all that it names */
    int64_t number;   /* or which variable, grid or sum */
    int64_t min, max; /* it is never outside these */
    gf_names names;
    const char *key; /* where it stands, for messages */
} gf_term;

typedef struct {
    const char *name;
    int64_t min, max;
} gf_range;

/* A value on both axes counts the cells, row by row. */
typedef enum { GF_NO_AXIS, GF_ROW_AXIS, GF_COLUMN_AXIS, GF_BOTH_AXES } gf_axis;

/* A case holds a number as itself, a word as its place in `words`, and a real as in reals.h. */
typedef struct {
    gf_range range; /* whatever the earlier values are */
    gf_expression least, most, step;
    bool has_dependent_limits; /* or a step: so the range is not all there is to them */
    const char *const *words;
    bool is_real;
    bool is_size, is_squared, is_width, is_stride, counts_moves;
    int section, place_in_line;
    gf_axis axis; /* if it is a place */
    int grid;     /* that it is a place in, or GF_NONE */
    int origin;   /* its value at the grid's first row or column */
} gf_variable;

typedef struct {
    int header; /* the variable that is this side, or GF_NONE */
    int min, max;
} gf_side;

typedef struct {
    gf_bits cells[GF_MAX_COUNTED];
    int cell_count;
    int64_t min, max;
    gf_expression least, most;
} gf_count_rule;

typedef struct {
    bool is_given;
    gf_bits cell;
} gf_optional_cell;

/* Where an expression is given, it takes the place of the number beside it. */
typedef struct {
    const char *name;
    int section;
    gf_side rows, columns; /* of all layers together */
    gf_expression rows_are, columns_are, layers_are;

    /* Numbers of many values are held as themselves, and other cells as codes for these: */
    const char *const *cells; /* or NULL, for the integers from `cell_min` on */
    int64_t cell_min;
    int values;
    gf_cell_range range;
    gf_expression least_cell, most_cell;
    const char *separator;
    bool one_byte_cells;
    bool lists_characters; /* so that a digit among them is one too */
    char symbols[256];     /* with one_byte_cells, by cell */
    int16_t cell_of[256];  /* with one_byte_cells, by byte; else GF_NO_CELL */

    gf_count_rule counts[GF_MAX_RULES];
    struct {
        int row, column;
        gf_expression row_is, column_is;
        gf_bits cell;
    } fixed[GF_MAX_RULES];
    int count_rules, fixed_rules;
    gf_optional_cell border, connected;
} gf_grid_rules;

static inline bool gf_holds_codes(const gf_grid_rules *grid) {
    return grid->range.element == GF_CODES;
}

/* The errors that a grid may have. It agrees if it is within any of them. */
typedef struct {
    bool is_given;
    double absolute, relative;
    uint64_t ulps;
} gf_allowed_error;

/* A grid of a description, in or out, as it lies in a call's memory. */
typedef struct {
    const char *name, *key;
    int grid; /* of the case, or GF_NONE for an output */
    gf_element element;
    bool is_typed, is_of_chars;
    gf_expression sides[GF_DIMENSIONS], stride; /* the layers and the stride may be 0 */
    int align;
    gf_allowed_error allowed;
} gf_array;

typedef struct gf_section_kind gf_section_kind;
extern const gf_section_kind gf_line_kind, gf_grid_kind, gf_repeat_kind;

/* Section 0 is the whole case, so 0 also ends a chain of `next`. */
typedef struct {
    const gf_section_kind *kind;
    const char *key;
    int parent, next;
    int slot;               /* in its block's parts, or GF_NONE */
    int64_t most_instances; /* in one case */

    int first_variable, variable_count; /* of a line */
    int grid;

    int first, part_count; /* of a repeat's block */
    gf_expression count;
    gf_expression least; /* with `until`, where `count` is the most */
    const char *until;
    int increasing; /* a variable, or GF_NONE */
    bool is_inline;
    bool is_plain; /* its rounds are one line each, which nothing constrains but the ranges */
} gf_section;

/* A requirement, or with no expression, names that are distinct in the rounds of `repeat`. */
typedef struct {
    const char *key;
    gf_expression expression;
    gf_names names;
    gf_expression sum; /* that it limits, or 0 */
    int repeat;
    int section; /* after which all that it names is known */
} gf_constraint;

typedef struct gf_layout {
    bool is_shape; /* a line and a grid, whose sides the line follows, as gf_case promises */
    int variable_count, section_count, grid_count, constraint_count, term_count;
    int sum_count, array_count;
    bool is_typed; /* a grid has a "type", so the code is likely to go by vectors */
    int summed_repeats[GF_MAX_SUMS]; /* with each of which its sum starts anew */
    int clock;                       /* a variable, or GF_NONE */
    int moves;                       /* the repeat whose rounds are moves, or 0 */
    int64_t most_size;
    gf_variable variables[GF_MAX_NAMES];
    gf_section sections[GF_MAX_SECTIONS];
    gf_grid_rules grids[GF_MAX_GRIDS]; /* the first is blank if there is none */
    gf_array arrays[GF_MAX_ARRAYS];    /* one for each grid, and then the outputs */
    gf_constraint constraints[GF_MAX_CONSTRAINTS];
    gf_term terms[GF_MAX_TERMS];
} gf_layout;

static inline bool gf_has_steps(const gf_layout *layout) {
    return layout->moves || layout->clock != GF_NONE;
}

void gf_layout_init(gf_layout *layout);
/* Appends a section to the block of `parent`. There must be room. */
gf_section *gf_add_section(gf_layout *layout, int parent, const gf_section_kind *kind);
/* Appends a variable to a line, which must be the last section. */
gf_variable *gf_add_variable(gf_layout *layout, gf_section *line, gf_range range);

static inline gf_case *gf_part(const gf_case *block, const gf_section *section) {
    return section->slot == GF_NONE ? (gf_case *)block : &block->parts[section->slot];
}

/* In the block that the variable's line belongs to. */
int64_t *gf_value_in(const gf_case *block, const gf_layout *layout, int variable);
/* The variable that an expression is, or GF_NONE. */
int gf_variable_of(const gf_layout *layout, gf_expression expression);
/* Sets a size of `section`, if it is a plain number in the same block. */
bool gf_set_size(gf_case *block, const gf_layout *layout, const gf_section *section, int variable,
                 int64_t size);

/* Visits each block that holds `section`, at or below `block`, which is one of `owner`'s. */
typedef void gf_block_visitor(void *context, gf_case *block);
void gf_visit_blocks(const gf_layout *layout, int owner, const gf_case *block, int section,
                     gf_block_visitor *visit, void *context);
size_t gf_count_blocks(const gf_layout *layout, const gf_case *c, int section);
/* NULL if there are not so many. */
gf_case *gf_find_block(const gf_layout *layout, const gf_case *c, int section, size_t index);

/* Leaves the header and the parts of `to` as they are. */
void gf_case_copy_grid(gf_case *to, const gf_case *from);
/* New parts are empty. */
void gf_case_set_parts(gf_case *c, size_t count);
void gf_case_remove_parts(gf_case *c, size_t first, size_t count);
/* Its cells and parts, at every depth. */
int64_t gf_case_size(const gf_case *c);
bool gf_case_equal(const gf_case *a, const gf_case *b);
uint64_t gf_case_hash(const gf_case *c);

/* The repeat whose rounds have this variable, or 0 if there is none. */
static inline int gf_repeat_around(const gf_layout *layout, int variable) {
    return layout->sections[layout->variables[variable].section].parent;
}

#endif
