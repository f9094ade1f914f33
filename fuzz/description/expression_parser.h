/* A description's expressions, from their text to a layout's terms. */
#ifndef GRIDFUZZ_EXPRESSION_PARSER_H
#define GRIDFUZZ_EXPRESSION_PARSER_H

#include "input/layout.h"

#define GF_USE_OF_SUM "a sum stands only at the start of a requirement, as in \"sum(N*M) <= 1000\""

/* What an expression may name. */
typedef struct {
    gf_names variables;
    unsigned grids; /* a bit for each */
    bool allows_sum;
} gf_visible;

/* `key` must outlive the layout, and starts any error. */
bool gf_parse_expression(gf_expression *expression, gf_layout *layout, gf_visible visible,
                         const char *text, const char *key, gf_error *error);
bool gf_combine(gf_expression *expression, gf_layout *layout, gf_term term, gf_error *error);

/* Each returns GF_NONE if there is none. */
int gf_variable_named(const gf_layout *layout, const char *name);
int gf_grid_named(const gf_layout *layout, const char *name);
size_t gf_name_size(const char *text);

#endif
