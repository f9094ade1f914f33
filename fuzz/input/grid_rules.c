/* A grid's cells and rules, from their words. */
#include "input/grid.h"

#include <inttypes.h>

/* A zero's sign is forgiven where the range has only the other one. */
static bool parse_number(gf_bits *cell, const gf_cell_range *range, const char *token,
                         size_t size) {
    gf_bits read = 0;
    if (!gf_parse_element(&read, range->element, token, size))
        return false;
    *cell = gf_nearest_cell(range, read);
    return *cell == read ||
           (gf_is_float(range->element) && (*cell | read) == gf_top_bit(range->element));
}

bool gf_parse_cell(gf_bits *cell, const gf_grid_rules *grid, const char *token, size_t size) {
    int64_t number = 0;
    if (!gf_holds_codes(grid))
        return parse_number(cell, &grid->range, token, size);
    if (!grid->cells) {
        bool valid = gf_parse_integer(&number, token, size) && number >= grid->cell_min &&
                     number <= grid->cell_min + grid->values - 1;
        *cell = valid ? (gf_bits)(number - grid->cell_min) : 0;
        return valid;
    }
    for (*cell = 0; grid->cells[*cell]; ++*cell)
        if (strlen(grid->cells[*cell]) == size && memcmp(grid->cells[*cell], token, size) == 0)
            return true;
    return false;
}

void gf_text_cell(gf_text *text, const gf_grid_rules *grid, gf_bits cell) {
    if (grid->cells)
        gf_text_puts(text, grid->cells[cell]);
    else if (gf_holds_codes(grid))
        gf_text_element(text, GF_INT64, (gf_bits)grid->cell_min + cell);
    else
        gf_text_element(text, grid->range.element, cell);
}

void gf_text_cells(gf_text *text, const gf_grid_rules *grid) {
    gf_text_puts(text, grid->cells ? "one of" : "");
    for (const char *const *cell = grid->cells; cell && *cell; cell++)
        gf_text_printf(text, " %s", *cell);
    if (grid->cells)
        return;
    gf_text_cell(text, grid, gf_bits_at_rank(grid->range.element, grid->range.lowest));
    gf_text_puts(text, " to ");
    gf_text_cell(text, grid, gf_bits_at_rank(grid->range.element, grid->range.highest));
    if (gf_is_float(grid->range.element) && !grid->range.has_subnormals)
        gf_text_puts(text, ", and without \"special\" no subnormals");
}

static bool count_values(gf_grid_rules *grid, const gf_shape *shape, gf_error *error) {
    if (!shape->cells) {
        if (shape->cell_min > shape->cell_max)
            return gf_fail(error, "cells: the range %" PRId64 " to %" PRId64 " is empty",
                           shape->cell_min, shape->cell_max);
        if ((uint64_t)shape->cell_max - (uint64_t)shape->cell_min > UINT16_MAX)
            return gf_fail(error, "cells: a range holds at most 65536 values");
        grid->values = (int)(shape->cell_max - shape->cell_min + 1);
        return true;
    }
    for (const char *cell; (cell = shape->cells[grid->values]); grid->values++) {
        if (!*cell || strpbrk(cell, " \t\r\n") || strpbrk(cell, grid->separator))
            return gf_fail(error, "cells: '%s' is empty, or holds a blank or the separator", cell);
        gf_bits first = 0;
        if (!gf_parse_cell(&first, grid, cell, strlen(cell)) || first != (gf_bits)grid->values)
            return gf_fail(error, "cells: '%s' is listed twice", cell);
    }
    return grid->values > 0 || gf_fail(error, "cells: the list is empty");
}

