/* A score for --json, and in DIR/score.json for the page. */
#ifndef GRIDFUZZ_SCORE_JSON_H
#define GRIDFUZZ_SCORE_JSON_H

#include "score/score.h"
#include "system/json.h"

json_t *gf_score_to_json(const gf_score *score);

/* With the sources of its files. */
bool gf_store_score(const gf_score *score, const char *dir, gf_error *error);

/* Or NULL. */
json_t *gf_stored_score(const char *dir);

#endif
