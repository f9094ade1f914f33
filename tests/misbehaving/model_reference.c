/* The reference, as a model. */
#include "misbehave.h"

#include <gridfuzz/model.h>

static int answer;

void gridfuzz_start(const gf_input *input) {
    gf_grid grid = gf_grid_of(input, "grid");
    int marks = 0;
    for (int i = 0; i < grid.rows * grid.columns; i++)
        marks += grid.cells[i] == '#';
    answer = references_answer(marks);
}

void gridfuzz_show(gf_view *view) {
    gf_show_value(view, "marks", answer);
}
