/* Who is at fault for a failure in a process that both sides shared. Only what a side does alone is
 * evidence against it. */
#ifndef GRIDFUZZ_BLAME_H
#define GRIDFUZZ_BLAME_H

#include "pool/loop_host.h"

/* Whether the verdict's subject fails alike in a new process of its own. */
bool gf_repeats_alone(const gf_verdict *verdict, const gf_test *test);

typedef enum {
    GF_BLAMED,         /* the verdict names the side */
    GF_NOBODY_BLAMED,  /* no side was running, and none fails alone */
    GF_SHARING_BLAMED, /* the case fails whenever they share a process, and never otherwise */
} gf_blame;

/* Whether one side fails again when it gets the host's earlier cases too. The verdict, which names
 * a suspect, then names that side. */
bool gf_blame_by_history(gf_verdict *verdict, const gf_loop_host *host);

/* For a verdict that no new process has repeated. `seen` is the failure as the host had it. */
gf_blame gf_find_blame(gf_verdict *verdict, const gf_failure *seen, gf_loop_host *host);

#endif
