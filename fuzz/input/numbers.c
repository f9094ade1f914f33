#include "input/numbers.h"

#include "input/picks.h"

#include <float.h>

static gf_bits fraction_mask(gf_element element) {
    return ((gf_bits)1 << gf_fraction_bits(element)) - 1;
}

static uint64_t rank_moved(uint64_t rank, int64_t by, const gf_cell_range *range) {
    rank = rank < range->lowest ? range->lowest : gf_shorter(rank, range->highest);
    return by < 0 ? rank - gf_shorter(-(uint64_t)by, rank - range->lowest)
                  : rank + gf_shorter((uint64_t)by, range->highest - rank);
}

/* Mostly where a narrower type ends, or where a float stops holding every integer. */
static int pick_exponent(gf_rng *rng, int most) {
    static const int widths[] = {7, 8, 15, 16, 23, 24, 31, 32, 53};
    int width = widths[gf_below(rng, GF_COUNT(widths))];
    return width <= most && gf_one_in(rng, 2) ? width : gf_between(rng, 0, most);
}

static gf_bits pick_special(gf_rng *rng, gf_element element) {
    gf_bits subnormal = gf_random(rng) & fraction_mask(element);
    const gf_bits specials[] = {gf_infinity(element), gf_infinity(element) + 1, 1, subnormal,
                                fraction_mask(element)};
    gf_bits special = specials[gf_below(rng, GF_COUNT(specials))];
    return special | (gf_one_in(rng, 2) ? gf_top_bit(element) : 0);
}

static gf_bits pick_float_edge(gf_rng *rng, gf_element element) {
    bool is_single = element == GF_FLOAT32;
    double power = (double)((uint64_t)1 << pick_exponent(rng, 63));
    double tie = gf_below(rng, 4) + 0.5;
    const double edges[] = {0,
                            0,
                            1,
                            0.5,
                            tie,
                            power,
                            power,
                            power - 0.5,
                            power - 1,
                            1 / power,
                            is_single ? FLT_MIN : DBL_MIN,
                            is_single ? FLT_EPSILON : DBL_EPSILON};
    double edge = edges[gf_below(rng, GF_COUNT(edges))];
    return gf_bits_of_real(element, gf_one_in(rng, 3) ? -edge : edge);
}

static gf_bits pick_integer_edge(gf_rng *rng, gf_element element) {
    uint64_t power = (uint64_t)1 << pick_exponent(rng, 8 * (int)gf_size_of(element) - 1);
    if (gf_one_in(rng, 4))
        return gf_is_signed_integer(element) || gf_one_in(rng, 2) ? 0 : gf_top_bit(element);
    return (gf_is_signed_integer(element) && gf_one_in(rng, 2) ? -power : power) &
           gf_all_bits(element);
}

gf_bits gf_pick_edge(gf_rng *rng, const gf_cell_range *range) {
    enum { TRIES = 4 };
    static const int nudges[] = {0, 0, 0, -1, -1, 1};
    gf_element element = range->element;
    if (range->has_subnormals && gf_one_in(rng, range->has_specials ? 5 : 16))
        return pick_special(rng, element);
    uint64_t rank = gf_one_in(rng, 2) ? range->highest : range->lowest;
    for (int tries = gf_one_in(rng, 3) ? TRIES : 0; tries < TRIES; tries++) {
        uint64_t other = gf_rank_of(
            element, (gf_is_float(element) ? pick_float_edge : pick_integer_edge)(rng, element));
        if (other >= range->lowest && other <= range->highest)
            return gf_bits_at_rank(
                element, rank_moved(other, nudges[gf_below(rng, GF_COUNT(nudges))], range));
    }
    return gf_bits_at_rank(element,
                           rank_moved(rank, gf_one_in(rng, 4) ? gf_between(rng, -1, 1) : 0, range));
}

