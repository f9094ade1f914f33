#include "modules/contract.h"

bool gf_check_steps(bool has_step_function, const gf_layout *layout, gf_error *error) {
    bool has_steps = gf_has_steps(layout);
    if (has_steps && !has_step_function)
        return gf_fail(error, "defines no gridfuzz_step, but the description has %s",
                       layout->moves ? "moves" : "a \"clock\"");
    return !has_step_function || has_steps ||
           gf_fail(error, "has a gridfuzz_step that would never run; give the description a repeat "
                          "with \"moves\": true, or a \"clock\"");
}
