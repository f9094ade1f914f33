/* One field's chain, for every back end. */
#include "puyo/columns.h"

enum { SEGMENTS = 1 };

#include "step.h"

static gf_tsu_chain resolve(gf_tsu_field *given) {
    gf_tsu_chain chain = {0};
    field f = load_planes(given->planes);
    lanes rows = garbage_rows(given);
    for (groups g; any(find_hearts(&g, &f));) {
        lanes gone = vanishing(&g, 0);
        add_step(&chain, &f, gone, 0);
        clear_and_fall(&f, gone, rows);
    }
    store_planes(given->planes, &f);
    return chain;
}
