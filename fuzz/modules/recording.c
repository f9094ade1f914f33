#include "modules/recording.h"

#include "modules/poison.h"

enum { RED_ZONE = 64 };

typedef struct {
    gf_view view; /* first, so that it leads back to the rest */
    gf_current_input *current;
    char *at, *end;
    bool is_sanitized, has_chars;
    char *red_zone; /* after the cells that were handed out last, or NULL */
} recorder;

static void clear_red_zone(recorder *r) {
    if (r->red_zone)
        gf_unpoison(r->red_zone, (size_t)(r->at - r->red_zone) + RED_ZONE);
    r->red_zone = NULL;
}

static void *add_item(recorder *r, const char *name, gf_item_type type, gf_element element,
                      int rows, int columns) {
    gf_item *item = (gf_item *)r->at;
    size_t room = (size_t)(r->end - r->at);
    size_t length = 0;
    clear_red_zone(r);
    *item = (gf_item){.type = type, .element = element, .rows = rows, .columns = columns};
    for (; name[length] && length < sizeof item->name - 1; length++)
        item->name[length] = name[length];
    if (name[length] || rows < 0 || columns < 0)
        gf_refuse_model(r->current,
                        "shows '%.80s' with %d x %d cells; a name has at most %zu bytes, "
                        "and a side is not negative",
                        name, rows, columns, sizeof item->name - 1);
    if (gf_item_area(item) > GF_MOST_VIEW_BYTES ||
        3 * sizeof *item + gf_item_data_size(item) > room)
        gf_refuse_model(r->current,
                        "shows more than %d MB in one case; show less, or lower a limit",
                        GF_MOST_VIEW_BYTES >> 20);
    item->size = (uint32_t)gf_item_data_size(item);
    r->at += sizeof *item + item->size;
    return item + 1;
}

static void show_value(gf_view *view, const char *name, int64_t value, gf_item_style style) {
    int64_t *place = add_item((recorder *)view, name, GF_SHOWN_VALUE, GF_INT64, 1, 1);
    ((gf_item *)place)[-1].style = style;
    *place = value;
}

static void *show_grid(gf_view *view, const char *name, int rows, int columns,
                       gf_item_style style) {
    recorder *r = (recorder *)view;
    char *cells = add_item(r, name, GF_SHOWN_CELLS, style == GF_AS_REALS ? GF_FLOAT64 : GF_INT32,
                           rows, columns);
    ((gf_item *)cells)[-1].style = style;
    r->has_chars |= gf_cell_size(style) == 1;
    memset(cells, 0, (size_t)(r->at - cells));
    if (r->is_sanitized) {
        r->red_zone = cells + (size_t)rows * (size_t)columns * gf_cell_size(style);
        gf_poison(r->red_zone, (size_t)(r->at - r->red_zone) + RED_ZONE);
    }
    return cells;
}

gf_item *gf_add_item(gf_view *view, const char *name, gf_item_type type, gf_element element,
                     int rows, int columns) {
    gf_item *item = (gf_item *)add_item((recorder *)view, name, type, element, rows, columns) - 1;
    if (item->size > 0)
        ((uint64_t *)(item + 1))[item->size / sizeof(uint64_t) - 1] = 0;
    return item;
}

/* Characters become cells where they lie, from the last one back. */
static void widen_chars(gf_span view) {
    for (const gf_item *item; (item = gf_next_item(&view));) {
        unsigned char *bytes = (unsigned char *)(item + 1);
        for (size_t i = item->type == GF_SHOWN_CELLS && item->element == GF_INT32 &&
                                gf_cell_size(item->style) == 1
                            ? gf_item_area(item)
                            : 0;
             i-- > 0;)
            ((int32_t *)bytes)[i] = bytes[i];
    }
}

void gf_record_view(gf_recording *recording, const gf_module *module, gf_current_input *current) {
    uint64_t *size = (uint64_t *)(recording->data + recording->size);
    recorder r = {{show_value, show_grid},
                  current,
                  (char *)(size + 1),
                  recording->data + GF_MOST_VIEW_BYTES,
                  .is_sanitized = module->edges->count > 0};
    if (r.at + 2 * sizeof(gf_item) > r.end)
        gf_refuse_model(current, "takes too many steps in one case; lower a limit");
    if (module->show)
        module->show(&r.view);
    clear_red_zone(&r);
    *size = (uint64_t)(r.at - (char *)(size + 1));
    if (r.has_chars)
        widen_chars((gf_span){(char *)(size + 1), *size});
    recording->last_at = recording->size;
    recording->size = (uint64_t)(r.at - recording->data);
}

void gf_record_moves(gf_recording *recording, gf_item_type type, const gf_move_set *moves,
                     gf_current_input *current) {
    char *start = recording->data + recording->size;
    recorder r = {.current = current, .at = start, .end = recording->data + GF_MOST_VIEW_BYTES};
    const char *name = type == GF_LISTED_MOVES  ? GF_SITE_MOVES
                       : type == GF_LEGAL_MOVES ? GF_SITE_LEGAL
                                                : GF_SITE_NAME;
    void *values = add_item(&r, name, type, GF_INT64, (int)moves->count, (int)moves->width);
    if (moves->count > 0)
        memcpy(values, moves->values, moves->count * moves->width * sizeof *moves->values);
    *(uint64_t *)(recording->data + recording->last_at) += (uint64_t)(r.at - start);
    recording->size += (uint64_t)(r.at - start);
}
