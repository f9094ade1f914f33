/* Puyo on any CPU. */
#include "portable.h"

#include "chain.h"
#include "text.h"

/* Returns the sum of the counts. */
static size_t one_by_one(uint8_t *steps, const gf_puyo_board *boards, size_t count) {
    size_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        field f = load_planes(boards[i].planes);
        uint8_t taken = 0;
        while (play_step(&f))
            taken++;
        sum += steps[i] = taken;
    }
    return sum;
}

/* Without a shuffle of bytes, packing boards side by side pays only for many long chains. The first
 * few of each run stand for the rest. */
enum { RUN = 2048, SAMPLE = 8, FEWEST_PACKED = 64, LONG_CHAIN = 7 };

static void batch(uint8_t *steps, const gf_puyo_board *boards, size_t count) {
    size_t first = 0;
    while (count - first >= SAMPLE + FEWEST_PACKED) {
        size_t end = count - first < RUN ? count : first + RUN;
        bool are_long = one_by_one(steps + first, boards + first, SAMPLE) / SAMPLE >= LONG_CHAIN;
        first += SAMPLE;
        if (are_long)
            gf_puyo_batch_portable(steps + first, boards + first, end - first);
        else
            one_by_one(steps + first, boards + first, end - first);
        first = end;
    }
    one_by_one(steps + first, boards + first, count - first);
}

const gf_puyo_kernels gf_puyo_portable = {parse, print, step, chain, batch};
