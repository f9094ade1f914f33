/* Keeping a value in one piece. */
#include "input/grid.h"

/* Gives the piece at `start` its label, and returns its size. */
static size_t flood(const gf_case *c, size_t *labels, size_t *queue, size_t start) {
    size_t width = (size_t)c->columns;
    size_t size = 0;
    labels[queue[size++] = start] = start + 1;
    for (size_t done = 0; done < size; done++) {
        size_t at = queue[done];
        const size_t beside[] = {at >= width ? at - width : at,
                                 at + width < gf_area(c) ? at + width : at,
                                 at % width > 0 ? at - 1 : at, (at + 1) % width > 0 ? at + 1 : at};
        for (size_t i = 0; i < GF_COUNT(beside); i++)
            if (!labels[beside[i]] && gf_cell_at(c, beside[i]) == gf_cell_at(c, start))
                labels[queue[size++] = beside[i]] = start + 1;
    }
    return size;
}

/* Along the row, then along the column. */
static void join(gf_case *c, size_t at, size_t goal) {
    size_t width = (size_t)c->columns;
    for (gf_bits value = gf_cell_at(c, goal); at != goal; gf_set_cell(c, at, value)) {
        if (at % width != goal % width)
            at = at % width < goal % width ? at + 1 : at - 1;
        else
            at = at < goal ? at + width : at - width;
    }
}

bool gf_connect(gf_case *c, gf_bits value, gf_bits other, bool joins) {
    size_t area = gf_area(c);
    size_t *labels = gf_zalloc(2 * area * sizeof *labels);
    size_t pieces = 0;
    size_t largest = 0;
    size_t largest_size = 0;
    for (size_t at = 0; at < area; at++) {
        size_t size =
            gf_cell_at(c, at) == value && !labels[at] ? flood(c, labels, labels + area, at) : 0;
        pieces += size > 0;
        largest = size > largest_size ? at : largest;
        largest_size = size > largest_size ? size : largest_size;
    }
    for (size_t at = 0; pieces > 1 && at < area; at++) {
        if (joins && labels[at] == at + 1)
            join(c, at, largest);
        else if (!joins && labels[at] && labels[at] != largest + 1)
            gf_set_cell(c, at, other);
    }
    free(labels);
    return pieces <= 1;
}
