/* The stored cases that a search starts with: those that an earlier run cut off, which lie in
 * DIR/unfinished/TARGET, and then those of ./corpus/NAME. */
#ifndef GRIDFUZZ_STARTING_CASES_H
#define GRIDFUZZ_STARTING_CASES_H

#include "executors/config.h"

#define GF_CORPUS_CUT_SHORT "there was no time for all of the corpus; `replay` runs it"

typedef struct {
    gf_list texts;
    gf_list unfinished; /* the files of the first ones */
    int64_t forgotten;
} gf_starting_cases;

/* A case outside the run's limits is left out, and a file that is no case is remarked on. */
bool gf_read_starting_cases(gf_starting_cases *cases, const char *dir, const gf_config *config,
                            gf_error *error);
void gf_starting_cases_free(gf_starting_cases *cases);

bool gf_keep_unfinished(const char *dir, const gf_config *config, const gf_text *text,
                        gf_error *error);

/* Once so many of the cases have been taken. One that is cut off again is then kept anew. */
void gf_forget_unfinished(gf_starting_cases *cases, int64_t taken);

#endif
