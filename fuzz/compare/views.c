#include "compare/views.h"

#include <ctype.h>

bool gf_next_view(gf_span *view, gf_span *views) {
    const uint64_t *size = (const uint64_t *)views->data;
    if (views->size < sizeof *size || *size > views->size - sizeof *size || *size % 8 != 0)
        return false;
    *view = (gf_span){views->data + sizeof *size, *size};
    *views = (gf_span){view->data + view->size, views->size - sizeof *size - view->size};
    return true;
}

const gf_item *gf_next_item(gf_span *view) {
    const gf_item *item = (const gf_item *)view->data;
    if (view->size < sizeof *item || item->size > view->size - sizeof *item || item->rows < 0 ||
        item->columns < 0 || item->element >= GF_ELEMENTS ||
        item->size != gf_item_data_size(item) || item->name[sizeof item->name - 1])
        return NULL;
    *view =
        (gf_span){view->data + sizeof *item + item->size, view->size - sizeof *item - item->size};
    return item;
}

bool gf_next_shown_view(gf_span *view, gf_span *views) {
    if (!gf_next_view(view, views))
        return false;
    gf_span rest = *view;
    const gf_item *item = gf_next_item(&rest);
    while (item && !gf_is_about_moves(item))
        item = gf_next_item(&rest);
    view->size = item ? (size_t)((const char *)item - view->data) : view->size;
    return true;
}

int64_t gf_count_views(gf_span views) {
    int64_t count = 0;
    for (gf_span view; gf_next_view(&view, &views);)
        count++;
    return count;
}

static bool is_character_of(const gf_grid_rules *grid, int64_t cell) {
    return cell > ' ' && cell <= '~' && !isdigit((int)cell) && grid->one_byte_cells &&
           grid->cell_of[cell] != GF_NO_CELL;
}

bool gf_is_printable(const gf_item *item, bool or_space) {
    bool is_of_integers = item->type == GF_SHOWN_CELLS && !gf_is_float(item->element);
    for (size_t i = 0; is_of_integers && i < gf_item_area(item); i++)
        if (gf_item_integer(item, i) <= ' ' - or_space || gf_item_integer(item, i) > '~')
            return false;
    return is_of_integers;
}

bool gf_holds_characters(const gf_item *item, const gf_layout *layout) {
    if (item->style == GF_AS_CHARS || gf_is_an_array(item))
        return item->style == GF_AS_CHARS && gf_is_printable(item, false);
    for (int grid = 0; gf_is_printable(item, false) && grid < layout->grid_count; grid++) {
        size_t at = 0;
        while (at < gf_item_area(item) &&
               is_character_of(&layout->grids[grid], gf_item_integer(item, at)))
            at++;
        if (at == gf_item_area(item))
            return true;
    }
    return false;
}

void gf_text_item_cell(gf_text *out, const gf_item *item, size_t index) {
    if (item->style == GF_AS_BITS)
        gf_text_printf(out, "0x%016llx", (unsigned long long)gf_item_cell(item, index));
    else
        gf_text_element(out, item->element, gf_item_cell(item, index));
}

void gf_quote_text(gf_text *out, const gf_item *item, size_t first, size_t most) {
    size_t end = gf_shorter(gf_item_area(item), first + most);
    gf_text_puts(out, first > 0 ? "...\"" : "\"");
    for (size_t i = first; i < end; i++) {
        int cell = (int)gf_item_integer(item, i);
        bool is_plain = cell >= ' ' && cell <= '~';
        gf_text_printf(out,
                       cell == '\n'           ? "\\n"
                       : !is_plain            ? "\\x%02x"
                       : strchr("\"\\", cell) ? "\\%c"
                                              : "%c",
                       cell);
    }
    gf_text_puts(out, end < gf_item_area(item) ? "\"..." : "\"");
}

size_t gf_start_of_excerpt(const gf_item *a, const gf_item *b, size_t most) {
    size_t same = 0;
    while (same < gf_shorter(gf_item_area(a), gf_item_area(b)) &&
           gf_item_cell(a, same) == gf_item_cell(b, same))
        same++;
    return same < most - most / 4 ? 0 : same - most / 2;
}
