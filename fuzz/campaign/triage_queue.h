/* Suspects waiting for triage, which runs in a child so that the supervisor stays small and awake.
 *
 * A family that has never been heard goes first and always. The others share a small part of the
 * campaign's time, so a fault that fires on every case costs no more than a rare one. */
#ifndef GRIDFUZZ_TRIAGE_QUEUE_H
#define GRIDFUZZ_TRIAGE_QUEUE_H

#include "testing/triage.h"

enum { GF_DOCKET_SIZE = 48, GF_DOCKET_FAMILIES = 1021 };

typedef struct {
    gf_suspect suspect;
    const gf_setup *setup;
} gf_docket_entry;

typedef struct {
    const char *dir;
    gf_docket_entry waiting[GF_DOCKET_SIZE];
    size_t count;
    uint32_t hearings[GF_DOCKET_FAMILIES];
    double allowance; /* seconds that families heard before may still take */

    gf_docket_entry current;
    gf_process process;
    double began, shrink_seconds;
    struct gf_hearing *hearing; /* what the child reports */
    double cpu_seconds;
} gf_docket;

void gf_docket_open(gf_docket *docket, const char *dir);
void gf_docket_close(gf_docket *docket);

/* Copies the suspect. When the docket is full, the best known family loses one. */
void gf_docket_add(gf_docket *docket, const gf_setup *setup, const gf_suspect *suspect);
/* For each second of one worker's time. */
void gf_docket_earn(gf_docket *docket, double worker_seconds);

/* Ends a triage that is done and starts the next, without waiting. `ruling` is of the one ended. */
bool gf_docket_advance(gf_docket *docket, gf_ruling *ruling, gf_error *error);
bool gf_docket_is_busy(const gf_docket *docket);
/* From now on only unheard families are heard, and shrinking gets this long. */
void gf_docket_hurry(gf_docket *docket, double shrink_seconds);

#endif
