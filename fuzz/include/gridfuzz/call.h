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

/* Gives each grid, in or out, its memory and its cells. */
void gf_lay_out_arrays(const gf_input *input);
/* By its place among the description's grids, and then its outputs. */
void *gf_array_at(const gf_input *input, int index);
void gf_show_call(const gf_input *input, gf_view *view, const gf_call_result *result);

#ifdef __cplusplus
}
#endif

#endif
