/* The grid mutator as a library that afl-fuzz loads (AFL_CUSTOM_MUTATOR_LIBRARY). */
#include "targets/target.h"

#include "campaign/worker_shared.h"
#include "input/generate.h"
#include "store/setup.h"

#define EXPORTED __attribute__((visibility("default")))

EXPORTED void *afl_custom_init(void *afl, unsigned seed);
EXPORTED size_t afl_custom_fuzz(void *state, uint8_t *data, size_t size, uint8_t **out,
                                uint8_t *other, size_t other_size, size_t most);
EXPORTED void afl_custom_deinit(void *state);

typedef struct {
    gf_setup setup;
    gf_domain domain;
    gf_rng rng;
} mutator;

static bool read_setup(gf_setup *setup, gf_error *error) {
    const char *text = getenv(GF_ENV_SETUP);
    const char *sim = getenv(GF_ENV_SIM);
    const char *limits = getenv(GF_ENV_LIMITS);
    if (text)
        return gf_built_setup_parse(setup, text, error);
    gf_text_puts(&setup->limits, limits ? limits : "");
    return gf_setup_choose(setup, sim ? sim : "", error);
}

void *afl_custom_init(void *afl, unsigned seed) {
    (void)afl;
    mutator *m = gf_zalloc(sizeof *m);
    gf_error error;
    if (!read_setup(&m->setup, &error) || !gf_setup_domain(&m->domain, &m->setup, &error)) {
        fprintf(stderr, "gridfuzz: the mutator needs " GF_ENV_SIM ": %s\n", error.message);
        exit(GF_EXIT_TROUBLE);
    }
    gf_narrow_for_engines(&m->domain);
    m->rng.state = seed;
    return m;
}

size_t afl_custom_fuzz(void *state, uint8_t *data, size_t size, uint8_t **out, uint8_t *other,
                       size_t other_size, size_t most) {
    mutator *m = state;
    if (!gf_one_in(&m->rng, 8))
        other = NULL;
    const gf_text *text =
        gf_mutate_bytes(&m->domain, gf_random(&m->rng), data, size, other, other_size);
    *out = (uint8_t *)text->data;
    return text->size < most ? text->size : most;
}

void afl_custom_deinit(void *state) {
    gf_setup_free(&((mutator *)state)->setup);
    free(state);
}
