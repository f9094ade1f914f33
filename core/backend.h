/* What a back end supplies: a table of kernels for each simulation. */
#ifndef GRIDFUZZ_BACKEND_H
#define GRIDFUZZ_BACKEND_H

#include <gridfuzz/bomberman.h>
#include <gridfuzz/puyo.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "The core reads text a word at a time, and needs a little-endian CPU."
#endif

/* For the pieces of a kernel, whose vectors must stay in registers. */
#define GF_INLINE static inline __attribute__((always_inline))
#define GF_UNROLL _Pragma("GCC unroll 16")

typedef struct {
    bool (*parse)(gf_puyo_board *board, const char *text);
    void (*print)(char *text, const gf_puyo_board *board);
    bool (*step)(gf_puyo_board *board);
    int (*chain)(gf_puyo_board *board);
} gf_puyo_kernels;

typedef struct {
    bool (*pack)(uint64_t *packed, const char *text, size_t rows, size_t columns);
    void (*blast)(uint64_t *out, const uint64_t *packed, size_t rows, size_t columns);
    void (*print)(char *text, const uint64_t *packed, size_t rows, size_t columns);
} gf_bomberman_kernels;

struct gf_core {
    const char *name;
    bool (*runs_here)(void); /* NULL if the back end is for another architecture */
    const gf_puyo_kernels *puyo;
    const gf_bomberman_kernels *bomberman;
};

extern const gf_puyo_kernels gf_puyo_portable, gf_puyo_avx2, gf_puyo_avx512;
extern const gf_bomberman_kernels gf_bomberman_portable, gf_bomberman_avx2, gf_bomberman_avx512;

/* One bit more than the cells need, so that every row ends in a zero. */
static inline size_t gf_row_words(size_t columns) {
    return columns / 64 + 1;
}

#endif
