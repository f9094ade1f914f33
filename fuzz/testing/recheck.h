/* Picking up a campaign's findings: which of them does the code as it is now still have? */
#ifndef GRIDFUZZ_RECHECK_H
#define GRIDFUZZ_RECHECK_H

#include "campaign/supervisor.h"

/* Adds the ids that are still open to `open`. Damaged findings are set aside. */
bool gf_resume_findings(gf_campaign_result *result, gf_list *open, const gf_campaign_plan *plan,
                        gf_error *error);

#endif