/* The whole of a vast range would give nothing but vast numbers. */
static void choose_ordinary_floats(gf_interval *interval, gf_rng *rng) {
    static const double magnitudes[] = {1, 1, 4, 100, 256, 1e4, 1e7};
    static const double units[] = {0, 0, 0, 0, 1, 2, 10, 100, 256};
    const double vast = 1e15;
    double magnitude = magnitudes[gf_below(rng, GF_COUNT(magnitudes))];
    double low =
        gf_as_real(interval->element, gf_bits_at_rank(interval->element, interval->lowest));
    double high =
        gf_as_real(interval->element, gf_bits_at_rank(interval->element, interval->highest));
    if ((low < -vast || high > vast || gf_one_in(rng, 2)) && low < magnitude && high > -magnitude) {
        double least = high > 0 && gf_one_in(rng, 4) ? 0 : -magnitude;
        low = low < least ? least : low;
        high = high > magnitude ? magnitude : high;
    }
    interval->is_by_value = true;
    interval->low = low;
    interval->high = high;
    interval->per_unit = units[gf_below(rng, GF_COUNT(units))];
    if (low < -vast || high > vast || (high - low) * interval->per_unit < 2)
        interval->per_unit = 0;
}

gf_interval gf_pick_interval(gf_rng *rng, const gf_cell_range *range) {
    gf_element element = range->element;
    gf_interval interval = {element, range->lowest, range->highest, .is_by_value = false};
    int roll = gf_below(rng, 16);
    if (gf_is_float(element) && roll < 12)
        choose_ordinary_floats(&interval, rng);
    if (interval.is_by_value || roll < 7 || (gf_is_float(element) && roll == 12))
        return interval;
    /* Floats so near to each other cancel in any difference. */
    gf_bits centre = roll < 11 ? 0 : gf_pick_edge(rng, range);
    int most_bits =
        gf_is_float(element) ? gf_fraction_bits(element) : 8 * (int)gf_size_of(element) - 2;
    int64_t reach = (int64_t)1 << gf_between(rng, 0, gf_one_in(rng, 2) ? 2 : most_bits);
    interval.lowest = rank_moved(gf_rank_of(element, centre), -reach, range);
    interval.highest = rank_moved(gf_rank_of(element, centre), reach, range);
    return interval;
}

gf_bits gf_number_in(const gf_interval *interval, uint64_t share) {
    __extension__ typedef unsigned __int128 product;
    if (!interval->is_by_value) {
        product count = (product)(interval->highest - interval->lowest) + 1;
        return gf_bits_at_rank(interval->element,
                               interval->lowest + (uint64_t)(count * share >> 64));
    }
    double part = (double)(int64_t)(share >> 11) * 0x1p-53;
    double real = interval->low * (1 - part) + interval->high * part;
    if (interval->per_unit > 0)
        real = (double)(int64_t)(real * interval->per_unit + (real < 0 ? -0.5 : 0.5)) /
               interval->per_unit;
    return gf_bits_of_real(interval->element, real);
}

gf_bits gf_pick_any_cell(gf_rng *rng, const gf_cell_range *range) {
    if (range->element == GF_CODES)
        return range->lowest + gf_pick_cell(rng, (int)(range->highest - range->lowest) + 1);
    if (gf_one_in(rng, 2))
        return gf_pick_edge(rng, range);
    gf_interval interval = gf_pick_interval(rng, range);
    return gf_number_in(&interval, gf_random(rng));
}

void gf_change_cell(gf_case *c, size_t index, gf_rng *rng, const gf_cell_range *range) {
    gf_element element = range->element;
    gf_bits cell = gf_cell_at(c, index);
    gf_bits before = cell;
    int roll = element == GF_CODES ? 3 : gf_below(rng, 8);
    if (roll < 2)
        cell =
            gf_bits_at_rank(element, rank_moved(gf_rank_of(element, cell), roll ? 1 : -1, range));
    else if (roll == 2)
        cell ^= (gf_bits)1 << gf_below(rng, 8 * (int)gf_size_of(element));
    else
        cell = gf_pick_any_cell(rng, range);
    cell = gf_nearest_cell(range, cell);
    gf_set_cell(c, index,
                cell != before ? cell : gf_nearest_cell(range, gf_next_cell(range, cell)));
}

