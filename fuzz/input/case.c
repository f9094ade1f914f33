/* Cases as values: copying, resizing and turning them. */
#include "input/layout.h"

#include <malloc.h>

static void reserve(gf_case *c, gf_element element, int rows, int columns) {
    c->element = (int)element;
    c->layers = 0;
    c->rows = rows;
    c->columns = columns;
    size_t bytes = gf_bytes_of(c, gf_area(c));
    if (bytes > 0 && (!c->cells || bytes > c->capacity * sizeof *c->cells)) {
        c->capacity = (bytes + sizeof *c->cells - 1) / sizeof *c->cells;
        free(c->cells);
        c->cells = gf_alloc(c->capacity * sizeof *c->cells);
    }
}

void gf_case_reset_as(gf_case *c, gf_element element, int rows, int columns) {
    reserve(c, element, rows, columns);
    if (c->cells)
        memset(c->cells, 0, gf_bytes_of(c, gf_area(c)));
}

void gf_case_reset(gf_case *c, int rows, int columns) {
    gf_case_reset_as(c, GF_CODES, rows, columns);
}

void gf_case_copy_grid(gf_case *to, const gf_case *from) {
    reserve(to, (gf_element)from->element, from->rows, from->columns);
    to->layers = from->layers;
    if (gf_area(from) > 0)
        memcpy(to->cells, from->cells, gf_bytes_of(from, gf_area(from)));
}

void gf_case_copy(gf_case *to, const gf_case *from) {
    gf_case_copy_grid(to, from);
    memcpy(to->header, from->header, sizeof to->header);
    if (to->part_count != from->part_count)
        gf_case_set_parts(to, from->part_count);
    for (size_t i = 0; i < from->part_count; i++)
        gf_case_copy(&to->parts[i], &from->parts[i]);
}

/* Room for parts comes in powers of two, so that adding them one by one is cheap. A case that is
 * reused keeps the room that it has had. */
static size_t room_for(size_t count) {
    enum { FEW = 4, SOME = 64 };
    if (count > FEW && count <= SOME)
        return SOME;
    return count <= 1 ? count : (size_t)2 << (63 - __builtin_clzll(count - 1));
}

void gf_case_set_parts(gf_case *c, size_t count) {
    if (count <= c->part_count) {
        gf_case_remove_parts(c, count, c->part_count - count);
        return;
    }
    if (!c->parts || (room_for(count) > room_for(c->part_count) &&
                      malloc_usable_size(c->parts) < room_for(count) * sizeof *c->parts))
        c->parts = gf_realloc(c->parts, room_for(count) * sizeof *c->parts);
    memset(c->parts + c->part_count, 0, (count - c->part_count) * sizeof *c->parts);
    c->part_count = count;
}

void gf_case_remove_parts(gf_case *c, size_t first, size_t count) {
    if (count == 0 || !c->parts)
        return;
    for (size_t i = first; i < first + count; i++)
        if (c->parts[i].parts || c->parts[i].cells)
            gf_case_free(&c->parts[i]);
    c->part_count -= count;
    memmove(c->parts + first, c->parts + first + count, (c->part_count - first) * sizeof *c->parts);
}

int64_t gf_case_size(const gf_case *c) {
    int64_t size = (int64_t)(gf_area(c) + c->part_count);
    for (size_t i = 0; i < c->part_count; i++)
        size += gf_case_size(&c->parts[i]);
    return size;
}

bool gf_case_equal(const gf_case *a, const gf_case *b) {
    bool equal = a->rows == b->rows && a->columns == b->columns && a->part_count == b->part_count &&
                 memcmp(a->header, b->header, sizeof a->header) == 0 &&
                 (gf_area(a) == 0 || (a->element == b->element &&
                                      memcmp(a->cells, b->cells, gf_bytes_of(a, gf_area(a))) == 0));
    for (size_t i = 0; equal && i < a->part_count; i++)
        equal = gf_case_equal(&a->parts[i], &b->parts[i]);
    return equal;
}

uint64_t gf_case_hash(const gf_case *c) {
    uint64_t hash = gf_hash(c->header, sizeof c->header) * 3;
    if (gf_area(c) > 0)
        hash ^= gf_hash(c->cells, gf_bytes_of(c, gf_area(c)));
    for (size_t i = 0; i < c->part_count; i++)
        hash = gf_hash((uint64_t[]){hash, gf_case_hash(&c->parts[i])}, 2 * sizeof hash);
    return hash;
}

/* Takes the grid away from `c`, which keeps its header. */
static gf_case detach(gf_case *c) {
    gf_case old = *c;
    c->cells = NULL;
    c->capacity = 0;
    return old;
}

