/* The grid mutator on engines' bytes. */
#ifndef GRIDFUZZ_MUTATE_BYTES_H
#define GRIDFUZZ_MUTATE_BYTES_H

#include "input/domain.h"

/* Returns a mutated case's text, which lasts until the next call. Its moves are legal if the
 * domain can tell. `other` may be NULL. */
const gf_text *gf_mutate_bytes(const gf_domain *domain, uint64_t seed, const uint8_t *data,
                               size_t size, const uint8_t *other, size_t other_size);

#endif
