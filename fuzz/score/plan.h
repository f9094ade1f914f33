/* What a score is to do, and what its parts share. */
#ifndef GRIDFUZZ_SCORE_PLAN_H
#define GRIDFUZZ_SCORE_PLAN_H

#include "executors/build/edits.h"
#include "executors/config.h"

/* A mutant only ever moves on in this order. */
typedef enum {
    GF_NO_MUTANT, /* its code is the reference's too, or another simulation's */
    GF_NEVER_RAN,
    GF_NO_EFFECT, /* it ran, and always gave the original's value */
    GF_UNTRIED,   /* time ran out */
    GF_SURVIVED,
    GF_KILLED_BY_SEARCH,
    GF_KILLED_BY_CORPUS,
    GF_FATES,
} gf_fate;

static inline bool gf_is_killed(gf_fate fate) {
    return fate >= GF_KILLED_BY_SEARCH;
}

typedef struct {
    const char *subject, *doing;
    size_t mutants, killed;
    int64_t cases;
} gf_score_progress;

typedef struct {
    const char *corpus; /* or NULL for the usual one */
    uint64_t seed;
    int64_t cases;  /* to be made; 0 for as many as go on killing */
    double seconds; /* 0 likewise */
    int jobs;
    bool judges_corpus, saves;
    void (*progress)(const gf_score_progress *progress);
} gf_score_plan;

/* Of one edit. It lies in shared memory, and one worker writes it. */
typedef struct {
    gf_fate fate;
    bool is_wanted;  /* in this configuration */
    uint64_t killer; /* the hash of the case that the search killed it with */
    int64_t cases;   /* that had been made by then */
} gf_mutant_record;

/* The work on one configuration. */
typedef struct {
    const gf_score_plan *plan;
    const gf_config *config;
    const gf_executable *build;
    const gf_edits *edits;
    gf_mutant_record *records;
    gf_list corpus;  /* its files */
    gf_path killers; /* a scratch folder */
    double deadline;
    int64_t corpus_cases, cases; /* that were of use */
} gf_scoring;

static inline gf_path gf_killer_path(const gf_scoring *scoring, uint64_t killer) {
    return gf_pathf("%s/%016llx", scoring->killers.s, (unsigned long long)killer);
}

static inline bool gf_has_time(const gf_scoring *scoring) {
    return !gf_stop_signal && gf_now() < scoring->deadline;
}

void gf_tell_progress(const gf_scoring *scoring, const char *doing);

#endif
