#include "input/paint_numbers.h"

#include "input/grid.h"
#include "input/numbers.h"

typedef void pattern(gf_case *c, gf_rng *rng, const gf_cell_range *range);

static gf_bits end_of(const gf_cell_range *range, bool highest) {
    return gf_bits_at_rank(range->element, highest ? range->highest : range->lowest);
}

static void pick_palette(gf_sketch *sketch, gf_rng *rng, const gf_cell_range *range) {
    static const int counts[] = {2, 2, 2, 3, 3, 4, 8, GF_LARGEST_PALETTE};
    sketch->values = counts[gf_below(rng, GF_COUNT(counts))];
    gf_interval interval = gf_pick_interval(rng, range);
    int way = gf_below(rng, 4);
    for (int code = 0; code < sketch->values; code++) {
        uint64_t rising = UINT64_MAX / (uint64_t)(sketch->values - 1) * (uint64_t)code;
        sketch->palette[code] = way == 0   ? gf_bits_of_integer(range->element, code)
                                : way == 1 ? gf_number_in(&interval, rising)
                                           : gf_pick_any_cell(rng, range);
    }
    if (gf_one_in(rng, 2))
        sketch->palette[0] = gf_simplest_cell(range);
}

/* The last sketch's memory serves the next, or large ones would fill ASan's quarantine. */
static gf_case spare;

void gf_begin_sketch(gf_sketch *sketch, gf_case *c, gf_rng *rng, const gf_cell_range *range) {
    if (range->element == GF_CODES) {
        sketch->codes = c;
        sketch->values = (int)range->highest + 1;
        return;
    }
    pick_palette(sketch, rng, range);
    sketch->codes = &sketch->own;
    if (!sketch->own.cells) {
        sketch->own = spare;
        spare = (gf_case){0};
    }
    gf_case_reset(&sketch->own, c->rows, c->columns);
    sketch->own.layers = c->layers;
}

void gf_finish_sketch(gf_case *c, const gf_sketch *sketch) {
    const gf_case *codes = sketch->codes;
    gf_element element = (gf_element)c->element;
    if (codes == c)
        return;
    if (codes->rows != c->rows || codes->columns != c->columns)
        gf_case_reset_as(c, element, codes->rows, codes->columns);
    const gf_cell *code = codes->cells;
    void *cells = c->cells;
    for (size_t i = 0, area = gf_area(c); i < area; i++)
        gf_store(cells, element, i, sketch->palette[code[i]]);
}

void gf_lay_sketch_over(gf_case *c, const gf_sketch *sketch) {
    for (size_t i = 0; sketch->codes != c && i < gf_area(c); i++)
        if (sketch->codes->cells[i])
            gf_set_cell(c, i, sketch->palette[sketch->codes->cells[i]]);
}

void gf_sketch_free(gf_sketch *sketch) {
    if (!sketch->own.cells)
        return;
    gf_case_free(&spare);
    spare = sketch->own;
    sketch->own = (gf_case){0};
}

static void pattern_of_codes(gf_case *c, gf_rng *rng, const gf_cell_range *range) {
    GF_AUTO(gf_sketch) sketch = {0};
    gf_begin_sketch(&sketch, c, rng, range);
    gf_paint_layers(sketch.codes, rng, sketch.values);
    gf_finish_sketch(c, &sketch);
}

/* The cells from `done` on repeat those before. */
static void repeat_start(gf_case *c, size_t done) {
    size_t all = gf_bytes_of(c, gf_area(c));
    for (done = gf_bytes_of(c, done); done < all; done *= 2)
        memcpy((char *)c->cells + done, c->cells, gf_shorter(done, all - done));
}

static void random_bits(gf_case *c, gf_rng *rng) {
    char *at = (char *)c->cells;
    char *end = at + gf_bytes_of(c, gf_area(c));
    gf_rng own = {gf_random(rng)};
    for (; end - at >= (ptrdiff_t)sizeof(uint64_t); at += sizeof(uint64_t))
        memcpy(at, &(uint64_t){gf_random(&own)}, sizeof(uint64_t));
    for (; at < end; at++)
        *at = (char)gf_random(&own);
}

static void noise(gf_case *c, gf_rng *rng, const gf_cell_range *range) {
    gf_interval interval = gf_pick_interval(rng, range);
    if (interval.highest - interval.lowest == gf_all_bits(range->element)) {
        random_bits(c, rng);
        return;
    }
    for (size_t i = 0; i < gf_area(c); i++)
        gf_set_cell(c, i, gf_number_in(&interval, gf_random(rng)));
}

/* Often at an end of the range, where sums are largest. */
static void flat_field(gf_case *c, gf_rng *rng, const gf_cell_range *range) {
    gf_set_cell(
        c, 0, gf_one_in(rng, 2) ? end_of(range, !gf_one_in(rng, 3)) : gf_pick_any_cell(rng, range));
    repeat_start(c, 1);
}

static void add_impulses(gf_case *c, gf_rng *rng, const gf_cell_range *range) {
    int each = gf_rows_of_a_layer(c);
    for (int count = gf_between(rng, 1, 3); count > 0; count--) {
        int row = gf_below(rng, c->rows / each) * each;
        row += gf_pick_place(rng, each);
        size_t at = gf_index_of(c, row, gf_pick_place(rng, c->columns));
        gf_set_cell(c, at, gf_pick_edge(rng, range));
    }
}

