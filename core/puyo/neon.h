/* The 128-bit operations with NEON. */
#include "vectors.h"

#include <arm_neon.h>

GF_INLINE lanes average(lanes a, lanes b) {
    return (lanes)vhaddq_u16((uint16x8_t)a, (uint16x8_t)b);
}

GF_INLINE bool any(lanes a) {
    return vmaxvq_u32((uint32x4_t)a) != 0;
}

GF_INLINE unsigned nonzero_columns(lanes a) {
    return vaddvq_u16((uint16x8_t)((lanes)(a != 0) & (lanes){1, 2, 4, 8, 16, 32}));
}

GF_INLINE bytes lookup(bytes table, bytes index) {
    return (bytes)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)index);
}
