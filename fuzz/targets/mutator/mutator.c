/* Makes mutants for the library that afl-fuzz loads. The environment says of what. */
#include "input/generate.h"
#include "input/mutate_bytes.h"
#include "loop/environment.h"
#include "runtime/protocol.h"
#include "store/config.h"
#include "targets/mutator/messages.h"

enum { BATCH = 32, BATCH_BYTES = 1 << 15, CROSSOVER_ODDS = 8 };

static bool read_config(gf_config *config, gf_error *error) {
    const char *text = getenv(GF_ENV_CONFIG);
    const char *sim = getenv(GF_ENV_SIM);
    const char *limits = getenv(GF_ENV_LIMITS);
    if (text)
        return gf_built_config_parse(config, text, error);
    gf_text_puts(&config->limits, limits ? limits : "");
    return gf_config_choose(config, sim ? sim : "", error);
}

static void make_batch(gf_text *reply, const gf_domain *domain, gf_mutation_request request,
                       const uint8_t *parents) {
    gf_rng rng = {request.seed};
    gf_text_truncate(reply, 0);
    gf_text_extend(reply, sizeof(uint64_t));
    for (int i = 0; i < BATCH && reply->size < BATCH_BYTES; i++) {
        bool crosses = request.other_size > 0 && gf_one_in(&rng, CROSSOVER_ODDS);
        const gf_text *mutant =
            gf_mutate_bytes(domain, gf_random(&rng), parents, request.size,
                            crosses ? parents + request.size : NULL, request.other_size);
        gf_text_add(reply, &(uint64_t){mutant->size}, sizeof(uint64_t));
        gf_text_add(reply, mutant->data, mutant->size);
    }
    memcpy(reply->data, &(uint64_t){reply->size - sizeof(uint64_t)}, sizeof(uint64_t));
}

int main(void) {
    static gf_domain domain;
    GF_AUTO(gf_config) config = {0};
    GF_AUTO(gf_text) parents = {0};
    GF_AUTO(gf_text) reply = {0};
    gf_error error;
    if (!read_config(&config, &error) || !gf_config_domain(&domain, &config, &error)) {
        fprintf(stderr, "it needs " GF_ENV_SIM ": %s\n", error.message);
        return GF_EXIT_TROUBLE;
    }
    gf_narrow_for_engines(&domain);
    gf_text_add(&reply, &(int32_t){0}, sizeof(int32_t));
    for (gf_mutation_request request;
         gf_write_all(GF_REPLY_DESCRIPTOR, reply.data, reply.size) &&
         gf_read_exactly(GF_REQUEST_DESCRIPTOR, &request, sizeof request);) {
        size_t size = request.size + request.other_size;
        gf_text_truncate(&parents, 0);
        if (!gf_read_exactly(GF_REQUEST_DESCRIPTOR, gf_text_extend(&parents, size), size))
            break;
        make_batch(&reply, &domain, request, (const uint8_t *)parents.data);
    }
    return GF_EXIT_CLEAN;
}
