/* Memory that children share. Only the pages that are written take any. Failure ends the program.
 */
#ifndef GRIDFUZZ_MAPPING_H
#define GRIDFUZZ_MAPPING_H

#include <stddef.h>

void *gf_map_zeros(size_t size) __attribute__((returns_nonnull));

/* All of an open file. */
void *gf_map_file(int descriptor) __attribute__((returns_nonnull));

#endif
