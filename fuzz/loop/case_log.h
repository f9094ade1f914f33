/* Copies of current inputs, one after another, in memory that processes share. */
#ifndef GRIDFUZZ_CASE_LOG_H
#define GRIDFUZZ_CASE_LOG_H

#include "loop/current_input.h"

/* It starts as zeros. */
typedef struct {
    size_t used, count;
    bool has_huge_case; /* so that a log takes no more than one */
    int64_t words[];
} gf_case_log;

/* What is noted beside each case. */
typedef struct {
    int64_t number;
    int64_t tag;
} gf_log_note;

/* A log that is not full has room for any case of the domain. */
enum { GF_WORDS_OF_A_FULL_LOG = 1 << 20 };
size_t gf_case_log_size(const gf_domain *domain);

static inline bool gf_log_is_full(const gf_case_log *log) {
    return log->used >= GF_WORDS_OF_A_FULL_LOG || log->has_huge_case;
}

static inline void gf_clear_log(gf_case_log *log) {
    log->used = log->count = 0;
    log->has_huge_case = false;
}

void gf_log_case(gf_case_log *log, const gf_current_input *current, const gf_domain *domain,
                 gf_log_note note);

/* `at` starts as 0. Returns false after the last. */
bool gf_next_logged_case(gf_case *c, gf_log_note *note, size_t *at, const gf_case_log *log,
                         const gf_domain *domain);

#endif
