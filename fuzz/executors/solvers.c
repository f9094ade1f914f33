#include "executors/solvers.h"

#include "system/install.h"

#include <stdlib.h>
#include <string.h>

const char *const gf_builds[3] = {"asan", "msan", "optimized"};

static gf_hosted *hosts_of(gf_solvers *solvers, const gf_config *config, gf_host_channels *channels,
                           const char *build) {
    size_t place = 0;
    while (place < GF_COUNT(gf_builds) && strcmp(gf_builds[place], build) != 0)
        place++;
    if (!solvers->builds[place].channels) {
        GF_AUTO(gf_host) host = {.file_limit = config->resources.output};
        const gf_executable *own =
            strcmp(build, gf_builds[0]) == 0 && config->subject.kind == GF_OWN
                ? config->subject.builds
                : &(gf_executable){.is_native = true};
        host.only_writable = own->only_writable;
        gf_list_add_all(&host.environment, &own->environment);
        gf_list_add(&host.command,
                    own->plain.count > 0 ? own->plain.items[0] : gf_host_path(build).s);
        gf_list_add(&host.command, config->sim->name);
        gf_list_add(&host.command, GF_SERVE_SUBJECT);
        gf_hosted_init(&solvers->builds[place], channels, &host);
    }
    return &solvers->builds[place];
}

gf_executor gf_hosted_solver(gf_solvers *solvers, const gf_config *config,
                             gf_host_channels *channels, const char *build, int id) {
    const gf_time_rates by_size = {.base = 3, .per_cell = 2e-5, .per_move = 5e-3};
    gf_executor executor = gf_hosted_executor(hosts_of(solvers, config, channels, build), id);
    gf_list *command = gf_zalloc(sizeof *command);
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers, so that none moves. */
    *GF_APPEND(solvers->commands, solvers->command_count) = command;
    executor.name = gf_subject_name(config->sim, id);
    executor.build = strcmp(build, GF_SANITIZED_REFERENCE) == 0 ? gf_builds[0] : build;
    executor.is_instrumented = strcmp(build, "optimized") != 0;
    executor.stack_signal = executor.is_instrumented ? SIGABRT : 0;
    executor.is_slow = id >= 0 && config->sim->implementations[id].is_slow;
    executor.timeout = gf_time_rates_under(config->resources, by_size);
    executor.by_hand_use = GF_DEBUG_WITH_ARGUMENT;
    executor.by_hand = command;
    gf_list_add(command, gf_host_path(build).s);
    gf_list_add(command, config->sim->name);
    gf_list_add(command, executor.name);
    return executor;
}

void gf_solvers_free(gf_solvers *solvers) {
    for (size_t i = 0; i < GF_COUNT(solvers->builds); i++)
        gf_hosted_free(&solvers->builds[i]);
    for (size_t i = 0; i < solvers->command_count; i++) {
        gf_list_free(solvers->commands[i]);
        free(solvers->commands[i]);
    }
    free(solvers->commands);
}
