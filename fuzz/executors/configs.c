#include "executors/configs.h"

#include "executors/named_code.h"

bool gf_setups_for(gf_setups *setups, const gf_setup *given, const gf_simulation *sim,
                   gf_error *error) {
    GF_AUTO(gf_named_subjects) named = {0};
    if (!gf_read_named_subjects(&named, given, error))
        return false;
    setups->count = named.count > 0 ? named.count : 1;
    setups->items = gf_zalloc(setups->count * sizeof *setups->items);
    for (size_t i = 0; i < setups->count; i++) {
        gf_setup *setup = &setups->items[i];
        if (named.count > 0)
            gf_code_copy(&setup->subject, &named.items[i]);
        gf_list_add_all(&setup->not_run, &named.not_run);
        setup->peers = setups->items;
        setup->peer_count = setups->count;
        if (!given->sim)
            gf_setup_use(setup, sim);
        gf_domain domain;
        if (!gf_setup_complete(setup, given, error) ||
            (i == 0 && !gf_setup_domain(&domain, setup, error)))
            return false;
    }
    return gf_setups_build(setups->items, setups->count, error);
}

void gf_setups_free(gf_setups *setups) {
    for (size_t i = 0; i < setups->count; i++)
        gf_setup_free(&setups->items[i]);
    free(setups->items);
}