void gf_case_crop(gf_case *c, int top, int left, int rows, int columns) {
    gf_case old = detach(c);
    gf_case_reset_as(c, (gf_element)old.element, rows, columns);
    int first = (int)gf_max(0, -left);
    int64_t width = gf_min(columns, old.columns - left) - first;
    for (int row = (int)gf_max(0, -top); row < rows && top + row < old.rows && width > 0; row++)
        memcpy(gf_bytes_at(c, row, first), gf_bytes_at(&old, top + row, left + first),
               gf_bytes_of(c, (size_t)width));
    free(old.cells);
}

void gf_case_mirror(gf_case *c) {
    for (int row = 0; row < c->rows && c->columns > 0; row++) {
        size_t left = gf_index_of(c, row, 0);
        for (size_t right = left + (size_t)c->columns - 1; left < right; left++, right--) {
            gf_bits kept = gf_cell_at(c, left);
            gf_set_cell(c, left, gf_cell_at(c, right));
            gf_set_cell(c, right, kept);
        }
    }
}

void gf_case_transpose(gf_case *c) {
    const gf_case old = detach(c);
    reserve(c, (gf_element)old.element, old.columns, old.rows);
    for (int y = 0; c->cells && y < old.rows; y++)
        for (int x = 0; x < old.columns; x++)
            gf_set_cell(c, gf_index_of(c, x, y), gf_cell_at(&old, gf_index_of(&old, y, x)));
    free(old.cells);
}

void gf_case_free(gf_case *c) {
    gf_case_remove_parts(c, 0, c->part_count);
    free(c->parts);
    free(c->cells);
    *c = (gf_case){0};
}

void gf_text_grid(gf_text *text, const gf_case *c, const char *symbols) {
    char *out = gf_text_extend(text, gf_area(c) + (size_t)c->rows);
    const gf_cell *cell = c->cells;
    for (int rows = c->rows, columns = c->columns; rows > 0; rows--) {
        for (int column = 0; column < columns; column++)
            *out++ = symbols[*cell++];
        *out++ = '\n';
    }
}

void gf_case_resize(gf_case *c, int layers, int rows, int columns) {
    if (c->layers == 0 || layers == 0) {
        gf_case_crop(c, 0, 0, rows, columns);
        c->layers = layers;
        return;
    }
    gf_case old = *c;
    c->cells = NULL;
    gf_case_reset_as(c, (gf_element)old.element, rows, columns);
    c->layers = layers;
    int each = gf_rows_of_a_layer(c);
    int old_each = gf_rows_of_a_layer(&old);
    for (int layer = 0; layer < gf_min(layers, old.layers); layer++)
        for (int row = 0; row < gf_min(each, old_each); row++)
            memcpy(gf_bytes_at(c, layer * each + row, 0),
                   gf_bytes_at(&old, layer * old_each + row, 0),
                   gf_bytes_of(c, (size_t)gf_min(columns, old.columns)));
    free(old.cells);
}

/* The array is runs of `side` slices, and each run loses the same ones. */
void gf_case_cut(gf_case *c, gf_dimension dimension, int first, int count) {
    int layers = (int)gf_max(1, c->layers);
    int sides[GF_DIMENSIONS] = {layers, c->rows / layers, c->columns};
    size_t slice = gf_bytes_of(c, 1);
    size_t run = slice * (size_t)c->columns;
    for (int outer = GF_ROWS; outer >= (int)dimension; outer--) {
        slice = run;
        run *= (size_t)sides[outer];
    }
    size_t before = slice * (size_t)first;
    size_t after = run - before - slice * (size_t)count;
    char *to = (char *)c->cells;
    for (char *from = to, *end = to + gf_bytes_of(c, gf_area(c)); from < end; from += run) {
        memmove(to, from, before);
        memmove(to + before, from + run - after, after);
        to += before + after;
    }
    sides[dimension] -= count;
    c->layers = c->layers > 0 ? sides[GF_LAYERS] : 0;
    c->rows = sides[GF_LAYERS] * sides[GF_ROWS];
    c->columns = sides[GF_COLUMNS];
}

void gf_case_paste(gf_case *c, const gf_case *patch, int top, int left) {
    int64_t width = gf_min(patch->columns, c->columns - left);
    for (int row = 0; row < patch->rows && top + row < c->rows && width > 0; row++)
        memcpy(gf_bytes_at(c, top + row, left), gf_bytes_at(patch, row, 0),
               gf_bytes_of(c, (size_t)width));
}
