/* Bomberman's closed form. With f(G) what remains of a full grid when the bombs of G explode:
 *
 *     second 1: G      even seconds: full      3, 7, 11...: f(G)      5, 9, 13...: f(f(G))
 *
 * f(f(G)) need not be G, but f(f(f(G))) is always f(G), which closes the cycle. */
#include "backend.h"

#include <string.h>

/* Text goes through in bands of about BAND_WORDS, whose bits stay in the first-level cache. Two
 * blasts carry a bomb two rows, so a band is played with HALO more rows on either side. */
enum { BAND_WORDS = 1024, HALO = 2 };

/* A text of this size does not stay in the caches, so its lines need not be read to be written.
 * Builds for testing lower it, so that small cases get there. */
#ifndef GF_STREAMED_BYTES
#define GF_STREAMED_BYTES (16 << 20)
#endif

static gf_bomberman_printer *printer_for(const gf_core *core, size_t rows, size_t columns) {
    return rows * columns < GF_STREAMED_BYTES ? core->bomberman->print : core->bomberman->stream;
}

static size_t band_rows(size_t rows, size_t columns) {
    size_t most = BAND_WORDS / gf_row_words(columns) + 4 * (size_t)HALO;
    return rows < most ? rows : most;
}

/* Returns whichever of the three grids holds the answer. `out` may be `packed`. */
static const uint64_t *play(const gf_core *core, uint64_t *out, uint64_t *spare,
                            const uint64_t *packed, size_t rows, size_t columns, uint64_t seconds) {
    if (seconds == 1)
        return packed;
    if (seconds % 2 == 0) /* a full grid is f of an empty one */
        memset(spare, 0, rows * gf_row_words(columns) * sizeof *spare);
    else
        core->bomberman->blast(spare, packed, rows, columns);
    if (seconds % 4 == 3)
        return spare;
    core->bomberman->blast(out, spare, rows, columns);
    return out;
}

size_t gf_bomberman_row_words(size_t columns) {
    return gf_row_words(columns);
}

size_t gf_bomberman_scratch_words(size_t rows, size_t columns) {
    return 3 * band_rows(rows, columns) * gf_row_words(columns);
}

bool gf_bomberman_text(const gf_core *core, char *out, uint64_t *scratch, const char *text,
                       size_t rows, size_t columns, uint64_t seconds) {
    size_t pitch = gf_row_words(columns);
    size_t line = columns + 1;
    size_t room = band_rows(rows, columns);
    uint64_t *band = scratch;
    uint64_t *spare = band + room * pitch;
    uint64_t *played = spare + room * pitch;

    gf_bomberman_printer *print = printer_for(core, rows, columns);

    /* The band holds rows `first` to `read`; rows before `printed` are done. */
    for (size_t first = 0, read = 0, printed = 0;;) {
        size_t end = first + room < rows ? first + room : rows;
        if (!core->bomberman->pack(band + (read - first) * pitch, text + read * line, end - read,
                                   columns))
            return false;
        read = end;
        const uint64_t *answer = play(core, played, spare, band, read - first, columns, seconds);
        size_t certain = read == rows ? rows : read - HALO;
        print(out + printed * line, answer + (printed - first) * pitch, certain - printed, columns);
        if (read == rows)
            return true;
        printed = certain;
        size_t kept = printed - HALO;
        memcpy(band, band + (kept - first) * pitch, (read - kept) * pitch * sizeof *band);
        first = kept;
    }
}

bool gf_bomberman_pack(const gf_core *core, uint64_t *packed, const char *text, size_t rows,
                       size_t columns) {
    return core->bomberman->pack(packed, text, rows, columns);
}

void gf_bomberman_advance(const gf_core *core, uint64_t *packed, uint64_t *spare, size_t rows,
                          size_t columns, uint64_t seconds) {
    const uint64_t *answer = play(core, packed, spare, packed, rows, columns, seconds);
    if (answer != packed)
        memcpy(packed, answer, rows * gf_row_words(columns) * sizeof *packed);
}

void gf_bomberman_print(const gf_core *core, char *text, const uint64_t *packed, size_t rows,
                        size_t columns) {
    printer_for(core, rows, columns)(text, packed, rows, columns);
}
