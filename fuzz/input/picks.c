/* No expression here or in a strategy draws twice: C leaves the order of operands open, and every
 * compiler must make the same cases. */
#include "input/picks.h"

gf_rng gf_rng_of(uint64_t seed, uint64_t index) {
    gf_rng rng = {seed};
    rng.state = gf_random(&rng) + index;
    rng.state = gf_random(&rng);
    return rng;
}

/* `base` moved by `distance`, which may be anything up to the whole range of the type. */
static int64_t offset(int64_t base, uint64_t distance) {
    return (int64_t)((uint64_t)base + distance);
}

int64_t gf_pick_number(gf_rng *rng, const gf_range *range, int scale) {
    uint64_t span = (uint64_t)range->max - (uint64_t)range->min;
    if (span == 0)
        return range->min;
    uint64_t near = (uint64_t)gf_below(rng, 5) % (span + 1);
    int bits = gf_between(rng, 1, 64 - __builtin_clzll(span));
    uint64_t any = gf_random(rng);
    switch (scale < 30 ? 0 : gf_below(rng, 10)) {
    case 5:
        return offset(range->max, -near);
    case 6: /* around a power of two, where a narrow type wraps */
        return gf_clamp(((int64_t)1 << gf_min(bits, 62)) + gf_between(rng, -3, 5), range->min,
                        range->max);
    case 7:
        return offset(range->min, (any >> (64 - bits)) % (span + 1));
    case 8:
    case 9:
        return offset(range->min, any % (span + 1));
    default:
        return offset(range->min, any % (uint64_t)(6 + scale / 12) % (span + 1));
    }
}

gf_cell gf_pick_cell(gf_rng *rng, int values) {
    if (values > 8 && gf_one_in(rng, 2))
        return (gf_cell)(gf_one_in(rng, 3) ? values - 1 : gf_below(rng, 3));
    return (gf_cell)gf_below(rng, values);
}

/* A multiple of 8, 16, 32 ... 512 that is at most `most`, or 0 if there is none. */
static int pick_boundary(gf_rng *rng, int most) {
    static const int widths[] = {8, 16, 32, 64, 64, 64, 128, 256, 512};
    int width = widths[gf_below(rng, GF_COUNT(widths))];
    while (width > most && width > 8)
        width /= 2;
    int multiples = most / width;
    if (multiples > 2 && gf_one_in(rng, 2))
        multiples = 2;
    return multiples > 0 ? width * gf_between(rng, 1, multiples) : 0;
}

int gf_pick_place(gf_rng *rng, int side) {
    int inward = gf_one_in(rng, 3);
    switch (gf_below(rng, 6)) {
    case 0:
        return (int)gf_min(inward, side - 1);
    case 1:
        return (int)gf_max(0, side - 1 - inward);
    case 2:
    case 3: {
        int boundary = pick_boundary(rng, side - 1);
        if (boundary > 0)
            return (int)gf_min(boundary + gf_between(rng, -1 - inward, inward), side - 1);
        return gf_below(rng, side);
    }
    default:
        return gf_below(rng, side);
    }
}

int gf_short_side(gf_rng *rng, const gf_side *side, int scale) {
    int reach = gf_one_in(rng, 2) ? gf_between(rng, 1, 2 + scale / 30) : 1 + scale / 8;
    return gf_between(rng, side->min, (int)gf_min(side->max, side->min + reach));
}

int gf_long_side(gf_rng *rng, const gf_side *side) {
    int length = side->max;
    switch (gf_below(rng, 6)) {
    case 0:
        length -= gf_one_in(rng, 4);
        break;
    case 1:
    case 2:
        length = gf_between(rng, side->min, side->max);
        break;
    default:
        length = pick_boundary(rng, side->max);
        length += gf_between(rng, -1, 1);
    }
    return (int)gf_clamp(length, side->min, side->max);
}

/* Two more is a whole number of them within a rim. */
int gf_side_near_vectors(gf_rng *rng, const gf_side *side) {
    static const int misses[] = {-2, -1, -1, 0, 0, 1, 1, 1, 2, 3};
    int width = 1 << gf_between(rng, 2, 6);
    while (width * 2 <= side->max && gf_one_in(rng, 6))
        width *= 2;
    while (width > side->max)
        width /= 2;
    int fewest = (int)gf_max(1, side->min / width);
    int count = gf_between(rng, fewest,
                           (int)gf_min(side->max / width, fewest + (gf_one_in(rng, 4) ? 7 : 1)));
    return (int)gf_clamp(width * count + misses[gf_below(rng, GF_COUNT(misses))], side->min,
                         side->max);
}

/* Large grids cost the most, so mostly one side is long; but both are, and both at their limits,
 * in a few cases of every hundred. */
void gf_pick_sides(int *rows, int *columns, gf_rng *rng, const gf_grid_rules *grid,
                   int64_t max_cells, int scale) {
    *rows = gf_short_side(rng, &grid->rows, scale);
    *columns = gf_short_side(rng, &grid->columns, scale);
    int roll = scale < 40 ? 100 : gf_below(rng, 100);
    bool square = grid->rows.header == grid->columns.header;
    if (roll < 6 && scale == GF_FULL_SCALE) {
        *rows = roll < 3 ? grid->rows.max : gf_long_side(rng, &grid->rows);
        *columns = roll < 3 ? grid->columns.max : gf_long_side(rng, &grid->columns);
    } else if (roll < 32) {
        *columns = gf_long_side(rng, &grid->columns);
    } else if (roll < 45) {
        *rows = gf_long_side(rng, &grid->rows);
    }
    if (square && grid->rows.header >= 0)
        *rows = *columns = roll < 15 ? *columns : (int)gf_min(*rows, *columns);
    if ((int64_t)*rows * *columns > max_cells) {
        int *cut = gf_one_in(rng, 2) ? rows : columns;
        *cut = (int)gf_max(1, max_cells / (cut == rows ? *columns : *rows));
    }
}

void gf_pick_size(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    int rows = 0;
    int columns = 0;
    gf_pick_sides(&rows, &columns, rng, gf_first_grid(domain), domain->max_cells, scale);
    gf_case_reset(c, rows, columns);
    for (int i = 0; i < domain->layout.sections[1].variable_count; i++)
        c->header[i] = gf_pick_number(rng, &domain->limits[i], scale);
}
