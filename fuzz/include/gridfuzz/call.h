/* What the glue of a description's "call" asks of gridfuzz. It is no interface for code of your
 * own. */
#ifndef GRIDFUZZ_CALL_H
#define GRIDFUZZ_CALL_H

#include <gridfuzz/model.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    GF_GIVES_NOTHING,
    GF_GIVES_INTEGER,
    GF_GIVES_UNSIGNED,
    GF_GIVES_FLOAT,
    GF_GIVES_DOUBLE,
    GF_GIVES_POINTER
} gf_result_kind;

typedef struct {
    gf_result_kind kind;
    int64_t whole;
    double real;
    const volatile void *pointer;
} gf_call_result;

/* The glue names these where the user's macros are in force. */
typedef struct {
    int64_t gf_whole;
    double gf_real;
    void *gf_cells;
    uint64_t gf_count; /* of those, with the padding */
} gf_argument;

/* It gets the description's values, then its grids, and then its outputs. */
typedef void gf_call_function(const gf_argument *arguments);

/* Gives each grid, in or out, its memory and its cells. */
void gf_lay_out_arrays(const gf_input *input);
void gf_make_call(const gf_input *input, gf_call_function *function);
void gf_show_call(const gf_input *input, gf_view *view, const gf_call_result *result);

#ifdef __cplusplus
}
#endif

#endif