static bool resolve_cells(gf_grid_rules *grid, const gf_shape *shape, gf_error *error) {
    if (grid->separator[strspn(grid->separator, " \t,;")] || strlen(grid->separator) > 4)
        return gf_fail(error, "separator: expected a few spaces, tabs, commas or semicolons");
    if (!gf_holds_codes(grid))
        grid->values = 1 + (int)gf_shorter(grid->range.highest - grid->range.lowest, UINT16_MAX);
    else if (count_values(grid, shape, error))
        grid->range.highest = (uint64_t)grid->values - 1;
    else
        return false;
    memset(grid->cell_of, GF_NO_CELL, sizeof grid->cell_of);
    grid->one_byte_cells = gf_holds_codes(grid);
    gf_text symbol = {0};
    for (int cell = 0; cell < grid->values && grid->one_byte_cells; cell++) {
        gf_text_truncate(&symbol, 0);
        gf_text_cell(&symbol, grid, (gf_bits)cell);
        grid->one_byte_cells = symbol.size == 1;
        grid->symbols[cell] = symbol.data[0];
        grid->cell_of[(unsigned char)symbol.data[0]] = (int16_t)cell;
    }
    gf_text_free(&symbol);
    return grid->one_byte_cells || *grid->separator ||
           gf_fail(error, "separator: is needed, since a cell can be longer than one character");
}

bool gf_resolve_cell(gf_bits *cell, const gf_grid_rules *grid, const char *key, const char *token,
                     gf_error *error) {
    return gf_parse_cell(cell, grid, token, strlen(token)) ||
           gf_fail(error, "%s: '%s' is not one of the cells", key, token);
}

static bool is_counted(const gf_grid_rules *grid, gf_bits cell) {
    for (const gf_count_rule *rule = grid->counts; rule < grid->counts + grid->count_rules; rule++)
        for (int i = 0; i < rule->cell_count; i++)
            if (rule->cells[i] == cell)
                return true;
    return false;
}

static bool resolve_count(gf_grid_rules *grid, const gf_count *count, gf_error *error) {
    GF_AUTO(gf_list) tokens = {0};
    gf_count_rule *rule = &grid->counts[grid->count_rules++];
    gf_list_add_words(&tokens, count->cell);
    if (tokens.count == 0 || tokens.count > GF_MAX_COUNTED)
        return gf_fail(error, "counts: a key lists 1 to %d values", GF_MAX_COUNTED);
    for (size_t i = 0; i < tokens.count; i++) {
        gf_bits cell = 0;
        if (!gf_resolve_cell(&cell, grid, "counts", tokens.items[i], error))
            return false;
        if (is_counted(grid, cell))
            return gf_fail(error, "counts.%s: is given twice", tokens.items[i]);
        rule->cells[rule->cell_count++] = cell;
    }
    if (count->min > count->max || count->min < 0)
        return gf_fail(error, "counts.%s: the range %" PRId64 " to %" PRId64 " is %s", count->cell,
                       count->min, count->max, count->min < 0 ? "negative" : "empty");
    rule->min = gf_min(count->min, GF_MAX_FILE_CELLS + 1);
    rule->max = gf_min(count->max, GF_MAX_FILE_CELLS + 1);
    return true;
}

bool gf_grid_rules_of(gf_grid_rules *grid, const gf_shape *shape, gf_error *error) {
    grid->cells = shape->cells;
    grid->cell_min = shape->cells ? 0 : shape->cell_min;
    grid->separator = shape->separator ? shape->separator : "";
    grid->border.is_given = shape->border != NULL;
    if (!resolve_cells(grid, shape, error))
        return false;
    for (int i = 0; i < GF_MAX_RULES && shape->counts[i].cell; i++)
        if (!resolve_count(grid, &shape->counts[i], error))
            return false;
    if (shape->border && !gf_resolve_cell(&grid->border.cell, grid, "border", shape->border, error))
        return false;
    for (int i = 0; i < GF_MAX_RULES && shape->fixed[i].cell; i++, grid->fixed_rules++) {
        if (!gf_resolve_cell(&grid->fixed[i].cell, grid, "fixed", shape->fixed[i].cell, error))
            return false;
        grid->fixed[i].row = shape->fixed[i].row;
        grid->fixed[i].column = shape->fixed[i].column;
    }
    return true;
}
