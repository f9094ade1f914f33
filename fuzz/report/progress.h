/* What a run shows while it goes on. */
#ifndef GRIDFUZZ_PROGRESS_H
#define GRIDFUZZ_PROGRESS_H

#include "campaign/supervisor.h"
#include "score/plan.h"

void gf_show_build_progress(size_t done, size_t count);
void gf_show_check_progress(const char *sim, int64_t cases, const char *doing);
void gf_show_score_progress(const gf_score_progress *progress);
void gf_show_campaign_progress(const gf_progress *progress);
void gf_announce(const char *id, const char *state);
void gf_announce_finding(const gf_finding *finding);

#endif
