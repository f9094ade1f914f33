/* The same step, with no test for the edge in its inner loop. */
#include <stddef.h>

void diffuse(float *next, const float *now, ptrdiff_t rows, ptrdiff_t columns);

static float mix(float middle, float up, float down, float left, float right) {
    return 0.5F * middle + 0.125F * ((up + down) + (left + right));
}

void diffuse(float *next, const float *now, ptrdiff_t rows, ptrdiff_t columns) {
    ptrdiff_t last = columns - 1;
    for (ptrdiff_t y = 0; y < rows; y++, now += columns, next += columns) {
        const float *up = y > 0 ? now - columns : now;
        const float *down = y + 1 < rows ? now + columns : now;
        next[0] = mix(now[0], up[0], down[0], now[0], now[last > 0]);
        for (ptrdiff_t x = 1; x < last; x++)
            next[x] = mix(now[x], up[x], down[x], now[x - 1], now[x + 1]);
        next[last] = mix(now[last], up[last], down[last], now[last - (last > 0)], now[last]);
    }
}
