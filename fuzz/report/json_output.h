/* --json. The page is drawn from the same data. */
#ifndef GRIDFUZZ_JSON_OUTPUT_H
#define GRIDFUZZ_JSON_OUTPUT_H

#include "host/json.h"
#include "store/summary.h"

json_t *gf_summary_to_json(const gf_summary *summary);

#endif
