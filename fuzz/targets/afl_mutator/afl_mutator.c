/* The grid mutator as a library that afl-fuzz loads (AFL_CUSTOM_MUTATOR_LIBRARY). A simulation's
 * code need not be fit for a library, so the program beside this one makes the mutants, in batches.
 */
#include "executors/server.h"
#include "loop/engine_link.h"
#include "loop/environment.h"
#include "system/process.h"
#include "targets/mutator/messages.h"

#include <dlfcn.h>

#define EXPORTED __attribute__((visibility("default")))

EXPORTED void *afl_custom_init(void *afl, unsigned seed);
EXPORTED unsigned afl_custom_fuzz_count(void *state, const uint8_t *data, size_t size);
EXPORTED size_t afl_custom_fuzz(void *state, uint8_t *data, size_t size, uint8_t **out,
                                uint8_t *other, size_t other_size, size_t most);
EXPORTED void afl_custom_deinit(void *state);

typedef struct {
    gf_server server;
    gf_engine_link *link;
    gf_rng rng;
    gf_text parent, request, batch, suggestion;
    size_t used; /* of the batch */
} mutator;

static _Noreturn void give_up(const char *message) {
    fprintf(stderr, "gridfuzz: the mutator: %s\n", message);
    exit(GF_EXIT_TROUBLE);
}

static void start(mutator *m) {
    static const char *const variables[] = {GF_ENV_CONFIG, GF_ENV_SIM, GF_ENV_LIMITS};
    GF_AUTO(gf_list) command = {0};
    GF_AUTO(gf_list) environment = {0};
    Dl_info library;
    gf_path real;
    gf_error error;
    if (!dladdr(variables, &library) || !realpath(library.dli_fname, real.s))
        give_up("cannot tell where its library lies");
    gf_list_add(&command, gf_join(gf_parent(real.s).s, "mutator").s);
    for (size_t i = 0; i < GF_COUNT(variables); i++)
        if (getenv(variables[i]))
            gf_list_addf(&environment, "%s=%s", variables[i], getenv(variables[i]));
    gf_launch launch = {
        .command = &command, .environment = &environment, .descriptors[2] = gf_memory_file()};
    if (gf_server_start(&m->server, launch, &error) != GF_REPLIED)
        give_up(error.message);
    m->link = gf_find_engine_link();
}

void *afl_custom_init(void *afl, unsigned seed) {
    (void)afl;
    mutator *m = gf_zalloc(sizeof *m);
    m->rng.state = seed;
    start(m);
    return m;
}

/* The inputs to make of one entry of the queue. A worker goes on from each for milliseconds, unless
 * it compares, so AFL++'s own thousands would leave the later entries waiting for minutes. */
unsigned afl_custom_fuzz_count(void *state, const uint8_t *data, size_t size) {
    enum { FEW = 8, MANY = 256 };
    const mutator *m = state;
    (void)data, (void)size;
    return m->link && !m->link->compares ? FEW : MANY;
}

static void fetch_batch(mutator *m, const uint8_t *other, size_t other_size) {
    gf_mutation_request request = {gf_random(&m->rng), m->parent.size, other ? other_size : 0};
    uint64_t size = 0;
    gf_text_truncate(&m->request, 0);
    gf_text_truncate(&m->batch, 0);
    gf_text_add(&m->request, &request, sizeof request);
    gf_text_add(&m->request, m->parent.data, m->parent.size);
    gf_text_add(&m->request, other, request.other_size);
    if (gf_server_ask(&m->server, m->request.data, m->request.size, &size, sizeof size,
                      GF_FOREVER) != GF_REPLIED ||
        !gf_read_exactly(m->server.replies, gf_text_extend(&m->batch, size), size))
        give_up("it has died; is the simulation's generator at fault?");
    m->used = 0;
}

size_t afl_custom_fuzz(void *state, uint8_t *data, size_t size, uint8_t **out, uint8_t *other,
                       size_t other_size, size_t most) {
    mutator *m = state;
    if (gf_take_suggestion(&m->suggestion, m->link)) {
        *out = (uint8_t *)m->suggestion.data;
        return gf_shorter(m->suggestion.size, most);
    }
    gf_text parent = {(char *)data, size, 0};
    if (m->used == m->batch.size || !gf_text_equal(&parent, &m->parent)) {
        gf_text_copy(&m->parent, &parent);
        fetch_batch(m, other, other_size);
    }
    uint64_t mutant_size = 0;
    memcpy(&mutant_size, m->batch.data + m->used, sizeof mutant_size);
    *out = (uint8_t *)m->batch.data + m->used + sizeof mutant_size;
    m->used += sizeof mutant_size + mutant_size;
    return gf_shorter(mutant_size, most);
}

void afl_custom_deinit(void *state) {
    mutator *m = state;
    gf_server_stop(&m->server);
    gf_text_free(&m->parent);
    gf_text_free(&m->request);
    gf_text_free(&m->batch);
    gf_text_free(&m->suggestion);
    free(m);
}
