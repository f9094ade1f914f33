/* The mutator's requests; see runtime/protocol.h. A reply is its size, and then one or
 * more mutants, each after its own size. All sizes have 64 bits. */
#ifndef GRIDFUZZ_MUTATOR_MESSAGES_H
#define GRIDFUZZ_MUTATOR_MESSAGES_H

#include <stdint.h>

/* The parent follows, and then another case to cross it with. */
typedef struct {
    uint64_t seed, size, other_size;
} gf_mutation_request;

#endif
