/* A set-up as JSON, for the other files of store/. */
#ifndef GRIDFUZZ_SETUP_JSON_H
#define GRIDFUZZ_SETUP_JSON_H

#include "executors/config.h"
#include "host/json.h"

json_t *gf_setup_to_json(const gf_setup *setup);
/* Leaves it unresolved. */
void gf_setup_from_json(gf_setup *setup, const json_t *json);

#endif
