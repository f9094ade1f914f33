/* Putting a Bomberman case to the reference and to the core. */
#include "bomberman.h"

#include "backends.h"
#include "reference.h"
#include <gridfuzz/bomberman.h>

#include <stdlib.h>
#include <string.h>

/* As gf_text_grid, whose table of symbols keeps the compiler from vectorizing it. */
static void put_cells(char *restrict out, const gf_cell *restrict cells, size_t count) {
    for (size_t i = 0; i < count; i++)
        out[i] = cells[i] ? 'O' : '.';
}

static void put_lines(char *out, const gf_case *c) {
    size_t columns = (size_t)c->columns;
    for (int row = 0; row < c->rows; row++, out += columns + 1) {
        put_cells(out, gf_at(c, row, 0), columns);
        out[columns] = '\n';
    }
}

void bomberman_solve_reference(gf_outcome *outcome, const gf_case *input) {
    size_t columns = (size_t)input->columns;
    char *grid = gf_alloc(gf_area(input));
    put_cells(grid, input->cells, gf_area(input));
    if (!reference_bomberman(grid, input->rows, input->columns,
                             (uint64_t)input->header[HEADER_SECONDS]))
        abort();
    char *line = gf_text_extend(&outcome->answer, gf_area(input) + (size_t)input->rows);
    for (size_t row = 0; row < (size_t)input->rows; row++, line += columns + 1) {
        memcpy(line, grid + row * columns, columns);
        line[columns] = '\n';
    }
    free(grid);
}

typedef struct {
    const gf_core *core;
    size_t rows, columns, size;
    uint64_t seconds;
    char *text, *out;
    uint64_t *packed, *spare;
} job;

static void report_refusal(gf_outcome *outcome, bool accepted) {
    if (!accepted)
        gf_outcome_route(outcome, "parsing of the good text", "refused\n", 8);
}

static void through_packed_rows(gf_outcome *outcome, const job *j) {
    report_refusal(outcome, gf_bomberman_pack(j->core, j->packed, j->text, j->rows, j->columns));
    gf_bomberman_advance(j->core, j->packed, j->spare, j->rows, j->columns, j->seconds);
    memset(j->out, '?', j->size);
    gf_bomberman_print(j->core, j->out, j->packed, j->rows, j->columns);
    gf_outcome_route(outcome, "packed rows' answer", j->out, j->size);

    size_t pitch = gf_bomberman_row_words(j->columns);
    for (size_t row = 1; row <= j->rows; row++)
        if (j->packed[row * pitch - 1] >> j->columns % 64)
            gf_outcome_route(outcome, "padding of the packed rows", "not zero\n", 9);
}

/* The case itself chooses which byte to spoil and how, so a failure repeats. */
static void with_spoilt_text(gf_outcome *outcome, const job *j, uint64_t *scratch) {
    gf_rng rng = {j->seconds ^ j->size << 20 ^ j->packed[0]};
    size_t at = gf_random(&rng) % j->size;
    char spoilt = (char)(j->text[at] ^
                         (gf_one_in(&rng, 2) ? 1 << gf_below(&rng, 8) : gf_between(&rng, 1, 255)));
    if (j->text[at] != '\n' && (spoilt == '.' || spoilt == 'O'))
        spoilt = '\n';
    j->text[at] = spoilt;
    if (gf_bomberman_text(j->core, j->out, scratch, j->text, j->rows, j->columns, j->seconds))
        gf_outcome_route(outcome, "parsing of a spoilt text", "accepted\n", 9);
}

/* Every buffer has exactly its size, so that a sanitizer sees a load that strays. */
void bomberman_solve_core(gf_outcome *outcome, const gf_case *input) {
    job j = {.core = backend_named(outcome->solver),
             .rows = (size_t)input->rows,
             .columns = (size_t)input->columns,
             .size = gf_area(input) + (size_t)input->rows,
             .seconds = (uint64_t)input->header[HEADER_SECONDS]};
    size_t packed_size = j.rows * gf_bomberman_row_words(j.columns) * sizeof(uint64_t);
    j.text = gf_alloc(j.size);
    j.out = gf_alloc(j.size);
    j.packed = gf_alloc(packed_size);
    j.spare = gf_alloc(packed_size);
    uint64_t *scratch = gf_alloc(gf_bomberman_scratch_words(j.rows, j.columns) * sizeof *scratch);

    put_lines(j.text, input);
    bool accepted = gf_bomberman_text(j.core, j.out, scratch, j.text, j.rows, j.columns, j.seconds);
    if (!accepted)
        memset(j.out, '?', j.size);
    gf_text_add(&outcome->answer, j.out, j.size);
    through_packed_rows(outcome, &j);
    with_spoilt_text(outcome, &j, scratch);
    if (gf_area(input) == 1 && !dispatch_is_sound()) /* the same for all cases, so few pay for it */
        gf_outcome_route(outcome, "dispatch", "the wrong back end\n", 19);

    free(scratch);
    free(j.spare);
    free(j.packed);
    free(j.out);
    free(j.text);
}
