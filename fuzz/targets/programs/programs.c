/* The target for users' programs, of any simulation. The environment holds the setup. */
#include "targets/target.h"

#include "campaign/worker_shared.h"
#include "executors/executor_set.h"
#include "input/generate.h"
#include "store/config.h"

static gf_executor_set set;

bool gf_target_open(gf_test *test, gf_error *error) {
    static gf_config config;
    const char *text = getenv(GF_ENV_CONFIG);
    if (!text)
        return gf_fail(error, "this target is for `gridfuzz fuzz` to start");
    if (!gf_built_config_parse(&config, text, error) || !gf_executor_set_open(&set, &config, error))
        return false;
    gf_narrow_for_engines(&set.domain);
    *test = set.test;
    return true;
}