bool gf_is_negative(gf_element element, gf_bits cell) {
    return (gf_is_float(element) || gf_is_signed_integer(element)) && cell & gf_top_bit(element);
}

static gf_bits negated(gf_element element, gf_bits cell) {
    return gf_is_float(element) ? cell ^ gf_top_bit(element) : -cell & gf_all_bits(element);
}

static int64_t exponent_of(gf_element element, gf_bits cell) {
    return (int64_t)((cell & ~gf_top_bit(element)) >> gf_fraction_bits(element)) -
           (element == GF_FLOAT32 ? FLT_MAX_EXP - 1 : DBL_MAX_EXP - 1);
}

uint64_t gf_weight_of(gf_element element, gf_bits cell) {
    if (!gf_is_float(element) || cell == 0)
        return gf_is_negative(element, cell) ? negated(element, cell) : cell;
    gf_bits fraction = cell & fraction_mask(element);
    uint64_t digits =
        fraction ? (uint64_t)(gf_fraction_bits(element) - __builtin_ctzll(fraction)) : 0;
    int64_t exponent = exponent_of(element, cell);
    return 1 + (digits << 12 | (uint64_t)llabs(exponent) << 1 | (exponent < 0));
}

enum { PLAIN_TRIES = 3, EXPONENT_TRIES = 11 };
static const int kept_digits[] = {0, 1, 2, 3, 4, 6, 8, 12, 16, 20, 24, 32, 40, 48};

int gf_count_simplifications(gf_element element) {
    if (element == GF_CODES)
        return 4;
    return PLAIN_TRIES + (gf_is_float(element) ? EXPONENT_TRIES + 2 * (int)GF_COUNT(kept_digits)
                                               : 8 * (int)gf_size_of(element));
}

/* Its exponent goes toward zero by each power of two. Then its last digits go, down or up. */
static gf_bits simplified_float(gf_element element, gf_bits cell, int attempt) {
    int fraction_bits = gf_fraction_bits(element);
    int64_t exponent = exponent_of(element, cell);
    if (attempt < EXPONENT_TRIES) {
        int64_t step = (int64_t)1 << (EXPONENT_TRIES - 1 - attempt);
        gf_bits change = step <= llabs(exponent) ? (gf_bits)step << fraction_bits : 0;
        return exponent < 0 ? cell + change : cell - change;
    }
    attempt -= EXPONENT_TRIES;
    gf_bits dropped = fraction_mask(element) >> kept_digits[attempt / 2];
    return gf_is_nan(element, cell) ? cell : (cell + (attempt % 2 ? dropped : 0)) & ~dropped;
}

gf_bits gf_simplified(gf_element element, gf_bits cell, int attempt) {
    bool is_negative = gf_is_negative(element, cell);
    if (element == GF_CODES) {
        gf_bits lower = (gf_bits[]){1, 2, cell / 2, cell - 1}[attempt];
        return lower >= 1 && lower < cell ? lower : cell;
    }
    if (cell == 0)
        return cell;
    if (attempt < PLAIN_TRIES)
        return attempt == 0   ? gf_bits_of_integer(element, 1)
               : !is_negative ? cell
               : attempt == 1 ? gf_bits_of_integer(element, -1)
                              : negated(element, cell);
    if (gf_is_float(element))
        return simplified_float(element, cell, attempt - PLAIN_TRIES);
    gf_bits step = gf_top_bit(element) >> (attempt - PLAIN_TRIES);
    if (step >= gf_weight_of(element, cell))
        return cell;
    return (is_negative ? cell + step : cell - step) & gf_all_bits(element);
}
