#include "executors/build/parallel.h"

#include "executors/build/flags.h"
#include "executors/build/msan.h"
#include "executors/build/objects.h"
#include "support/hashset.h"
#include "system/process.h"

#include <stdatomic.h>
#include <sys/mman.h>

typedef struct {
    gf_unit *units;
    size_t count;
    gf_hashset listed;
    bool compiles;
    struct {
        _Atomic size_t next, done;
    } * shared;
} queue;

static void queue_free(queue *q) {
    free(q->units);
    gf_hashset_free(&q->listed);
}

static void add_units(queue *q, const gf_code *code, gf_attempt attempt) {
    for (size_t i = 0; i < code->units.count; i++) {
        gf_unit unit = {code, attempt, code->units.items[i]};
        if (!gf_is_object(unit.file) && gf_has_compiler(unit.attempt, unit.file) &&
            gf_hashset_add(&q->listed, gf_unit_hash(&unit)))
            *GF_APPEND(q->units, q->count) = unit;
    }
}

static int work(void *argument) {
    queue *q = argument;
    for (size_t i = q->shared->next++; i < q->count; i = q->shared->next++) {
        GF_AUTO(gf_list) files = {0};
        if (q->compiles)
            gf_compile_object(&(gf_object){0}, &q->units[i], GF_UNHEEDED);
        else
            gf_preprocess(&(gf_source_facts){0}, &files, &q->units[i], GF_UNHEEDED);
        q->shared->done++;
    }
    return GF_EXIT_CLEAN;
}

static void run(queue *q, gf_build_progress *progress) {
    size_t count = gf_shorter(q->count, (size_t)gf_core_count());
    if (q->count < 2)
        return;
    for (size_t i = 0; i < q->count; i++) { /* or each worker would ask */
        GF_AUTO(gf_text) identity = {0};
        gf_identify_compiler(&identity, &q->units[i], GF_UNHEEDED);
    }
    gf_process *workers = gf_zalloc(count * sizeof *workers);
    q->shared = gf_shared_memory(0, sizeof *q->shared);
    for (size_t i = 0; i < count; i++)
        gf_spawn(&workers[i], &(gf_launch){.function = work, .argument = q}, GF_UNHEEDED);
    for (size_t i = 0; i < count; i++)
        while (!gf_process_wait(&workers[i], 0.2))
            if (progress)
                progress(q->shared->done, q->count);
    munmap(q->shared, sizeof *q->shared);
    free(workers);
}

void gf_preprocess_ahead(gf_code *const *codes, size_t count) {
    GF_AUTO(queue) q = {0};
    for (size_t i = 0; i < count; i++)
        add_units(&q, codes[i], gf_first_attempt(false));
    run(&q, NULL);
}

/* Those with sanitizers take longest, so they start first. */
void gf_compile_ahead(gf_code *const *codes, size_t count, gf_build_progress *progress) {
    GF_AUTO(queue) q = {.compiles = true};
    for (int sanitized = 1; sanitized >= 0; sanitized--)
        for (size_t i = 0; i < count; i++)
            add_units(&q, codes[i], gf_first_attempt(sanitized));
    for (size_t i = 0; i < count; i++)
        if (gf_may_suit_msan(codes[i]))
            add_units(&q, codes[i], gf_attempt_for_msan());
    run(&q, progress);
}
