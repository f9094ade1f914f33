/* What models must agree on with each other and with their description. A lapse in any of these
 * would leave something untested, without a sign. */
#ifndef GRIDFUZZ_CONTRACT_H
#define GRIDFUZZ_CONTRACT_H

#include "executors/build/code.h"
#include "modules/contract.h"

gf_model_functions gf_functions_of(const gf_code *code);

/* For built code. It is true where neither is a model. */
bool gf_check_models(const gf_code *reference, const gf_code *subject, const gf_simulation *sim,
                     bool has_checker, gf_error *error);

#endif
