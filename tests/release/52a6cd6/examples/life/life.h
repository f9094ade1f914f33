/* Conway's Game of Life on a bounded grid, twice. Each plays one generation. */
#ifndef LIFE_H
#define LIFE_H

#include <stdint.h>

/* A byte per cell, row by row. */
void life_naive(uint8_t *next, const uint8_t *now, int rows, int columns);

/* A word per row, so at most 64 columns. Cell c is bit c. */
void life_bits(uint64_t *grid, int rows, int columns);

#endif
