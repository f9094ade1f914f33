/* The types of an array's elements. One element is passed around as its bits, so that equal means
 * equal, and zero is zero, in every type. */
#ifndef GRIDFUZZ_ELEMENTS_H
#define GRIDFUZZ_ELEMENTS_H

#include "support/base.h"

typedef enum {
    GF_CODES, /* gf_cell: places among a grid's values */
    GF_INT8,
    GF_INT16,
    GF_INT32,
    GF_INT64,
    GF_UINT8,
    GF_UINT16,
    GF_UINT32,
    GF_UINT64,
    GF_FLOAT32,
    GF_FLOAT64,
    GF_ELEMENTS
} gf_element;

typedef uint64_t gf_bits;

/* As in a description, and as in C. */
extern const char *const gf_element_names[GF_ELEMENTS], *const gf_c_types[GF_ELEMENTS];

static inline size_t gf_size_of(gf_element element) {
    static const uint8_t sizes[GF_ELEMENTS] = {2, 1, 2, 4, 8, 1, 2, 4, 8, 4, 8};
    return sizes[element];
}

static inline bool gf_is_float(gf_element element) {
    return element >= GF_FLOAT32;
}

static inline bool gf_is_signed_integer(gf_element element) {
    return element >= GF_INT8 && element <= GF_INT64;
}

static inline gf_bits gf_top_bit(gf_element element) {
    return (gf_bits)1 << (8 * gf_size_of(element) - 1);
}

static inline gf_bits gf_all_bits(gf_element element) {
    return 2 * gf_top_bit(element) - 1;
}

/* How many of a float's bits lie below its exponent. */
static inline int gf_fraction_bits(gf_element element) {
    return element == GF_FLOAT32 ? 23 : 52;
}

static inline gf_bits gf_infinity(gf_element element) {
    return gf_top_bit(element) - ((gf_bits)1 << gf_fraction_bits(element));
}

static inline bool gf_is_nan(gf_element element, gf_bits bits) {
    return gf_is_float(element) && (bits & ~gf_top_bit(element)) > gf_infinity(element);
}

static inline gf_bits gf_load(const void *array, gf_element element, size_t index) {
    switch (gf_size_of(element)) {
    case 1:
        return ((const uint8_t *)array)[index];
    case 2:
        return ((const uint16_t *)array)[index];
    case 4:
        return ((const uint32_t *)array)[index];
    default:
        return ((const uint64_t *)array)[index];
    }
}

static inline void gf_store(void *array, gf_element element, size_t index, gf_bits bits) {
    switch (gf_size_of(element)) {
    case 1:
        ((uint8_t *)array)[index] = (uint8_t)bits;
        break;
    case 2:
        ((uint16_t *)array)[index] = (uint16_t)bits;
        break;
    case 4:
        ((uint32_t *)array)[index] = (uint32_t)bits;
        break;
    default:
        ((uint64_t *)array)[index] = bits;
    }
}

/* An element's place among all of its type, from the least. Neighbouring floats have neighbouring
 * ranks, and NaNs lie beyond the infinities. */
static inline uint64_t gf_rank_of(gf_element element, gf_bits bits) {
    gf_bits top = gf_top_bit(element);
    if (gf_is_float(element) && bits & top)
        return ~bits & gf_all_bits(element);
    return gf_is_float(element) || gf_is_signed_integer(element) ? bits ^ top : bits;
}

static inline gf_bits gf_bits_at_rank(gf_element element, uint64_t rank) {
    gf_bits top = gf_top_bit(element);
    if (gf_is_float(element) && !(rank & top))
        return ~rank & gf_all_bits(element);
    return gf_is_float(element) || gf_is_signed_integer(element) ? rank ^ top : rank;
}

/* For an integer. An unsigned one of 64 bits wraps. */
static inline int64_t gf_as_integer(gf_element element, gf_bits bits) {
    gf_bits sign = gf_is_signed_integer(element) ? gf_top_bit(element) : 0;
    return (int64_t)((bits ^ sign) - sign);
}

double gf_as_real(gf_element element, gf_bits bits);

/* Each gives the nearest element of the type. The second is for floats. */
gf_bits gf_bits_of_integer(gf_element element, int64_t value);
gf_bits gf_bits_of_real(gf_element element, double value);

/* A float gets the fewest digits that read back the same. */
void gf_text_element(gf_text *text, gf_element element, gf_bits bits);
/* False unless the token is a number that the type holds or, if it is of floats, comes near. */
bool gf_parse_element(gf_bits *bits, gf_element element, const char *token, size_t size);
/* No element's text is longer. */
size_t gf_widest_element(gf_element element);

#endif
