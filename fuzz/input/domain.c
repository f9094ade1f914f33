#include "input/domain.h"

#include <inttypes.h>

int gf_domain_find(const gf_domain *domain, const char *name) {
    for (int i = 0; i < domain->limit_count; i++)
        if (strcmp(domain->limits[i].name, name) == 0)
            return i;
    return -1;
}

int64_t gf_domain_max(const gf_domain *domain, const char *name) {
    int index = gf_domain_find(domain, name);
    return index < 0 ? 0 : domain->limits[index].max;
}

int gf_cell_of(const gf_domain *domain, const char *token, size_t size) {
    const gf_shape *shape = &domain->sim->shape;
    int64_t number = 0;
    if (!shape->cells) {
        bool valid = gf_parse_integer(&number, token, size) && number >= shape->cell_min &&
                     number <= shape->cell_max;
        return valid ? (int)(number - shape->cell_min) : GF_NO_CELL;
    }
    for (int i = 0; shape->cells[i]; i++)
        if (strlen(shape->cells[i]) == size && memcmp(shape->cells[i], token, size) == 0)
            return i;
    return GF_NO_CELL;
}

void gf_text_cell(gf_text *text, const gf_domain *domain, gf_cell cell) {
    const gf_shape *shape = &domain->sim->shape;
    if (shape->cells)
        gf_text_puts(text, shape->cells[cell]);
    else
        gf_text_printf(text, "%" PRId64, shape->cell_min + cell);
}

static int64_t max_in_scope(const gf_limit *limit, gf_scope scope) {
    int64_t own = limit->own_max ? limit->own_max : limit->max;
    if (scope == GF_SCOPE_JUDGE)
        return limit->max;
    return scope == GF_SCOPE_FILE && limit->file_max ? limit->file_max : own;
}

static const gf_limit *declared(const gf_domain *domain, int index) {
    const gf_shape *shape = &domain->sim->shape;
    return index < domain->header_count ? &shape->header[index]
                                        : &shape->options[index - domain->header_count];
}

static bool add_limits(gf_domain *domain, const gf_limit *limits, int most, gf_error *error) {
    for (const gf_limit *limit = limits; limit < limits + most && limit->name; limit++) {
        if (gf_domain_find(domain, limit->name) >= 0)
            return gf_fail(error, "header: '%s' is named twice", limit->name);
        if (limit->min > limit->max)
            return gf_fail(error, "limits.%s: the range %" PRId64 " to %" PRId64 " is empty",
                           limit->name, limit->min, limit->max);
        domain->limits[domain->limit_count++] =
            (gf_range){limit->name, limit->min, max_in_scope(limit, domain->scope)};
    }
    return true;
}

static bool move_limit(gf_domain *domain, char *word, gf_error *error) {
    char *value = strchr(word, '=');
    if (!value)
        return gf_fail(error, "--limit %s: expected NAME=MAX", word);
    *value++ = '\0';
    int index = gf_domain_find(domain, word);
    if (index < 0) {
        gf_text names = {0};
        for (int i = 0; i < domain->limit_count; i++)
            gf_text_printf(&names, " %s", domain->limits[i].name);
        gf_set_error(error, "%s has no such limit as '%s'; it has:%s", domain->sim->name, word,
                     names.size ? names.data : " none");
        gf_text_free(&names);
        return false;
    }
    gf_range *range = &domain->limits[index];
    int64_t most = max_in_scope(declared(domain, index), GF_SCOPE_FILE);
    if (!gf_parse_integer(&range->max, value, strlen(value)) || range->max < range->min ||
        range->max > most)
        return gf_fail(error, "--limit %s=%s: expected a whole number from %" PRId64 " to %" PRId64,
                       word, value, range->min, most);
    return true;
}

static bool move_limits(gf_domain *domain, const char *limits, gf_error *error) {
    gf_list words = {0};
    gf_list_add_words(&words, limits ? limits : "");
    bool ok = true;
    for (size_t i = 0; ok && i < words.count; i++)
        ok = move_limit(domain, words.items[i], error);
    gf_list_free(&words);
    return ok;
}

