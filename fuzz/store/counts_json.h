/* Counts as JSON: for state.json, and for the reports that show them as they are. */
#ifndef GRIDFUZZ_COUNTS_JSON_H
#define GRIDFUZZ_COUNTS_JSON_H

#include "store/counts.h"
#include "system/json.h"

/* {group: {label: cases}} */
json_t *gf_situations_to_json(const gf_situation_counts *counts);
json_t *gf_worker_to_json(const gf_worker_counts *worker);
json_t *gf_targets_to_json(const gf_targets *targets);
void gf_targets_from_json(gf_targets *targets, json_t *json);

#endif
