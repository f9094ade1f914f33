/* Choosing a strategy, a size and a header.
 *
 * No expression here or in a strategy draws twice: C leaves the order of operands open, and every
 * compiler must make the same cases. */
#include "input/generate.h"

enum { CASES_TO_FULL_SCALE = 200 };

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

gf_cell gf_pick_cell(gf_rng *rng, const gf_domain *domain) {
    if (domain->values > 8 && gf_one_in(rng, 2))
        return (gf_cell)(gf_one_in(rng, 3) ? domain->values - 1 : gf_below(rng, 3));
    return (gf_cell)gf_below(rng, domain->values);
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

static int short_side(gf_rng *rng, const gf_side *side, int scale) {
    int reach = gf_one_in(rng, 2) ? gf_between(rng, 1, 2 + scale / 30) : 1 + scale / 8;
    return gf_between(rng, side->min, (int)gf_min(side->max, side->min + reach));
}

static int long_side(gf_rng *rng, const gf_side *side) {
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

/* Large grids cost the most, so mostly one side is long; but both are, and both at their limits,
 * in a few cases of every hundred. */
static void pick_sides(int *rows, int *columns, gf_rng *rng, const gf_domain *domain, int scale) {
    *rows = short_side(rng, &domain->rows, scale);
    *columns = short_side(rng, &domain->columns, scale);
    int roll = scale < 40 ? 100 : gf_below(rng, 100);
    bool square = domain->rows.header == domain->columns.header;
    if (roll < 6 && scale == GF_FULL_SCALE) {
        *rows = roll < 3 ? domain->rows.max : long_side(rng, &domain->rows);
        *columns = roll < 3 ? domain->columns.max : long_side(rng, &domain->columns);
    } else if (roll < 32) {
        *columns = long_side(rng, &domain->columns);
    } else if (roll < 45) {
        *rows = long_side(rng, &domain->rows);
    }
    if (square && domain->rows.header >= 0)
        *rows = *columns = roll < 15 ? *columns : (int)gf_min(*rows, *columns);
    if ((int64_t)*rows * *columns > domain->max_cells) {
        int *cut = gf_one_in(rng, 2) ? rows : columns;
        *cut = (int)gf_max(1, domain->max_cells / (cut == rows ? *columns : *rows));
    }
}

void gf_pick_size(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    int rows = 0;
    int columns = 0;
    pick_sides(&rows, &columns, rng, domain, scale);
    gf_case_reset(c, rows, columns);
    for (int i = 0; i < domain->header_count; i++)
        c->header[i] = gf_pick_number(rng, &domain->limits[i], scale);
}

static void make_pattern(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    gf_pick_size(c, rng, domain, scale);
    gf_paint(c, rng, domain);
}

static const gf_strategy *pick_strategy(gf_rng *rng, const gf_simulation *sim) {
    static const gf_strategy generic[] = {{"pattern", 1, make_pattern}, {0}};
    const gf_strategy *strategy = sim->strategies ? sim->strategies : generic;
    int total = 0;
    for (const gf_strategy *each = strategy; each->name; each++)
        total += each->weight;
    for (int roll = gf_below(rng, total); roll >= strategy->weight && strategy[1].name; strategy++)
        roll -= strategy->weight;
    return strategy;
}

const char *gf_generate_at(gf_case *c, gf_rng *rng, const gf_domain *domain, int scale) {
    const gf_strategy *strategy = pick_strategy(rng, domain->sim);
    memset(c->header, 0, sizeof c->header);
    gf_case_reset(c, domain->rows.min, domain->columns.min);
    strategy->make(c, rng, domain, scale);
    gf_fit(c, domain);
    return strategy->name;
}

const char *gf_generate(gf_case *c, const gf_domain *domain, uint64_t seed, uint64_t index) {
    gf_rng rng = gf_rng_of(seed, index);
    uint64_t grown = index < CASES_TO_FULL_SCALE ? index : CASES_TO_FULL_SCALE;
    return gf_generate_at(c, &rng, domain, (int)(grown * GF_FULL_SCALE / CASES_TO_FULL_SCALE));
}

int64_t gf_ramp(int64_t count) {
    return gf_min(count / 2, CASES_TO_FULL_SCALE);
}

/* Strategies choose their own sizes, so this takes the largest of many. */
static void enlarge(gf_case *c, gf_rng *rng, const gf_domain *domain) {
    enum { TRIES = 400 };
    GF_AUTO(gf_case) other = {0};
    for (int i = 0; i < TRIES && (int64_t)gf_area(c) * 100 < domain->max_cells * 99; i++) {
        gf_generate_at(&other, rng, domain, GF_FULL_SCALE);
        if (gf_area(&other) > gf_area(c))
            gf_case_copy(c, &other);
    }
}

void gf_generate_in_run(gf_case *c, const gf_domain *domain, uint64_t seed, int64_t index,
                        int64_t count) {
    gf_rng rng = gf_rng_of(seed, (uint64_t)index);
    int64_t ramp = gf_ramp(count);
    gf_generate_at(c, &rng, domain,
                   index < ramp ? (int)(index * GF_FULL_SCALE / ramp) : GF_FULL_SCALE);
    if (ramp == 0 || index < ramp || index >= ramp + GF_LARGEST_CASES)
        return;
    enlarge(c, &rng, domain);
    /* The second has every other value at its limit too. */
    for (int i = 0; index == ramp + 1 && i < domain->header_count; i++)
        c->header[i] = domain->limits[i].max;
    gf_fit(c, domain);
}

void gf_narrow_for_engines(gf_domain *domain) {
    int64_t safe = (int64_t)domain->safe_rows * domain->safe_columns;
    domain->max_cells = gf_min(domain->max_cells, gf_max(GF_MAX_FUZZED_CELLS, safe));
}
