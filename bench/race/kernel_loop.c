/* A loop of uniform random arrays, in checkasm's manner. Usage: loop SEED CPU_SECONDS. It prints
 * how many cases passed. */
#include "kernel_pair.h"

#include <stdio.h>
#include <time.h>

static uint64_t next_random(uint64_t *state) {
    uint64_t mixed = *state += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93;
    return mixed ^ mixed >> 32;
}

static void fill(IN *cells, size_t count, uint64_t *state) {
    for (size_t i = 0; LARGEST_FLOAT && i < count; i++)
        cells[i] = (IN)(((double)next_random(state) / 0x1p63 - 1) * LARGEST_FLOAT);
    size_t bytes = LARGEST_FLOAT ? 0 : count * sizeof *cells;
    size_t at = 0;
    for (; at + sizeof(uint64_t) <= bytes; at += sizeof(uint64_t))
        memcpy((char *)cells + at, &(uint64_t){next_random(state)}, sizeof(uint64_t));
    for (; at < bytes; at++)
        ((char *)cells)[at] = (char)next_random(state);
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    uint64_t state = strtoull(argv[1], NULL, 10);
    clock_t end = strtol(argv[2], NULL, 10) * CLOCKS_PER_SEC;
    long cases = 0;
    for (; cases % 16 != 0 || clock() < end; cases++) {
        shape s = shape_of((const uint8_t *)&(uint64_t){next_random(&state)});
        IN *src = malloc(cells_in(s) * sizeof *src);
        fill(src, cells_in(s), &state);
        compare_kernels(src, s);
        free(src);
    }
    return printf("%ld\n", cases) < 0;
}
