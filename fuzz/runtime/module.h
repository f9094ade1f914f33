/* What a model's module and the process that loads it agree on. */
#ifndef GRIDFUZZ_MODULE_CALLS_H
#define GRIDFUZZ_MODULE_CALLS_H

#include <gridfuzz/call.h>

#include <stddef.h>

enum { GF_WIDEST_MOVE = 8 }; /* a model is given room for so many values */

struct gf_input {
    int64_t (*value)(const gf_input *input, const char *name, bool as_real);
    gf_grid (*grid)(const gf_input *input, const char *name);

    size_t move_width;

    /* For a call. The first returns how many arrays there are. */
    int (*lay_out)(const gf_input *input);
    void *(*array)(const gf_input *input, int index, size_t *bytes);
    void (*call)(const gf_input *input, gf_call_function *function);
    void (*show_call)(const gf_input *input, gf_view *view, const gf_call_result *result);
};

/* How a model hands over an item, and how it is drawn. It has no say in what is equal, but that a
 * value which is known to be negative is never the same as bits. */
typedef enum {
    GF_AS_NUMBERS,
    GF_AS_REALS,
    GF_AS_BITS,
    GF_AS_CHARS,
    GF_AS_TEXT,
    GF_AS_NEGATIVE
} gf_item_style;

static inline size_t gf_cell_size(gf_item_style style) {
    return style == GF_AS_NUMBERS ? sizeof(int32_t) : style == GF_AS_REALS ? sizeof(double) : 1;
}

struct gf_view {
    void (*value)(gf_view *view, const char *name, int64_t value, gf_item_style style);
    void *(*grid)(gf_view *view, const char *name, int rows, int columns, gf_item_style style);
};

struct gf_move_list {
    void (*add)(gf_move_list *moves, const int64_t *move);
    size_t width;
};

/* For the functions that have no argument to lead to the loader, which sets these. */
typedef struct {
    void (*expect)(bool holds, const char *property);
    void (*reject)(const char *why);
    /* Says what was thrown, just before the process ends. Failures with one site look alike. */
    void (*uncaught)(const char *site, const char *summary);
} gf_listener;
#define GF_LISTENER_SYMBOL "gridfuzz_listener"

/* For other languages, which bind these beside <gridfuzz/model.h>. */
size_t gf_width_of_a_move(const gf_input *input);
void gf_tell_of_uncaught(const char *site, const char *summary);

/* Without "gridfuzz_". */
#define GF_MODEL_FUNCTIONS "setup start legal step show moves undo move_name"

/* A counter for each edge of the model's code; none, in a build without coverage. */
typedef struct {
    uint32_t *counters;
    size_t count;
} gf_edge_counters;

extern gf_edge_counters gridfuzz_counters;
#define GF_COUNTERS_SYMBOL "gridfuzz_counters"
#define GF_COMPARISONS_SYMBOL "gridfuzz_comparisons" /* a pointer, for the loader to set */

#endif
