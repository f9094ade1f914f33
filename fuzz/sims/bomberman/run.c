/* `gridfuzz run bomberman`: packs the rows as they arrive, and holds only the bits. */
#include "bomberman.h"

#include "backends.h"
#include <gridfuzz/bomberman.h>

#include <stdlib.h>
#include <string.h>

/* Rows are played and printed a band at a time, each with the rows that can reach it. */
enum { BAND_BYTES = 256 * 1024, REACH = 2 };

typedef struct {
    const gf_core *core;
    size_t rows, columns, pitch;
    uint64_t *packed;
    size_t room; /* in rows */
} grid;

static bool take_rows(void *context, const char *text, size_t rows) {
    grid *g = context;
    if (g->rows + rows > g->room) {
        g->room = 2 * (g->rows + rows);
        uint64_t *grown = realloc(g->packed, g->room * g->pitch * sizeof *grown);
        if (!grown)
            return false;
        g->packed = grown;
    }
    if (!gf_bomberman_pack(g->core, g->packed + g->rows * g->pitch, text, rows, g->columns))
        return false;
    g->rows += rows;
    return true;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool print_bands(gf_stream *stream, const grid *g, uint64_t seconds) {
    size_t line = g->columns + 1;
    size_t band_rows = BAND_BYTES / line + 1;
    size_t band_words = (band_rows + 2 * (size_t)REACH) * g->pitch;
    uint64_t *band = gf_alloc(2 * band_words * sizeof *band);
    char *text = gf_alloc(band_rows * line);
    bool ok = true;
    for (size_t first = 0; ok && first < g->rows; first += band_rows) {
        size_t rows = least(band_rows, g->rows - first);
        size_t above = least(REACH, first);
        size_t played = least(above + rows + REACH, g->rows - first + above);
        memcpy(band, g->packed + (first - above) * g->pitch, played * g->pitch * sizeof *band);
        gf_bomberman_advance(g->core, band, band + band_words, played, g->columns, seconds);
        gf_bomberman_print(g->core, text, band + above * g->pitch, rows, g->columns);
        ok = gf_stream_write(stream, text, rows * line);
    }
    free(text);
    free(band);
    return ok;
}

bool bomberman_run(gf_stream *stream, const gf_case *header, const char *implementation) {
    grid g = {.core = backend_named(implementation), .columns = (size_t)header->columns};
    g.pitch = gf_bomberman_row_words(g.columns);
    bool ok = gf_stream_rows(stream, take_rows, &g) &&
              print_bands(stream, &g, (uint64_t)header->header[HEADER_SECONDS]);
    free(g.packed);
    return ok;
}