static bool resolve_side(gf_side *side, const gf_domain *domain, const char *key, const char *name,
                         gf_error *error) {
    if (!name)
        return gf_fail(error, "%s: is missing; give a header name or a number", key);
    gf_range range = {0};
    side->header = gf_domain_find(domain, name);
    if (side->header >= 0)
        range = domain->limits[side->header];
    else if (gf_parse_integer(&range.min, name, strlen(name)))
        range.max = range.min;
    else
        return gf_fail(error, "%s: '%s' is neither a name in the header nor a number", key, name);
    if (range.min < 1 || range.max > GF_MAX_SIDE)
        return gf_fail(error, "%s: '%s' must stay between 1 and %d", key, name, GF_MAX_SIDE);
    side->min = (int)range.min;
    side->max = (int)range.max;
    return true;
}

static bool count_values(gf_domain *domain, gf_error *error) {
    const gf_shape *shape = &domain->sim->shape;
    if (!shape->cells) {
        if (shape->cell_min > shape->cell_max)
            return gf_fail(error, "cells: the range %" PRId64 " to %" PRId64 " is empty",
                           shape->cell_min, shape->cell_max);
        if ((uint64_t)shape->cell_max - (uint64_t)shape->cell_min > UINT16_MAX)
            return gf_fail(error, "cells: a range holds at most 65536 values");
        domain->values = (int)(shape->cell_max - shape->cell_min + 1);
        return true;
    }
    for (const char *cell; (cell = shape->cells[domain->values]); domain->values++) {
        if (!*cell || strpbrk(cell, " \t\r\n") || strpbrk(cell, domain->separator))
            return gf_fail(error, "cells: '%s' is empty, or holds a blank or the separator", cell);
        if (gf_cell_of(domain, cell, strlen(cell)) != domain->values)
            return gf_fail(error, "cells: '%s' is listed twice", cell);
    }
    return domain->values > 0 || gf_fail(error, "cells: the list is empty");
}

static bool resolve_cells(gf_domain *domain, gf_error *error) {
    if (domain->separator[strspn(domain->separator, " \t,;")] || strlen(domain->separator) > 4)
        return gf_fail(error, "separator: expected a few spaces, tabs, commas or semicolons");
    if (!count_values(domain, error))
        return false;
    memset(domain->cell_of, GF_NO_CELL, sizeof domain->cell_of);
    domain->one_byte_cells = true;
    gf_text symbol = {0};
    for (int cell = 0; cell < domain->values && domain->one_byte_cells; cell++) {
        gf_text_truncate(&symbol, 0);
        gf_text_cell(&symbol, domain, (gf_cell)cell);
        domain->one_byte_cells = symbol.size == 1;
        domain->symbols[cell] = symbol.data[0];
        domain->cell_of[(unsigned char)symbol.data[0]] = (int16_t)cell;
    }
    gf_text_free(&symbol);
    return domain->one_byte_cells || *domain->separator ||
           gf_fail(error, "separator: is needed, since a cell can be longer than one character");
}

static bool resolve_cell(gf_cell *cell, const gf_domain *domain, const char *key, const char *token,
                         gf_error *error) {
    int found = gf_cell_of(domain, token, strlen(token));
    *cell = (gf_cell)found;
    return found != GF_NO_CELL || gf_fail(error, "%s: '%s' is not one of the cells", key, token);
}

static bool resolve_counts(gf_domain *domain, gf_error *error) {
    const gf_count *counts = domain->sim->shape.counts;
    for (int i = 0; i < GF_MAX_RULES && counts[i].cell; i++, domain->count_rules++) {
        if (!resolve_cell(&domain->counts[i].cell, domain, "counts", counts[i].cell, error))
            return false;
        if (counts[i].min > counts[i].max || counts[i].min < 0)
            return gf_fail(error, "counts.%s: the range %" PRId64 " to %" PRId64 " is %s",
                           counts[i].cell, counts[i].min, counts[i].max,
                           counts[i].min < 0 ? "negative" : "empty");
        for (int earlier = 0; earlier < i; earlier++)
            if (domain->counts[earlier].cell == domain->counts[i].cell)
                return gf_fail(error, "counts.%s: is given twice", counts[i].cell);
        domain->counts[i].min = gf_min(counts[i].min, GF_MAX_FILE_CELLS + 1);
        domain->counts[i].max = gf_min(counts[i].max, GF_MAX_FILE_CELLS + 1);
    }
    return true;
}

