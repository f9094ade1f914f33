/* A libFuzzer target for a kernel. The input is five bytes of shape, and cells that repeat until
 * the grid is full. */
#include "kernel_pair.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { SHAPE = 5 };
    if (size <= SHAPE)
        return 0;
    shape s = shape_of(data);
    size_t bytes = cells_in(s) * sizeof(IN);
    IN *src = malloc(bytes);
    for (size_t at = 0, given = size - SHAPE; at < bytes; at += given)
        memcpy((char *)src + at, data + SHAPE, given < bytes - at ? given : bytes - at);
    for (size_t i = 0; LARGEST_FLOAT && i < cells_in(s); i++)
        src[i] = fabs((double)src[i]) <= LARGEST_FLOAT ? src[i] : 0;
    compare_kernels(src, s);
    free(src);
    return 0;
}
