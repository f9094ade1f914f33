#include "compare/pinned.h"

#include "input/reader.h"
#include "support/span.h"

#include <ctype.h>

static bool is_grid_of_letters(const gf_domain *domain, const gf_text *answer) {
    for (size_t i = 0; i < answer->size; i++) {
        unsigned char byte = (unsigned char)answer->data[i];
        if (byte != '\n' && (isdigit(byte) || gf_first_grid(domain)->cell_of[byte] == GF_NO_CELL))
            return false;
    }
    return gf_first_grid(domain)->one_byte_cells;
}

static void add_tidied(gf_text *tidy, const gf_domain *domain, const gf_text *line, bool is_grid) {
    for (size_t i = 0; i < line->size; i++) {
        unsigned char byte = (unsigned char)line->data[i];
        bool is_cell = is_grid && gf_first_grid(domain)->cell_of[byte] != GF_NO_CELL;
        if (!is_cell && strchr(" \t,;", byte))
            gf_text_puts(tidy, is_grid ? "" : " ");
        else
            gf_text_printf(tidy, "%c", is_grid && !is_cell ? toupper(byte) : byte);
    }
    gf_text_puts(tidy, "\n");
}

gf_text gf_tidy_pinned(const gf_domain *domain, const gf_text *pinned, const gf_text *model) {
    bool is_grid = is_grid_of_letters(domain, model);
    bool is_data[256] = {0};
    for (int byte = '!'; byte < 256; byte++)
        is_data[byte] = is_grid ? gf_first_grid(domain)->cell_of[byte] != GF_NO_CELL
                                : isdigit(byte) || strchr(gf_string(model), byte);
    gf_text tidy = {0};
    GF_AUTO(gf_text) line = {0};
    bool begun = false;
    for (gf_span next, rest = gf_span_of(pinned); gf_next_line(&next, &rest);) {
        gf_text_truncate(&line, 0);
        gf_text_add(&line, next.data, next.size);
        const char *start = line.data + strspn(line.data, " \t");
        begun = begun || (*start && !gf_is_title(start, is_data));
        if (begun)
            add_tidied(&tidy, domain, &line, is_grid);
    }
    return tidy;
}
