#include "input/mutate_bytes.h"

#include "input/codec.h"
#include "input/generate.h"

const gf_text *gf_mutate_bytes(const gf_domain *domain, uint64_t seed, const uint8_t *data,
                               size_t size, const uint8_t *other, size_t other_size) {
    static gf_case parents[2];
    static gf_text text;
    gf_rng rng = gf_rng_of(seed, size);
    gf_decode(&parents[0], domain, (const char *)data, size);
    if (other) {
        gf_decode(&parents[1], domain, (const char *)other, other_size);
        gf_cross(&parents[0], &parents[1], &rng, domain);
    } else {
        gf_mutate(&parents[0], &rng, domain);
    }
    if (domain->layout.moves && !gf_make_legal(&parents[0], domain, &rng))
        gf_fit(&parents[0], domain);
    gf_encode(&text, domain, &parents[0]);
    return &text;
}
