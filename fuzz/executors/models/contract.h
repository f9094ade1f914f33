/* What models must agree on with each other and with their description. A lapse in any of these
 * would leave something untested, without a sign. */
#ifndef GRIDFUZZ_CONTRACT_H
#define GRIDFUZZ_CONTRACT_H

#include "executors/build/code.h"
#include "modules/contract.h"

gf_model_functions gf_functions_of(const gf_code *code);

/* Before a build, which would fail for want of the call and not say so. */
bool gf_check_calls(const gf_code *reference, const gf_code *subject, gf_error *error);

/* For built code. It is true where neither is a model. */
bool gf_check_models(const gf_code *reference, const gf_code *subject, const gf_simulation *sim,
                     bool has_checker, gf_error *error);

#endif
