/* Halves each cell, and gives their sum. It goes wrong as the variable MISBEHAVIOUR says. */
#include "kernel.h"

#include "misbehave.h"

int64_t halve(uint8_t *dst, uint8_t *src, int stride, int rows, int columns) {
    int64_t sum = 0;
    int width = columns - (misbehaves_by("tail") && columns == 17);
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < width; x++) {
            sum += src[y * stride + x];
            dst[y * stride + x] = src[y * stride + x] / 2;
        }
    }
    if (misbehaves_by("sign") && rows >= 2 && columns >= 3 && src[stride + 2] == 128)
        dst[stride + 2] = 192;
    if (misbehaves_by("padding") && stride > columns)
        dst[columns] = 0;
    if (misbehaves_by("read of padding") && stride > columns)
        sum += src[columns];
    if (misbehaves_by("write past the end"))
        dst[rows * stride] = 0;
    if (misbehaves_by("read past the end"))
        (void)((volatile uint8_t *)src)[rows * stride];
    if (misbehaves_by("write before the start"))
        dst[-1] = 0;
    if (misbehaves_by("read before the start"))
        (void)((volatile uint8_t *)src)[-2];
    if (misbehaves_by("aligned") && (uintptr_t)src % 2 != 0)
        sum++;
    if (misbehaves_by("input"))
        src[0] /= 2;
    sum += subjects_answer(sum > 0, rows) - (sum > 0);
    return misbehaves_by("sum") ? (uint16_t)sum : sum;
}
