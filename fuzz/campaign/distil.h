/* Choosing the cases that a regression corpus keeps, by libFuzzer's merge. */
#ifndef GRIDFUZZ_DISTIL_H
#define GRIDFUZZ_DISTIL_H

#include "store/corpus.h"

typedef struct {
    gf_path folder;
    size_t added, dropped, kept;
    size_t failing; /* of the cases that were read */
} gf_corpus_change;

typedef struct {
    const char *corpus;   /* NULL for the usual one */
    const gf_list *paths; /* of cases, folders and campaigns to take in */
    bool minimize;        /* the corpus's own unnamed cases have to earn their place too */
    void (*changed)(const gf_corpus_change *change);
    gf_case_progress *progress;
} gf_distil_plan;

/* Adds the cases that are named, that fail, or that show an edge or a situation that the corpus
 * lacks. Without a simulation in `given`, it does so for each. */
bool gf_distil(const gf_config *given, const gf_distil_plan *plan, gf_error *error);

#endif
