/* Bomberman with NEON, 16 cells at a time. Each byte stands for one bit of the eight that it is in.
 */
#include "backend.h"

#include <arm_neon.h>

typedef uint64_t words __attribute__((vector_size(16)));
typedef uint8x16_t faults;

GF_INLINE uint8x16_t own_bit(void) {
    return vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
}

GF_INLINE uint8x16_t symbols_of(uint8x16_t is_bomb) {
    return vbslq_u8(is_bomb, vdupq_n_u8('O'), vdupq_n_u8('.'));
}

/* Adding neighbours three times over gathers eight bytes' bits in one. */
GF_INLINE uint64_t pack_word(const char *text, faults *seen) {
    uint8x16_t bits[4];
    GF_UNROLL
    for (size_t i = 0; i < 4; i++) {
        uint8x16_t cells = vld1q_u8((const uint8_t *)text + 16 * i);
        uint8x16_t is_bomb = vceqq_u8(cells, vdupq_n_u8('O'));
        *seen |= cells ^ symbols_of(is_bomb);
        bits[i] = is_bomb & own_bit();
    }
    uint8x16_t fours = vpaddq_u8(vpaddq_u8(bits[0], bits[1]), vpaddq_u8(bits[2], bits[3]));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)), 0);
}

GF_INLINE void print_word(char *text, uint64_t bits) {
    GF_UNROLL
    for (size_t i = 0; i < 4; i++, bits >>= 16) {
        uint8x16_t spread = vcombine_u8(vdup_n_u8((uint8_t)bits), vdup_n_u8((uint8_t)(bits >> 8)));
        vst1q_u8((uint8_t *)text + 16 * i, symbols_of(vtstq_u8(spread, own_bit())));
    }
}

#include "rows.h"

const gf_bomberman_kernels gf_bomberman_neon = {pack, blast, print, print};
