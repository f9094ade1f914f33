/* Batches with NEON: eight boards at a time. */
#include "puyo/neon.h"

typedef bytes packing;

/* The two bytes of each live lane, in order. */
GF_INLINE packing plan_packing(lanes found) {
    lanes source = {0};
    for (int lane = 0, kept = 0; lane < 8; lane++) {
        source[kept] = (uint16_t)(0x0100 + 0x0202 * lane);
        kept += found[lane] != 0;
    }
    return (packing)source;
}

GF_INLINE void store_packed(uint16_t *to, lanes v, packing kept) {
    vst1q_u16(to, (uint16x8_t)lookup((bytes)v, kept));
}

#include "narrow.h"

void gf_puyo_batch_neon(uint8_t *steps, const gf_puyo_board *boards, size_t count) {
    count_batch(steps, boards, count);
}
