/* Reading the words that are not options. */
#include "cli/cli.h"

#include "description/description.h"
#include "executors/named_code.h"
#include "input/registry.h"

void gf_drop_operand(gf_options *options) {
    gf_list rest = {0};
    for (size_t i = 1; i < options->operands.count; i++)
        gf_list_add(&rest, options->operands.items[i]);
    gf_list_free(&options->operands);
    options->operands = rest;
}

bool gf_take_simulation(gf_options *options, gf_error *error) {
    gf_list *operands = &options->operands;
    if (operands->count == 0 && !gf_registered(1)) {
        gf_config_use(&options->config, gf_registered(0));
        return true;
    }
    if (operands->count == 0)
        return gf_fail(error, "name a simulation, such as %s", gf_registered(0)->name);
    if (!gf_config_choose(&options->config, operands->items[0], error) ||
        (options->config.described &&
         !gf_take_named_code(&options->config, operands->items[0], error)))
        return false;
    options->invocation.sim = gf_strdup(operands->items[0]);
    gf_drop_operand(options);
    return true;
}

bool gf_take_simulation_if_named(gf_options *options, gf_error *error) {
    const char *word = options->operands.count > 0 ? options->operands.items[0] : NULL;
    if (!word)
        return true;
    /* A bare word that is no file and no finding's id is a misspelt simulation. */
    bool is_bare = !gf_exists(word) && !strpbrk(word, "/.-");
    return !(gf_registered_named(word) || gf_names_description(word) || is_bare) ||
           gf_take_simulation(options, error);
}

bool gf_expect_operands(const gf_options *options, size_t least, size_t most, const char *what,
                        gf_error *error) {
    if (options->operands.count < least)
        return gf_fail(error, "name %s", what);
    return options->operands.count <= most ||
           gf_fail(error, "'%s' is one word too many", options->operands.items[most]);
}

static bool has_subject(const gf_config *given, const gf_simulation *sim, gf_error *error) {
    GF_AUTO(gf_named_subjects) named = {0};
    return gf_read_named_subjects(&named, given, error) &&
           (sim->implementations || gf_is_given(&given->subject) || named.count > 0 ||
            gf_fail(error,
                    "%s: there is nothing to test; give --source FILE, --link FILE or -- COMMAND",
                    sim->name));
}

bool gf_choose_configs(gf_configs *configs, gf_options *options, gf_error *error) {
    const gf_config *given = &options->config;
    bool needs_one =
        options->operands.count > 0 || gf_has_given_code(given) || given->limits.size > 0;
    if ((needs_one && !gf_take_simulation(options, error)) ||
        !gf_expect_operands(options, 0, 0, "", error))
        return false;
    if (given->sim)
        return has_subject(given, given->sim, error) &&
               gf_configs_for(configs, given, given->sim, error);
    size_t count = 1;
    while (gf_registered(count))
        count++;
    for (configs->items = gf_zalloc(count * sizeof *configs->items); configs->count < count;) {
        const gf_simulation *sim = gf_registered(configs->count);
        if (!has_subject(given, sim, error) ||
            !gf_config_for(&configs->items[configs->count++], given, sim, error))
            return false;
    }
    return true;
}
