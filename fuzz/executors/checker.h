/* A user's program that judges an output, as testlib's checkers do: CHECKER INPUT OUTPUT ANSWER.
 * Or as Kattis's do: CHECKER INPUT ANSWER FEEDBACK_FOLDER <OUTPUT. */
#ifndef GRIDFUZZ_CHECKER_H
#define GRIDFUZZ_CHECKER_H

#include "executors/config.h"

typedef struct {
    gf_checker checker;  /* first, so that it leads back to the rest */
    gf_executable build; /* whose command ends in its three arguments */
    bool is_for_kattis;
    gf_launcher launcher;
    gf_supplies supplies;
    gf_result result;
    gf_path folder;
    gf_text accepted[3]; /* the last files that passed, since most builds print the same */
} gf_checker_program;

/* NULL if the configuration, which must be built, has none. */
gf_checker *gf_checker_of(gf_checker_program *program, const gf_config *config);
void gf_checker_program_free(gf_checker_program *program);

#endif
