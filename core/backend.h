/* What a back end supplies: a table of kernels for each simulation. */
#ifndef GRIDFUZZ_BACKEND_H
#define GRIDFUZZ_BACKEND_H

#include <gridfuzz/bomberman.h>
#include <gridfuzz/puyo.h>
#include <gridfuzz/tsu.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "The core reads text a word at a time, and needs a little-endian CPU."
#endif

/* For the pieces of a kernel, whose vectors must stay in registers. Under a sanitizer they do not,
 * and a build may choose to compile quickly. */
#ifdef GF_SMALL_CODE
#define GF_INLINE static inline
#define GF_UNROLL
#else
#define GF_INLINE static inline __attribute__((always_inline))
#define GF_UNROLL _Pragma("GCC unroll 16")
#endif

enum { PLANES = 3, COLUMNS = 6, ROWS = 12 }; /* of a Puyo board */
enum { TSU_HEIGHT = ROWS + 1, MOST_SEGMENTS = 4 };

typedef void gf_puyo_batch_kernel(uint8_t *steps, const gf_puyo_board *boards, size_t count);

typedef struct {
    bool (*parse)(gf_puyo_board *board, const char *text);
    void (*print)(char *text, const gf_puyo_board *board);
    bool (*step)(gf_puyo_board *board);
    int (*chain)(gf_puyo_board *board);
    gf_puyo_batch_kernel *batch;
} gf_puyo_kernels;

typedef void gf_bomberman_printer(char *text, const uint64_t *packed, size_t rows, size_t columns);

typedef struct {
    bool (*pack)(uint64_t *packed, const char *text, size_t rows, size_t columns);
    void (*blast)(uint64_t *out, const uint64_t *packed, size_t rows, size_t columns);
    gf_bomberman_printer *print;
    gf_bomberman_printer *stream; /* the same, past the caches where the CPU can */
} gf_bomberman_kernels;

/* Results whose fields are still to be resolved. They share one rule for garbage. */
typedef struct {
    _Alignas(64) gf_tsu_result spare; /* for the kernel to fill up its last vector with */
    gf_tsu_result *items[GF_TSU_MOST_TRIALS + MOST_SEGMENTS];
} gf_tsu_due;

/* Resolves the first `count`, and adds to their chains. It uses up the list. */
typedef void gf_tsu_many_kernel(gf_tsu_due *due, size_t count);

typedef struct {
    uint32_t (*placements)(const gf_tsu_field *field);
    gf_tsu_chain (*resolve)(gf_tsu_field *field);
    int (*expand)(gf_tsu_result *children, const gf_tsu_field *field, gf_tsu_cell axis,
                  gf_tsu_cell child);
    int (*probe)(gf_tsu_result *trials, const gf_tsu_field *field, int most);
} gf_tsu_kernels;

struct gf_core {
    const char *name;
    bool (*runs_here)(void); /* NULL if the back end is for another architecture */
    const gf_puyo_kernels *puyo;
    const gf_bomberman_kernels *bomberman;
    const gf_tsu_kernels *tsu;
};

#define GF_DECLARE_BACKEND(name)                                                                   \
    extern const gf_puyo_kernels gf_puyo_##name;                                                   \
    extern const gf_bomberman_kernels gf_bomberman_##name;                                         \
    extern const gf_tsu_kernels gf_tsu_##name;                                                     \
    gf_tsu_many_kernel gf_tsu_many_##name;                                                         \
    gf_puyo_batch_kernel gf_puyo_batch_##name

GF_DECLARE_BACKEND(portable);
GF_DECLARE_BACKEND(avx2);
GF_DECLARE_BACKEND(avx512);
GF_DECLARE_BACKEND(neon);

/* One bit more than the cells need, so that every row ends in a zero. */
static inline size_t gf_row_words(size_t columns) {
    return columns / 64 + 1;
}

#endif
