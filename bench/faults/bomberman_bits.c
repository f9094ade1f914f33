/* Bomberman on rows of 64-bit words. */
#include "faults.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    size_t rows, columns, pitch;
    uint64_t *words;
} grid;

static uint64_t reached(const grid *g, size_t row, size_t i) {
    const uint64_t *at = g->words + row * g->pitch + i;
    uint64_t cells = *at | *at << 1 | *at >> 1;
    if (i > 0 && !planted[no_carry] && !(planted[no_carry_at_512] && i % 8 == 0))
        cells |= at[-1] >> 63;
    if (i + 1 < g->pitch && !(planted[no_borrow_at_192] && i == 2))
        cells |= at[1] << 63;
    if (planted[lone_row] && g->rows == 1)
        return *at;
    return cells | (row > 0 ? *(at - g->pitch) : 0) | (row + 1 < g->rows ? at[g->pitch] : 0);
}

static void blast(grid *g) {
    uint64_t mask = ((uint64_t)1 << g->columns % 64) - 1;
    if (planted[padding_explodes] || (mask == 0 && !planted[whole_word_mask]))
        mask = UINT64_MAX;
    uint64_t *next = gf_alloc(g->rows * g->pitch * sizeof *next);
    for (size_t row = 0; row < g->rows; row++)
        for (size_t i = 0; i < g->pitch; i++)
            next[row * g->pitch + i] =
                ~reached(g, row, i) & (i + 1 == g->pitch ? mask : UINT64_MAX);
    memcpy(g->words, next, g->rows * g->pitch * sizeof *next);
    free(next);
}

void bomberman_bits(gf_outcome *outcome, const gf_case *input) {
    grid g = {(size_t)input->rows, (size_t)input->columns, ((size_t)input->columns + 63) / 64,
              NULL};
    int64_t seconds = planted[int_clock] ? (uint32_t)input->header[2] : input->header[2];
    g.words = gf_alloc(g.rows * g.pitch * sizeof *g.words);
    memset(g.words, 0, g.rows * g.pitch * sizeof *g.words);
    for (size_t row = 0; row < g.rows && seconds % 2 == 1; row++)
        for (size_t x = 0; x < g.columns; x++)
            g.words[row * g.pitch + x / 64] |= (uint64_t)input->cells[row * g.columns + x]
                                               << x % 64;
    for (int blasts = seconds == 1 ? 0 : seconds % 4 == 1 ? 2 : 1; blasts > 0; blasts--)
        blast(&g);
    for (size_t row = 0; row < g.rows; row++) {
        char *line = gf_text_extend(&outcome->answer, g.columns + 1);
        for (size_t x = 0; x < g.columns; x++)
            line[x] = ".O"[g.words[row * g.pitch + x / 64] >> x % 64 & 1];
        line[g.columns] = '\n';
    }
    free(g.words);
}
