/* The reaper's side of process.h. */
#ifndef GRIDFUZZ_REAPER_H
#define GRIDFUZZ_REAPER_H

#include "system/launch.h"

/* Runs in a fresh fork with all signals blocked. It writes a gf_exit to `exit_pipe` at the end, and
 * the child writes an errno to `trouble` if it cannot start. */
_Noreturn void gf_reaper_main(const gf_launch *launch, pid_t parent, int exit_pipe, int trouble);

void gf_close_all_but(int kept);

#endif
