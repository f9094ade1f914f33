#ifndef GRIDFUZZ_TESTS_KERNEL_H
#define GRIDFUZZ_TESTS_KERNEL_H

#include <stdint.h>

int64_t halve(uint8_t *dst, uint8_t *src, int stride, int rows, int columns);

#endif
