/* A variable's value as text, and drawing one. */
#ifndef GRIDFUZZ_VALUES_H
#define GRIDFUZZ_VALUES_H

#include "input/walk.h"

void gf_text_value(gf_text *text, const gf_variable *variable, int64_t value);
/* Whether or not it is within the limits. A word may be in lower case. */
bool gf_parse_value(int64_t *value, const gf_variable *variable, const char *token, size_t size);

/* It need not be one of the choices exactly. */
int64_t gf_draw_value(gf_walk *walk, int variable, const gf_choices *choices);
int64_t gf_draw_any_value(gf_rng *rng, const gf_variable *variable, const gf_choices *choices,
                          int scale);

/* Fits or draws a round of a plain repeat, which cannot fail, with none of a walk's bookkeeping. */
void gf_walk_plain_line(gf_walk *walk, int line, gf_case *round, gf_walk_mode mode);

/* Within its widest limits, whatever the other values are. */
int64_t gf_draw_value_of(gf_rng *rng, const gf_domain *domain, int variable, int scale);

#endif
