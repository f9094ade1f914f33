/* Batches on any CPU. Without a shuffle of bytes, packing boards side by side costs more than it
 * saves. So each has its own vectors, and all play one step before any plays the next: none waits
 * for its last step, and no branch asks whether a chain has ended. */
#include "puyo/portable.h"

#include "puyo/columns.h"

#include "puyo/falling.h"

enum { LONGEST_RUN = 128 };

static void count_run(uint8_t *steps, const gf_puyo_board *boards, size_t count) {
    field fields[LONGEST_RUN];
    uint8_t places[LONGEST_RUN] = {0};
    groups g;
    size_t live = 0;
    for (size_t i = 0; i < count; i++) {
        field f = load_planes(boards[i].planes);
        places[live] = (uint8_t)i;
        live += any(find_hearts(&g, &f));
    }
    memset(steps, 0, count);
    for (size_t i = 0; i < live; i++) {
        fields[i] = load_planes(boards[places[i]].planes);
        find_hearts(&g, &fields[i]);
        vanish(&fields[i], &g);
    }
    for (uint8_t step = 1; live > 0; step++) {
        size_t kept = 0;
        for (size_t i = 0; i < live; i++) {
            field f = fields[i];
            fall(&f);
            bool goes_on = any(find_hearts(&g, &f));
            vanish(&f, &g);
            steps[places[i]] = step;
            fields[kept] = f;
            places[kept] = places[i];
            kept += goes_on;
        }
        live = kept;
    }
}

void gf_puyo_batch_portable(uint8_t *steps, const gf_puyo_board *boards, size_t count) {
    for (size_t first = 0; first < count; first += LONGEST_RUN)
        count_run(steps + first, boards + first,
                  count - first < LONGEST_RUN ? count - first : LONGEST_RUN);
}
