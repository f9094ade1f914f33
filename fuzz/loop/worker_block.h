/* What a worker shares with its pool, and with the host that runs its loop if it has one. It holds
 * no pointer, and it outlives any of them, so nothing is lost when tested code takes a host down.
 */
#ifndef GRIDFUZZ_WORKER_BLOCK_H
#define GRIDFUZZ_WORKER_BLOCK_H

#include "loop/case_log.h"
#include "loop/death_odds.h"
#include "loop/engine_link.h"
#include "loop/seeded_source.h"

enum { GF_KNOWN_DEATHS = 64 };

typedef struct {
    gf_loop_counts counts;
    gf_seeded_place place;
    uint64_t seed; /* of an engine's mutants */
    gf_death_odds odds;
    gf_error error;

    /* Of the last case that failed in a host, which is the current input. */
    gf_failure failure;
    int32_t failed_in;      /* as in gf_current_input's `running` */
    bool has_died;          /* so that the loop has not counted it */
    uint64_t expected_hash; /* otherwise, of the reference's answer there */

    /* Hashes of stacks: of the last death, or 0; and of those whose reports the worker has. */
    uint64_t death, reported_deaths[GF_KNOWN_DEATHS];

    _Atomic int64_t audits; /* begun and ended, so it is odd during one, of the current input */
    _Atomic bool is_report_taken; /* the worker's last, by the pool */
    _Atomic bool has_grown;       /* the host's process, which is to be renewed */
    bool keeps_history;
    int newer_history; /* which of the two */

    size_t current_at, audits_at, history_at[2]; /* from the start of this struct */
} gf_worker_block;

/* An engine maps only its link, so that lies first in the file, and the block after it. */
size_t gf_worker_file_size(const gf_domain *domain, size_t longest_text);

/* In zeroed memory of that size. `longest_text` is 0 if there is no engine. */
gf_worker_block *gf_open_worker_block(void *file, const gf_domain *domain, size_t longest_text,
                                      bool compares);

/* In a file that has been opened so. */
gf_worker_block *gf_block_in(void *file);

static inline gf_current_input *gf_current_input_of(gf_worker_block *block) {
    return (gf_current_input *)((char *)block + block->current_at);
}

/* The cases that have shown something new, and await a look from the worker. */
static inline gf_case_log *gf_audits_of(gf_worker_block *block) {
    return (gf_case_log *)((char *)block + block->audits_at);
}

/* The latest cases that the host's process has run: an older log, and then a newer one. */
static inline gf_case_log *gf_history_of(gf_worker_block *block, bool newer) {
    return (gf_case_log *)((char *)block + block->history_at[(block->newer_history != 0) == newer]);
}

#endif