static bool resolve_places(gf_domain *domain, gf_error *error) {
    const gf_shape *shape = &domain->sim->shape;
    gf_cell border = 0;
    if (shape->border && !resolve_cell(&border, domain, "border", shape->border, error))
        return false;
    domain->border = shape->border ? border : GF_NO_CELL;
    for (int i = 0; i < GF_MAX_RULES && shape->fixed[i].cell; i++, domain->fixed_rules++) {
        domain->fixed[i].row = shape->fixed[i].row;
        domain->fixed[i].column = shape->fixed[i].column;
        if (!resolve_cell(&domain->fixed[i].cell, domain, "fixed", shape->fixed[i].cell, error))
            return false;
    }
    return true;
}

/* Looks at growing squares of sizes, so that the size found is a small one. */
static bool find_safe_size(gf_domain *domain) {
    enum { REACH = 1100 };
    bool square = domain->rows.header >= 0 && domain->rows.header == domain->columns.header;
    for (int reach = 0; reach < REACH; reach++) {
        for (int other = square ? 2 * reach : 0; other <= 2 * reach; other++) {
            int rows = domain->rows.min + (other % 2 ? other / 2 : reach);
            int columns = domain->columns.min + (other % 2 ? reach : other / 2);
            domain->safe_rows = rows;
            domain->safe_columns = columns;
            if (rows <= domain->rows.max && columns <= domain->columns.max &&
                gf_size_can_obey(domain, rows, columns))
                return true;
        }
    }
    return false;
}

static bool resolve_sizes(gf_domain *domain, gf_error *error) {
    static const int64_t most[] = {[GF_SCOPE_JUDGE] = 1 << 22,
                                   [GF_SCOPE_OWN] = GF_MAX_FUZZED_CELLS,
                                   [GF_SCOPE_FILE] = GF_MAX_FILE_CELLS};
    if (!find_safe_size(domain)) {
        gf_domain uncounted = *domain;
        uncounted.count_rules = 0;
        if (find_safe_size(&uncounted))
            return gf_fail(error, "counts: no grid within the limits can meet them");
        return gf_fail(error, "fixed: at every size, a cell lies outside the grid or clashes with "
                              "another or with the border");
    }
    int64_t safe = (int64_t)domain->safe_rows * domain->safe_columns;
    if (safe > most[GF_SCOPE_JUDGE])
        return gf_fail(error, "limits: the smallest grid has more than 2^22 cells");
    domain->max_cells =
        gf_min((int64_t)domain->rows.max * domain->columns.max, gf_max(most[domain->scope], safe));
    return true;
}

bool gf_domain_init(gf_domain *domain, const gf_simulation *sim, gf_scope scope, const char *limits,
                    gf_error *error) {
    const gf_shape *shape = &sim->shape;
    *domain = (gf_domain){
        .sim = sim, .scope = scope, .separator = shape->separator ? shape->separator : ""};
    if (!add_limits(domain, shape->header, GF_MAX_HEADER, error))
        return false;
    domain->header_count = domain->limit_count;
    domain->clock = shape->clock ? gf_domain_find(domain, shape->clock) : -1;
    if (shape->clock && domain->clock < 0)
        return gf_fail(error, "clock: '%s' is not a name in the header", shape->clock);
    return add_limits(domain, shape->options, GF_MAX_OPTIONS, error) &&
           move_limits(domain, limits, error) &&
           resolve_side(&domain->rows, domain, "rows", shape->rows, error) &&
           resolve_side(&domain->columns, domain, "columns", shape->columns, error) &&
           resolve_cells(domain, error) && resolve_counts(domain, error) &&
           resolve_places(domain, error) && resolve_sizes(domain, error);
}
