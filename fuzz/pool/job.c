#include "pool/job.h"

#include "loop/environment.h"
#include "store/config.h"

void gf_add_config_to_environment(gf_list *environment, const gf_config *config) {
    GF_AUTO(gf_text) text = gf_built_config_text(config);
    gf_list_addf(environment, GF_ENV_CONFIG "=%s", text.data);
    gf_list_addf(environment, GF_ENV_LIMITS "=%s", gf_string(&config->limits));
}
