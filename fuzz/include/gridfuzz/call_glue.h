/* The part of a call's glue that is always the same. The rest defines GF_HAS_CLOCK before this, and
 * gf_call after it. It is no interface for code of your own. */
#ifndef GRIDFUZZ_CALL_GLUE_H
#define GRIDFUZZ_CALL_GLUE_H

#include <gridfuzz/call.h>

#ifdef __cplusplus
#include <type_traits>
#endif

static const gf_input *gf_current_case;
static gf_call_result gf_last_result;

static gf_call_function gf_call;

static inline void gf_keep_whole(int64_t value) {
    gf_last_result.kind = GF_GIVES_INTEGER;
    gf_last_result.whole = value;
}

static inline void gf_keep_unsigned(uint64_t value) {
    gf_last_result.kind = GF_GIVES_UNSIGNED;
    gf_last_result.whole = (int64_t)value;
}

static inline void gf_keep_float(float value) {
    gf_last_result.kind = GF_GIVES_FLOAT;
    gf_last_result.real = value;
}

static inline void gf_keep_double(double value) {
    gf_last_result.kind = GF_GIVES_DOUBLE;
    gf_last_result.real = value;
}

static inline void gf_keep_pointer(const volatile void *value) {
    gf_last_result.kind = GF_GIVES_POINTER;
    gf_last_result.pointer = value;
}

typedef struct {
    char unused;
} gf_nothing;

#define GF_NOT_A_RESULT                                                                            \
    "the value of a call is a pointer, or a real or whole number of up to 64 bits; cast any other"

#ifdef __cplusplus

template <class T> void gf_keep(T *value) {
    gf_keep_pointer(value);
}

template <class T> void gf_keep(const T &value) {
    static_assert((std::is_arithmetic<T>::value || std::is_enum<T>::value) && sizeof value <= 8,
                  GF_NOT_A_RESULT);
    if (std::is_same<T, float>::value)
        gf_keep_float(static_cast<float>(value));
    else if (std::is_floating_point<T>::value)
        gf_keep_double(static_cast<double>(value));
    else if (std::is_unsigned<T>::value)
        gf_keep_unsigned(static_cast<uint64_t>(value));
    else
        gf_keep_whole(static_cast<int64_t>(value));
}

/* The glue writes "(CALL), gf_nothing()". A call that gives nothing gets the built-in comma. */
template <class T> void operator,(const T &value, gf_nothing) {
    gf_keep(value);
}

#else

static inline void gf_keep_nothing(gf_nothing value) {
    (void)value;
}

#define GF_CHOOSE __builtin_choose_expr
#define GF_SAME __builtin_types_compatible_p
#define GF_IS_LIKE(value, example)                                                                 \
    (__builtin_classify_type(value) == __builtin_classify_type(example))
#define GF_KEEP(value)                                                                             \
    _Static_assert(sizeof(value) <= 8 && !GF_IS_LIKE(value, (_Complex float)0), GF_NOT_A_RESULT);  \
    _Generic((value), gf_nothing                                                                   \
             : gf_keep_nothing, double                                                             \
             : gf_keep_double, unsigned long                                                       \
             : gf_keep_unsigned, unsigned long long                                                \
             : gf_keep_unsigned, default                                                           \
             : __builtin_choose_expr(GF_IS_LIKE(value, (void *)0), gf_keep_pointer,                \
                                     __builtin_choose_expr(GF_IS_LIKE(value, 0.0), gf_keep_float,  \
                                                           gf_keep_whole)))(value)

/* C only warns of these, and the call would then test something else than was meant. */
#pragma GCC diagnostic error "-Wincompatible-pointer-types"
#pragma GCC diagnostic error "-Wpointer-sign"
#pragma GCC diagnostic error "-Wint-conversion"
#pragma GCC diagnostic error "-Wimplicit-function-declaration"

#endif

void gridfuzz_start(const gf_input *input) {
    gf_current_case = input;
    gf_last_result.kind = GF_GIVES_NOTHING;
    gf_lay_out_arrays(input);
    if (!GF_HAS_CLOCK)
        gf_make_call(input, gf_call);
}

#if GF_HAS_CLOCK
void gridfuzz_step(const int64_t *move) {
    (void)move;
    gf_make_call(gf_current_case, gf_call);
}
#endif

void gridfuzz_show(gf_view *view) {
    gf_show_call(gf_current_case, view, &gf_last_result);
}

#endif
