/* A configuration as JSON, for the other files of store/. */
#ifndef GRIDFUZZ_CONFIG_JSON_H
#define GRIDFUZZ_CONFIG_JSON_H

#include "executors/config.h"
#include "system/json.h"

json_t *gf_config_to_json(const gf_config *config);
/* Leaves it unresolved. */
void gf_config_from_json(gf_config *config, const json_t *json);

#endif