/* Squares or stripes, of the two ends of the range or of two edges. */
static void checkerboard(gf_case *c, gf_rng *rng, const gf_cell_range *range) {
    static const int shifts[] = {0, 0, 0, 0, 1, 2, 3, 16};
    gf_bits colours[2];
    int shift[GF_DIMENSIONS];
    bool is_swapped = gf_one_in(rng, 2);
    for (int i = 0; i < 2; i++)
        colours[i] = gf_one_in(rng, 4) ? gf_pick_edge(rng, range) : end_of(range, i != is_swapped);
    for (int i = 0; i < GF_DIMENSIONS; i++)
        shift[i] = shifts[gf_below(rng, GF_COUNT(shifts))];
    int each = gf_rows_of_a_layer(c);
    for (int row = 0; row < c->rows; row++) {
        int first = (row / each >> shift[GF_LAYERS]) + (row % each >> shift[GF_ROWS]);
        for (int column = 0; column < c->columns; column++)
            gf_set_cell(c, gf_index_of(c, row, column),
                        colours[(first + (column >> shift[GF_COLUMNS])) & 1]);
    }
}

/* It crosses its interval once along a side, or starts again several times. */
static void ramp(gf_case *c, gf_rng *rng, const gf_cell_range *range) {
    gf_interval interval = gf_pick_interval(rng, range);
    int each = gf_rows_of_a_layer(c);
    const int sides[GF_DIMENSIONS] = {c->rows / each, each, c->columns};
    uint64_t steps[GF_DIMENSIONS];
    uint64_t falls = gf_one_in(rng, 2) ? UINT64_MAX : 0;
    for (int i = 0; i < GF_DIMENSIONS; i++) {
        uint64_t by_one = interval.highest - interval.lowest;
        const uint64_t periods[] = {0, (uint64_t)sides[i] - 1, gf_area(c), by_one};
        uint64_t period = periods[gf_below(rng, GF_COUNT(periods))];
        steps[i] = period > 0 ? UINT64_MAX / period : 0;
    }
    for (int row = 0; row < c->rows; row++) {
        uint64_t share =
            (uint64_t)(row / each) * steps[GF_LAYERS] + (uint64_t)(row % each) * steps[GF_ROWS];
        for (int column = 0; column < c->columns; column++, share += steps[GF_COLUMNS])
            gf_set_cell(c, gf_index_of(c, row, column), gf_number_in(&interval, share ^ falls));
    }
}

static void mixed_edges(gf_case *c, gf_rng *rng, const gf_cell_range *range) {
    gf_bits edges[16];
    int count = 2 << gf_below(rng, 4);
    for (int i = 0; i < count; i++)
        edges[i] = gf_pick_edge(rng, range);
    for (size_t i = 0; i < gf_area(c); i++)
        gf_set_cell(c, i, edges[gf_below(rng, count)]);
}

/* Numbers that lie halfway between two multiples of a power of two, or right beside that. */
static void ties(gf_case *c, gf_rng *rng, const gf_cell_range *range) {
    gf_element element = range->element;
    int bits =
        gf_is_float(element) ? 8 : 63 - __builtin_clzll((range->highest - range->lowest) | 1);
    int halves = gf_is_float(element) && !gf_one_in(rng, 4)
                     ? 0
                     : gf_between(rng, 0, (int)gf_max(0, bits - 1));
    gf_bits half = (gf_bits)1 << halves;
    int blur = gf_one_in(rng, 3);
    noise(c, rng, range);
    for (size_t i = 0; i < gf_area(c); i++) {
        gf_bits cell = (gf_cell_at(c, i) & ~(2 * half - 1)) | half;
        double real =
            gf_is_float(element) ? gf_as_real(element, gf_cell_at(c, i)) * (double)half : 0;
        if (gf_is_float(element) && real > -0x1p62 && real < 0x1p62)
            cell = gf_bits_of_real(element, ((double)(int64_t)real + (real < 0 ? -0.5 : 0.5)) /
                                                (double)half);
        gf_set_cell(c, i, cell + (gf_bits)gf_between(rng, -blur, blur));
    }
}

/* Large numbers and their opposites, with small ones between, which a sum in another order loses.
 */
static void cancelling(gf_case *c, gf_rng *rng, const gf_cell_range *range) {
    gf_element element = range->element;
    size_t distance = gf_one_in(rng, 4) ? (size_t)c->columns : (size_t)gf_between(rng, 1, 4);
    gf_bits large = gf_one_in(rng, 2) ? end_of(range, true) : gf_pick_edge(rng, range);
    int odds = gf_between(rng, 2, 6);
    noise(c, rng, range);
    for (size_t i = 0; i + distance < gf_area(c); i++) {
        if (!gf_one_in(rng, odds))
            continue;
        gf_set_cell(c, i, large);
        gf_set_cell(c, i + distance, gf_is_float(element) ? large ^ gf_top_bit(element) : -large);
        i += distance;
    }
}

void gf_paint_cells(gf_case *c, gf_rng *rng, const gf_cell_range *range) {
    static pattern *const patterns[] = {noise,
                                        noise,
                                        noise,
                                        noise,
                                        noise,
                                        pattern_of_codes,
                                        pattern_of_codes,
                                        pattern_of_codes,
                                        pattern_of_codes,
                                        flat_field,
                                        flat_field,
                                        checkerboard,
                                        ramp,
                                        mixed_edges,
                                        ties,
                                        cancelling};
    if (range->element == GF_CODES) {
        gf_paint_layers(c, rng, (int)(range->highest - range->lowest) + 1);
        for (size_t i = 0; range->lowest > 0 && i < gf_area(c); i++)
            c->cells[i] += (gf_cell)range->lowest;
        return;
    }
    pattern *paint = patterns[gf_below(rng, GF_COUNT(patterns))];
    paint(c, rng, range);
    if (gf_one_in(rng, paint == flat_field ? 2 : 6))
        add_impulses(c, rng, range);
}
