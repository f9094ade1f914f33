/* A finding as JSON: for finding.json, and for the reports that show its fields as they are. */
#ifndef GRIDFUZZ_FINDING_JSON_H
#define GRIDFUZZ_FINDING_JSON_H

#include "store/finding.h"
#include "system/json.h"

enum { GF_FINDING_VERSION = 1 };

json_t *gf_finding_to_json(const gf_finding *finding, bool only_listed);
void gf_finding_from_json(gf_finding *finding, const json_t *json);
json_t *gf_stored_trace_to_json(const gf_stored_trace *trace);

/* Adds "suspect_lines", if lines were ranked or one is known, and "masked_case". */
void gf_add_hints_to_json(json_t *json, const gf_hints *hints);

#endif
