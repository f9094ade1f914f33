/* Batches on any CPU: eight boards at a time. */
#include "puyo/portable.h"

typedef struct {
    bool kept[8];
} packing;

GF_INLINE packing plan_packing(lanes found) {
    packing plan;
    for (int lane = 0; lane < 8; lane++)
        plan.kept[lane] = found[lane] != 0;
    return plan;
}

GF_INLINE void store_packed(uint16_t *to, lanes v, packing plan) {
    GF_UNROLL
    for (int lane = 0; lane < 8; lane++) {
        *to = v[lane];
        to += plan.kept[lane];
    }
}

#include "narrow.h"

void gf_puyo_batch_portable(uint8_t *steps, const gf_puyo_board *boards, size_t count) {
    count_batch(steps, boards, count);
}
