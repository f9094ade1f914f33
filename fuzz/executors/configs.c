#include "executors/configs.h"

#include "executors/named_code.h"

bool gf_configs_for(gf_configs *configs, const gf_config *given, const gf_simulation *sim,
                    gf_error *error) {
    GF_AUTO(gf_named_subjects) named = {0};
    if (!gf_read_named_subjects(&named, given, error))
        return false;
    configs->count = named.count > 0 ? named.count : 1;
    configs->items = gf_zalloc(configs->count * sizeof *configs->items);
    for (size_t i = 0; i < configs->count; i++) {
        gf_config *config = &configs->items[i];
        if (named.count > 0)
            gf_code_copy(&config->subject, &named.items[i]);
        gf_list_add_all(&config->not_run, &named.not_run);
        config->peers = configs->items;
        config->peer_count = configs->count;
        if (!given->sim)
            gf_config_use(config, sim);
        gf_domain domain;
        if (!gf_config_complete(config, given, error) ||
            (i == 0 && !gf_config_domain(&domain, config, error)))
            return false;
    }
    return gf_configs_build(configs->items, configs->count, error);
}

void gf_configs_free(gf_configs *configs) {
    for (size_t i = 0; i < configs->count; i++)
        gf_config_free(&configs->items[i]);
    free(configs->items);
}
