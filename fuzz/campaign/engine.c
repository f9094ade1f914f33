#include "campaign/engine.h"

#include "campaign/worker_shared.h"
#include "executors/sanitizers.h"
#include "host/install.h"
#include "store/config.h"

static void configure_libfuzzer(gf_list *command, gf_list *environment, const gf_engine_run *run) {
    (void)environment;
    gf_list_add(command, run->target.s);
    gf_list_addf(command, "-max_len=%zu", run->longest);
    gf_list_addf(command, "-timeout=%d", run->timeout);
    gf_list_addf(command, "-seed=%u", (unsigned)run->seed);
    gf_list_addf(command, "-use_value_profile=%d", run->compares);
    /* A smaller input with the same features is no discovery, and would bloat the seeds. */
    gf_list_add_words(command,
                      "-reduce_inputs=0 -reload=0 -verbosity=0 -print_funcs=0 "
                      "-detect_leaks=0 -mutate_depth=2 -artifact_prefix=deaths/ finds seeds");
}

static bool libfuzzer_proves_crash(const char *name) {
    return gf_starts_with(name, "crash-");
}

static void configure_afl(gf_list *command, gf_list *environment, const gf_engine_run *run) {
    gf_list_add_words(command, "afl-fuzz -i seeds -o afl -m none");
    /* Not as -G, which AFL++ before 4.01 would refuse. Our mutator keeps to the length anyway. */
    gf_list_addf(environment, "AFL_INPUT_LEN_MAX=%zu", run->longest);
    gf_list_addf(command, "-t%d000", run->timeout);
    gf_list_addf(command, "-s%u", (unsigned)run->seed);
    if (run->compares) { /* T finds numbers that are written in digits */
        gf_list_add_words(command, "-l 3T -c");
        gf_list_add(command, run->target.s);
    }
    gf_list_add(command, "--");
    gf_list_add(command, run->target.s);
    /* By a link in the working folder, since AFL++ splits this variable at ':', ';' and ','. */
    gf_list_add_words(environment,
                      "AFL_CUSTOM_MUTATOR_LIBRARY=./mutator.so AFL_CUSTOM_MUTATOR_ONLY=1 "
                      "AFL_DISABLE_TRIM=1 AFL_FAST_CAL=1 AFL_NO_UI=1 AFL_QUIET=1 "
                      "AFL_NO_AFFINITY=1 AFL_SKIP_CPUFREQ=1 AFL_NO_CRASH_README=1 "
                      "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 AFL_FORKSRV_INIT_TMOUT=60000 "
                      "AFL_MAP_SIZE=65536 AFL_IGNORE_UNKNOWN_ENVS=1");
}

static bool afl_proves_crash(const char *name) {
    return !strstr(name, "sig:09") && !strstr(name, "sig:15");
}

const gf_engine gf_engines[2] = {
    {"libfuzzer", NULL, INT32_MAX, "finds", "deaths", configure_libfuzzer, libfuzzer_proves_crash},
    {"afl", "afl-fuzz", 1 << 20, "afl/default/queue", "afl/default/crashes", configure_afl,
     afl_proves_crash},
};

gf_path gf_target_path(const gf_engine *engine, const char *build, const gf_config *config) {
    if (gf_tests_models(config))
        return gf_helper_path(gf_pathf("%s-models", engine->name).s);
    if (!gf_tests_own_code(config))
        return gf_helper_path(gf_pathf("%s-programs", engine->name).s);
    return gf_helper_path(gf_pathf("%s-%s-%s", engine->name, build, config->sim->name).s);
}

void gf_target_environment(gf_list *environment, const gf_config *config) {
    GF_AUTO(gf_text) text = gf_built_config_text(config);
    gf_list_addf(environment, GF_ENV_CONFIG "=%s", text.data);
    gf_list_addf(environment, GF_ENV_LIMITS "=%s", gf_string(&config->limits));
    gf_sanitize_engine(environment);
}
