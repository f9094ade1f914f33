/* Two cells at a time. It adds in another order, so it agrees only within a tolerance. */
#include "heat.h"

typedef double pair __attribute__((vector_size(16), aligned(8), may_alias));

static pair load(const double *at) {
    return *(const pair *)at;
}

void relax(double *next, const double *now, int rows, int columns) {
    for (int row = 1; row < rows - 1; row++) {
        int at = row * columns + 1;
        int end = at + columns - 2;
        for (; at + 2 <= end; at += 2)
            *(pair *)&next[at] = 0.25 * ((load(&now[at - 1]) + load(&now[at + 1])) +
                                         (load(&now[at - columns]) + load(&now[at + columns])));
        if (at < end)
            next[at] =
                0.25 * ((now[at - 1] + now[at + 1]) + (now[at - columns] + now[at + columns]));
    }
}
