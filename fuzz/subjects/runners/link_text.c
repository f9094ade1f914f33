/* The adapter for a simulation that has none of its own: the function gets the judge's text. */
#include "runner.h"

#include <gridfuzz/subject.h>

void gridfuzz_adapt(FILE *answer, const char *input) {
    gridfuzz_solve(answer, input);
}
