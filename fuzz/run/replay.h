/* Running stored cases again, of any mix of simulations. */
#ifndef GRIDFUZZ_REPLAY_H
#define GRIDFUZZ_REPLAY_H

#include "explain/explanation.h"
#include "run/tested.h"
#include "run/totals.h"
#include "store/corpus.h"

typedef enum { GF_CASE_PASSED, GF_CASE_FAILED, GF_CASE_SKIPPED, GF_CASE_BAD } gf_case_state;

typedef struct {
    const char *file;
    const gf_simulation *sim; /* NULL if it is not known */
    gf_case_state state;
    gf_culprit culprit;
    gf_name subject; /* the first that failed, if several ran side by side */
    gf_text summary;
    gf_explanation *explanation; /* for the first few that fail */
    double seconds;
} gf_replayed;

typedef struct {
    gf_list files;
    gf_replayed *cases; /* one per file */
    size_t counts[4];   /* by state */
    size_t unpinned;
    gf_tested_list tested;
    gf_case_progress *progress; /* the caller's to set */
} gf_replay;

/* Replays the cases at `paths` or, with none, the usual corpus. Without a simulation in `config`,
 * each file's own is guessed. A file that cannot be read is a bad case, and no error. */
bool gf_run_replay(gf_replay *replay, const gf_config *config, const gf_list *paths,
                   gf_error *error);
gf_totals gf_replay_totals(const gf_replay *replay);
void gf_replay_free(gf_replay *replay);

#endif
