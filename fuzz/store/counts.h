/* What a campaign counts. Situations go by name, so the counts stay true when the code changes. */
#ifndef GRIDFUZZ_COUNTS_H
#define GRIDFUZZ_COUNTS_H

#include "input/situations.h"

/* The situations of one group stand together. */
typedef struct {
    struct gf_situation_count {
        char *group, *label;
        int64_t cases;
    } * items;
    size_t count;
} gf_situation_counts;

/* Adds `cases` to a situation, which need not be there yet. */
void gf_count_situation(gf_situation_counts *counts, const char *group, const char *label,
                        int64_t cases);
/* Of the situations that reports show. `earlier` is added, and may be NULL. */
gf_situation_counts gf_situation_counts_of(const gf_tally *tally, const gf_observer *observer,
                                           const gf_situation_counts *earlier);
size_t gf_situations_reached(const gf_situation_counts *counts);
void gf_situation_counts_free(gf_situation_counts *counts);

/* One engine's work on a target in one build. */
typedef struct {
    gf_name engine, build;
    int64_t cases, restarts;
    double cpu_seconds;
} gf_worker_counts;

typedef struct {
    gf_name name, sim, subject;
    int64_t corpus, imported;
    gf_situation_counts situations;
    gf_worker_counts *workers;
    size_t worker_count;
} gf_target_counts;

void gf_add_worker_counts(gf_target_counts *target, const gf_worker_counts *more);
int64_t gf_target_cases(const gf_target_counts *target);

typedef struct {
    gf_target_counts *items;
    size_t count;
} gf_targets;

/* The target of this name, made if it is not there. The address lasts until the next is made. */
gf_target_counts *gf_target_named(gf_targets *targets, const char *name);
void gf_add_target_counts(gf_targets *targets, const gf_target_counts *more);
void gf_targets_free(gf_targets *targets);

#endif
