/* The cases worth starting from, for one target: DIR/corpus/TARGET/HASH.in. Every time slice
 * starts from them and adds to them, which is how workers and machines share what they find. */
#ifndef GRIDFUZZ_SEEDS_H
#define GRIDFUZZ_SEEDS_H

#include "input/situations.h"
#include "store/corpus.h"
#include "support/hashset.h"

typedef struct {
    const char *dir;
    gf_name target;
    gf_domain domain; /* the engines' */
    gf_path local;    /* scratch copies, which seed folders link to */
    gf_list names;    /* their names */
    gf_hashset known;
    gf_observer observer;
    gf_tally shown;             /* the situations of the cases here */
    gf_list unannounced;        /* added by this machine since its last news */
    int64_t imported;           /* from other machines, in this run */
    gf_case_progress *progress; /* may be NULL */
} gf_seeds;

/* Loads what is stored, the shipped corpus, and ./corpus. */
bool gf_seeds_open(gf_seeds *seeds, const char *dir, const gf_config *config,
                   gf_case_progress *progress, gf_error *error);
void gf_seeds_free(gf_seeds *seeds);

/* Stores an engine's find if it is new and, if the engine had only a sample of the seeds, shows a
 * new situation. */
bool gf_seeds_offer(gf_seeds *seeds, const gf_text *bytes, bool sampled, gf_error *error);
/* Takes in a case that another machine has stored. */
bool gf_seeds_import(gf_seeds *seeds, const char *name, gf_error *error);

/* Fills a new folder with all the seeds, or with a sample of about `most`. */
bool gf_seeds_lay_out(const gf_seeds *seeds, const char *folder, size_t most, gf_rng *rng,
                      gf_error *error);

#endif
