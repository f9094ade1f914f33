#include "input/elements.h"

#include "input/reals.h"

#include <ctype.h>
#include <math.h>

const char *const gf_element_names[GF_ELEMENTS] = {"",       "int8",    "int16",  "int32",
                                                   "int64",  "uint8",   "uint16", "uint32",
                                                   "uint64", "float32", "float64"};
const char *const gf_c_types[GF_ELEMENTS] = {"",         "int8_t",  "int16_t",  "int32_t",
                                             "int64_t",  "uint8_t", "uint16_t", "uint32_t",
                                             "uint64_t", "float",   "double"};

typedef union {
    uint32_t bits;
    float real;
} float_bits;

typedef union {
    uint64_t bits;
    double real;
} double_bits;

double gf_as_real(gf_element element, gf_bits bits) {
    if (element == GF_FLOAT32)
        return (float_bits){.bits = (uint32_t)bits}.real;
    if (element == GF_FLOAT64)
        return (double_bits){.bits = bits}.real;
    return element == GF_UINT64 ? (double)bits : (double)gf_as_integer(element, bits);
}

gf_bits gf_bits_of_real(gf_element element, double value) {
    return element == GF_FLOAT32 ? (float_bits){.real = (float)value}.bits
                                 : (double_bits){.real = value}.bits;
}

gf_bits gf_bits_of_integer(gf_element element, int64_t value) {
    if (gf_is_float(element))
        return gf_bits_of_real(element, (double)value);
    if (!gf_is_signed_integer(element))
        return gf_shorter((uint64_t)gf_max(0, value), gf_all_bits(element));
    int64_t most = (int64_t)(gf_top_bit(element) - 1);
    return (gf_bits)gf_clamp(value, -most - 1, most) & gf_all_bits(element);
}

/* printf would take most of the time of writing a grid. */
static void text_integer(gf_text *text, bool is_negative, uint64_t magnitude) {
    char digits[24];
    char *first = digits + sizeof digits;
    do
        *--first = (char)('0' + magnitude % 10);
    while (magnitude /= 10);
    if (is_negative)
        *--first = '-';
    gf_text_add(text, first, (size_t)(digits + sizeof digits - first));
}

void gf_text_element(gf_text *text, gf_element element, gf_bits bits) {
    const double short_whole = 1e6;
    bool is_negative =
        (gf_is_float(element) || gf_is_signed_integer(element)) && bits & gf_top_bit(element);
    if (!gf_is_float(element)) {
        text_integer(text, is_negative, is_negative ? -bits & gf_all_bits(element) : bits);
        return;
    }
    double real = gf_as_real(element, bits);
    if (fabs(real) < short_whole && real == (double)(int64_t)real)
        text_integer(text, is_negative, (uint64_t)fabs(real));
    else if (element == GF_FLOAT32)
        gf_text_float(text, (float)real);
    else
        gf_text_real(text, real);
}

static bool parse_integer(gf_bits *bits, gf_element element, const char *token, size_t size) {
    bool is_negative = size > 0 && *token == '-';
    size_t first = is_negative || (size > 0 && *token == '+');
    uint64_t magnitude = 0;
    for (size_t i = first; i < size; i++)
        if (!isdigit((unsigned char)token[i]) ||
            __builtin_mul_overflow(magnitude, 10, &magnitude) ||
            __builtin_add_overflow(magnitude, token[i] - '0', &magnitude))
            return false;
    uint64_t most = gf_is_signed_integer(element) ? gf_top_bit(element) - !is_negative
                    : is_negative                 ? 0
                                                  : gf_all_bits(element);
    *bits = (is_negative ? -magnitude : magnitude) & gf_all_bits(element);
    return size > first && magnitude <= most;
}

bool gf_parse_element(gf_bits *bits, gf_element element, const char *token, size_t size) {
    char copy[400]; /* the largest double with no exponent, and many decimals */
    char *end = NULL;
    if (!gf_is_float(element))
        return parse_integer(bits, element, token, size);
    if (size == 0 || size >= sizeof copy)
        return false;
    memcpy(copy, token, size);
    copy[size] = '\0';
    double real = element == GF_FLOAT32 ? strtof(copy, &end) : strtod(copy, &end);
    *bits = gf_bits_of_real(element, isnan(real) ? NAN : real);
    bool has_overflowed = isinf(real) && isdigit((unsigned char)copy[size - 1]);
    return end == copy + size && !has_overflowed;
}

size_t gf_widest_element(gf_element element) {
    return gf_is_float(element) ? 24 : 2 + 5 * gf_size_of(element) / 2;
}
