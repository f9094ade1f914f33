#include "input/codec.h"

#include <inttypes.h>

static void add_grid(gf_text *text, const gf_domain *domain, const gf_case *c) {
    if (!*domain->separator) {
        gf_text_grid(text, c, domain->symbols);
        return;
    }
    for (int row = 0; row < c->rows; row++) {
        for (int column = 0; column < c->columns; column++) {
            gf_text_cell(text, domain, *gf_at(c, row, column));
            gf_text_puts(text, column + 1 < c->columns ? domain->separator : "\n");
        }
    }
}

void gf_encode_grid(gf_text *text, const gf_domain *domain, const gf_case *c) {
    gf_text_truncate(text, 0);
    add_grid(text, domain, c);
}

void gf_encode(gf_text *text, const gf_domain *domain, const gf_case *c) {
    gf_text_truncate(text, 0);
    for (int i = 0; i < domain->header_count; i++)
        gf_text_printf(text, "%" PRId64 "%c", c->header[i],
                       i + 1 < domain->header_count ? ' ' : '\n');
    add_grid(text, domain, c);
}

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

/* The next run of digits, however far on; 0 if there is none. It stops growing at the top. */
static int64_t next_number(const char **at, const char *end) {
    bool negative = false;
    for (; *at < end && !is_digit(**at); ++*at)
        negative = **at == '-';
    int64_t value = 0;
    for (; *at < end && is_digit(**at); ++*at)
        if (__builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, **at - '0', &value))
            value = INT64_MAX;
    return negative ? -value : value;
}

static int side_of(const gf_case *c, const gf_side *side) {
    return (int)gf_clamp(side->header < 0 ? 0 : c->header[side->header], side->min, side->max);
}

static void decode_bytes(gf_case *c, const gf_domain *domain, const char *at, const char *end) {
    for (gf_cell *cell = c->cells, *last = cell + gf_area(c); at < end && cell < last; at++) {
        unsigned char byte = (unsigned char)*at;
        if (domain->cell_of[byte] != GF_NO_CELL)
            *cell++ = (gf_cell)domain->cell_of[byte];
        else if (byte != '\n')
            *cell++ = (gf_cell)(byte % domain->values);
    }
}

static void decode_tokens(gf_case *c, const gf_domain *domain, const char *at, const char *end) {
    for (size_t filled = 0; at < end && filled < gf_area(c);) {
        const char *token = at;
        while (at < end && *at != '\n' && !strchr(domain->separator, *at))
            at++;
        size_t size = (size_t)(at - token);
        at += at < end;
        if (size == 0)
            continue;
        int cell = gf_cell_of(domain, token, size);
        c->cells[filled++] =
            (gf_cell)(cell != GF_NO_CELL ? cell : (int)(gf_hash(token, size) % domain->values));
    }
}

void gf_decode(gf_case *c, const gf_domain *domain, const char *data, size_t size) {
    const char *at = size ? data : "";
    const char *end = at + size;
    for (int i = 0; i < domain->header_count; i++)
        c->header[i] = next_number(&at, end);
    int columns = (int)gf_max(1, side_of(c, &domain->columns));
    gf_case_reset(c, (int)gf_clamp(domain->max_cells / columns, 1, side_of(c, &domain->rows)),
                  columns);
    if (*domain->separator)
        decode_tokens(c, domain, at, end);
    else
        decode_bytes(c, domain, at, end);
    gf_fit(c, domain);
}

size_t gf_longest_text(const gf_domain *domain) {
    size_t widest = 1;
    gf_text symbol = {0};
    for (int cell = 0; cell < domain->values; cell++) {
        gf_text_truncate(&symbol, 0);
        gf_text_cell(&symbol, domain, (gf_cell)cell);
        widest = symbol.size > widest ? symbol.size : widest;
    }
    gf_text_free(&symbol);
    return (size_t)domain->header_count * sizeof "-9223372036854775807" + (size_t)domain->rows.max +
           (size_t)domain->max_cells * (widest + strlen(domain->separator));
}
