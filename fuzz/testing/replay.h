/* Running stored cases again, of any mix of simulations. */
#ifndef GRIDFUZZ_REPLAY_H
#define GRIDFUZZ_REPLAY_H

#include "store/case_file.h"

typedef enum { GF_CASE_PASSED, GF_CASE_FAILED, GF_CASE_SKIPPED, GF_CASE_BAD } gf_case_state;

typedef struct {
    const char *file, *sim;
    gf_case_state state;
    gf_kind kind;
    gf_text summary, details;
    double seconds;
} gf_replayed;

typedef struct {
    gf_list files;
    gf_replayed *cases; /* one per file */
    size_t counts[4];   /* by state */
    size_t unpinned;
    gf_list ran, not_run, builds;
} gf_replay;

/* Adds a file, or every NAME.in below a folder. With `sim`, other simulations' folders are left. */
bool gf_find_cases(gf_list *files, const char *path, const gf_simulation *sim, gf_error *error);

/* Replays `replay->files`. Without a simulation in `setup`, each file's own is guessed. False only
 * if the set-up is broken; a file that cannot be read is a bad case. */
bool gf_run_replay(gf_replay *replay, const gf_setup *setup, bool colour, gf_error *error);
void gf_replay_free(gf_replay *replay);

bool gf_write_junit(const char *path, const gf_replay *replay, gf_error *error);

#endif
