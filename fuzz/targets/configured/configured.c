#include "targets/configured/configured.h"

#include "executors/worker_builds.h"
#include "loop/environment.h"
#include "store/config.h"
#include "targets/target.h"

#include <stdlib.h>

static gf_config config;

bool gf_open_configured(gf_test *test, gf_local_set *local, gf_error *error) {
    static gf_executor_set set;
    const char *text = getenv(GF_ENV_CONFIG);
    if (!text)
        return gf_fail(error, "this program is for gridfuzz to start");
    if (!gf_built_config_parse(&config, text, error) || !gf_executor_set_open(&set, &config, error))
        return false;
    *test = gf_load_what_can_share(local, &set, local->current);
    return true;
}

bool gf_target_open(gf_test *test, gf_local_set *local, gf_error *error) {
    return gf_open_configured(test, local, error);
}

gf_executor *gf_open_model(gf_local_set *local, char **words, bool is_reference, gf_error *error) {
    if (!gf_config_choose(&config, words[GF_WORD_DESCRIPTION], error) ||
        !gf_domain_init(&local->domain, config.sim, GF_SCOPE_JUDGE, getenv(GF_ENV_LIMITS), error))
        return NULL;
    gf_open_local_set(local, local->current);
    return gf_add_model(
        local, (gf_model_file){words[GF_WORD_MODULE], words[GF_WORD_FOLDER], "the model", "",
                               .is_reference = is_reference,
                               .is_instrumented = !gf_interpreters_symbols &&
                                                  !gf_ends_with(words[GF_WORD_HOST], "optimized")});
}
