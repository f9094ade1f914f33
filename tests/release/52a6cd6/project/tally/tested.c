/* It shares the reference's fault, so that only the property can tell. */
#include <gridfuzz/simulation.h>

void tally_backward(gf_outcome *outcome, const gf_case *input) {
    int count = 0;
    for (size_t i = gf_area(input); i-- > 0;)
        count += i % (size_t)input->columns > 0 && input->cells[i];
    gf_text_printf(&outcome->answer, "%d\n", count);
}
