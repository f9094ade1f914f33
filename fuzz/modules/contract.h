/* What a model must agree on with its description. A lapse would leave something untested, without
 * a sign, so whatever loads a module asks. */
#ifndef GRIDFUZZ_MODULES_CONTRACT_H
#define GRIDFUZZ_MODULES_CONTRACT_H

#include "input/layout.h"

/* Which of them it defines. */
typedef struct {
    bool legal, step, show, moves, undo, move_name;
} gf_model_functions;

/* The error follows the model's name. */
bool gf_check_functions(gf_model_functions has, const gf_layout *layout, gf_error *error);
/* The same for a subject beside its reference. */
bool gf_check_sides(gf_model_functions subject, gf_model_functions reference, gf_error *error);
/* Where both have lists, those say all that a sweep of every move would. */
bool gf_compares_legality(gf_model_functions subject, gf_model_functions reference,
                          const gf_layout *layout);

#endif
