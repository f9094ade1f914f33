/* What a supervisor and its workers' fuzz targets tell each other. Both come from one build, so
 * plain structs will do. */
#ifndef GRIDFUZZ_WORKER_SHARED_H
#define GRIDFUZZ_WORKER_SHARED_H

#include "compare/answer_spread.h"
#include "compare/feedback.h"
#include "input/extent.h"

#include <stdatomic.h>

enum { GF_SHARED_FAILURES = 8, GF_SHARED_BUCKETS = 1024 };

typedef struct {
    gf_failure failure; /* GF_PASS if the case is only to be tried */
    int subject;
    bool confirmed;
    uint64_t bucket; /* failures of one bucket probably share a fault */
    size_t size;     /* of its case */
} gf_shared_failure;

/* A worker shares this with its supervisor, so that nothing is lost when it dies. The texts of the
 * cases follow it: the failures', the one in hand, and a discovery. Each has room for the longest.
 * Last, for models, comes a gf_current_input, which takes the place of the text in hand. */
typedef struct {
    size_t longest_text;
    _Atomic uint64_t cases;
    gf_tally tally;
    gf_tally known; /* all that the target has shown in this run */
    gf_extent largest;
    gf_answer_spread answers;
    _Atomic bool busy; /* with the current input */
    size_t size_in_hand;
    struct {
        uint64_t bucket, count;
    } buckets[GF_SHARED_BUCKETS];
    _Atomic uint32_t failures_written, failures_read;
    _Atomic bool confirming; /* the failure after the last written */
    gf_shared_failure failures[GF_SHARED_FAILURES];

    /* For models. */
    gf_known_signals known_signals;
    _Atomic uint64_t death; /* the bucket of a crash on the current input, or 0 */

    _Atomic size_t discovery_size; /* of a case that the mutator is to give the engine next, or 0 */
} gf_worker_shared;

enum { GF_TEXT_IN_HAND = GF_SHARED_FAILURES, GF_TEXT_OF_DISCOVERY, GF_SHARED_TEXTS };

/* Without a gf_current_input. */
static inline size_t gf_worker_shared_size(size_t longest_text) {
    return sizeof(gf_worker_shared) + (GF_SHARED_TEXTS * longest_text + 63) / 64 * 64;
}

static inline char *gf_shared_text(gf_worker_shared *shared, size_t longest_text, size_t index) {
    return (char *)(shared + 1) + index * longest_text;
}

static inline void *gf_shared_hand(gf_worker_shared *shared, size_t longest_text) {
    return (char *)shared + gf_worker_shared_size(longest_text);
}

/* Of a model's process that has ended with a current input. Unless it is known to have crashed, the
 * case is only to be tried. */
static inline gf_shared_failure gf_death_in_hand(gf_worker_shared *shared) {
    gf_shared_failure death = {.subject = GF_UNKNOWN_ID,
                               .bucket = atomic_exchange(&shared->death, 0)};
    if (death.bucket)
        gf_set_failure(&death.failure, GF_CRASH, "", "it crashed under an engine");
    return death;
}

#define GF_ENV_SHARED "GRIDFUZZ_SHARED" /* that memory's path; without it, a failure aborts */
#define GF_ENV_SIM "GRIDFUZZ_SIM"       /* for the AFL++ mutator, which serves all simulations */
#define GF_ENV_LIMITS "GRIDFUZZ_LIMITS" /* as in gf_domain_init */
#define GF_ENV_CONFIG "GRIDFUZZ_SETUP"  /* JSON, when the subject is a user's program */
/* In a time slice with comparison feedback: the path of a model's module that traces them, or "".
 */
#define GF_ENV_COMPARES "GRIDFUZZ_COMPARES"
#define GF_ENV_MERGES "GRIDFUZZ_MERGES" /* a corpus is kept for edges and situations alone */
#define GF_ENV_BLIND "GRIDFUZZ_BLIND"   /* no situations and no mutator: a baseline to measure */

#endif
