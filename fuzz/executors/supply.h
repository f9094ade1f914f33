/* Giving a program the files that it asks for. Nothing is guessed from its source: a watched run
 * says what it opens, and further runs say what each file is to it. */
#ifndef GRIDFUZZ_SUPPLY_H
#define GRIDFUZZ_SUPPLY_H

#include "executors/process_run.h"

/* All zeros to start with. */
typedef struct {
    gf_list modules;  /* that have been supplied */
    gf_list optional; /* files that it would read the case from, but does without */
    bool has_printed; /* on standard output, ever */
} gf_supplies;

/* Each is for the run that has just ended in `result`. If it changes the workspace, it sets the
 * result's `set_up_changed`, and the run is to be made again. Otherwise the result stands, and its
 * `lacks` says what the program is without. */
void gf_supply_module(gf_supplies *supplies, gf_launcher *launcher, gf_result *result);
/* The run must have been a watched one. What a judge would not do for it is remarked on. */
void gf_supply_files(gf_supplies *supplies, gf_launcher *launcher, gf_result *result,
                     const char *remarks);

void gf_supplies_free(gf_supplies *supplies);

#endif
