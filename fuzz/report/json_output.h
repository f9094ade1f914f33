/* --json. The page is drawn from the same data. */
#ifndef GRIDFUZZ_JSON_OUTPUT_H
#define GRIDFUZZ_JSON_OUTPUT_H

#include "store/summary.h"
#include "system/json.h"

json_t *gf_summary_to_json(const gf_summary *summary);

#endif
