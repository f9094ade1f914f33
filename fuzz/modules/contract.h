/* What a model must agree on with its description. A lapse would leave something untested, without
 * a sign, so whatever loads a module asks. */
#ifndef GRIDFUZZ_MODULES_CONTRACT_H
#define GRIDFUZZ_MODULES_CONTRACT_H

#include "input/layout.h"

/* The error follows the model's name. */
bool gf_check_steps(bool has_step_function, const gf_layout *layout, gf_error *error);

#endif
