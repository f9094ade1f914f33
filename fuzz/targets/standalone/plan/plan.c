/* plan DESCRIPTION.json: says what scripts/build-model-fuzzer is to compile, as a line of JSON for
 * each subject. It first builds them as gridfuzz does, so every guard of `check` holds there too.
 */
#include "executors/build/shared_libraries.h"
#include "executors/configs.h"
#include "executors/named_code.h"
#include "input/registry.h"
#include "store/config.h"

#include <signal.h>
#include <stdio.h>

const char gf_program_name[] = "gridfuzz";

const gf_simulation *gf_registered(size_t index) {
    (void)index;
    return NULL;
}

static bool can_stand_alone(const gf_config *config, gf_error *error) {
    if (!gf_is_given(&config->reference) || !gf_is_given(&config->subject))
        return gf_fail(error, "%s: names no reference, or no subjects", config->sim_name.s);
    if (gf_is_given(&config->validator) || gf_is_given(&config->checker))
        return gf_fail(error, "%s: a validator or a checker cannot run in such a target",
                       config->sim_name.s);
    return gf_check_is_self_contained(&config->reference, error) &&
           gf_check_is_self_contained(&config->subject, error);
}

static bool print_plan(const char *path, gf_error *error) {
    GF_AUTO(gf_config) given = {.resources = gf_default_resources};
    GF_AUTO(gf_configs) configs = {0};
    if (!gf_config_choose(&given, path, error) || !gf_take_named_code(&given, path, error))
        return false;
    gf_code_free(&given.generator); /* such a target starts no program */
    /* A library that the service's flags have built takes their runtime from the target. */
    gf_list_add(&given.flags, "-Wl,-z,undefs");
    if (!gf_configs_for(&configs, &given, given.sim, error))
        return false;
    for (size_t i = 0; i < configs.items->not_run.count; i++)
        fprintf(stderr, "%s: is left out, since it needs what this CPU lacks\n",
                configs.items->not_run.items[i]);
    for (const gf_config *config = configs.items; config < configs.items + configs.count;
         config++) {
        GF_AUTO(gf_text) line = gf_built_config_text(config);
        if (!can_stand_alone(config, error))
            return false;
        if (puts(line.data) < 0 || fflush(stdout) != 0)
            return gf_fail_errno(error, "write", "standard output");
    }
    return true;
}

int main(int argc, char **argv) {
    gf_error error = {"usage: plan DESCRIPTION.json"};
    signal(SIGPIPE, SIG_IGN);
    if (argc == 2 && print_plan(argv[1], &error))
        return GF_EXIT_CLEAN;
    fprintf(stderr, "%s\n", error.message);
    return GF_EXIT_TROUBLE;
}
