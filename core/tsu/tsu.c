/* The public Tsu calls. Those that touch a cell or two are the same on every back end. */
#include "backend.h"

#include <string.h>

static const char symbols[] = ".RGBPYO";

void gf_tsu_drop(gf_tsu_field *field, int column, gf_tsu_cell puyo) {
    int height = gf_tsu_height(field, column);
    if (height == TSU_HEIGHT) {
        field->marks |= (uint8_t)((puyo != GF_TSU_GARBAGE) << column);
        return;
    }
    for (int k = 0; k < PLANES; k++)
        field->planes[k][column] |= (uint16_t)((puyo >> k & 1) << height);
}

void gf_tsu_place(gf_tsu_field *field, int column, int rotation, gf_tsu_cell axis,
                  gf_tsu_cell child) {
    bool child_is_first = rotation == GF_TSU_BELOW;
    gf_tsu_drop(field, column, child_is_first ? child : axis);
    gf_tsu_drop(field, column + (rotation == GF_TSU_RIGHT) - (rotation == GF_TSU_LEFT),
                child_is_first ? axis : child);
}

bool gf_tsu_parse(gf_tsu_field *field, const char text[GF_TSU_TEXT_SIZE]) {
    memset(field, 0, sizeof *field);
    for (int row = 0; row < TSU_HEIGHT; row++) {
        const char *line = &text[(size_t)(TSU_HEIGHT - 1 - row) * (COLUMNS + 1)];
        for (int column = 0; column < COLUMNS; column++) {
            const char *symbol = memchr(symbols, line[column], GF_TSU_GARBAGE + 1);
            if (!symbol || (*symbol != '.' && gf_tsu_height(field, column) != row))
                return false;
            gf_tsu_drop(field, column, (gf_tsu_cell)(symbol - symbols));
        }
        if (line[COLUMNS] != '\n')
            return false;
    }
    return true;
}

void gf_tsu_print(char text[GF_TSU_TEXT_SIZE], const gf_tsu_field *field) {
    for (int row = TSU_HEIGHT - 1; row >= 0; row--) {
        for (int column = 0; column < COLUMNS; column++)
            *text++ = symbols[gf_tsu_at(field, column, row)];
        *text++ = '\n';
    }
}

uint32_t gf_tsu_placements(const gf_core *core, const gf_tsu_field *field) {
    return core->tsu->placements(field);
}

gf_tsu_chain gf_tsu_resolve(const gf_core *core, gf_tsu_field *field) {
    return core->tsu->resolve(field);
}

int gf_tsu_expand(const gf_core *core, gf_tsu_result children[GF_TSU_MOST_CHILDREN],
                  const gf_tsu_field *field, gf_tsu_cell axis, gf_tsu_cell child) {
    return core->tsu->expand(children, field, axis, child);
}

int gf_tsu_probe(const gf_core *core, gf_tsu_result trials[GF_TSU_MOST_TRIALS],
                 const gf_tsu_field *field, int most) {
    return core->tsu->probe(trials, field, most);
}
