/* Batches on any CPU. Without a shuffle of bytes, packing boards side by side costs more than it
 * saves, so they go one by one, with no call and nothing written back. */
#include "puyo/portable.h"

#include "puyo/columns.h"

#include "puyo/falling.h"

void gf_puyo_batch_portable(uint8_t *steps, const gf_puyo_board *boards, size_t count) {
    for (size_t i = 0; i < count; i++) {
        field f = load_planes(boards[i].planes);
        uint8_t taken = 0;
        for (groups g; any(find_hearts(&g, &f)); taken++) {
            vanish(&f, &g);
            fall(&f);
        }
        steps[i] = taken;
    }
}
