#include "campaign/engine.h"

#include "system/install.h"

static void configure_libfuzzer(gf_list *command, gf_list *environment, const gf_engine_run *run) {
    (void)environment;
    gf_list_add(command, run->target.s);
    gf_list_addf(command, "-max_len=%zu", run->longest);
    gf_list_add_words(command, "-timeout=0 -rss_limit_mb=0"); /* those are the worker's to keep */
    gf_list_addf(command, "-seed=%u", (unsigned)run->seed);
    gf_list_addf(command, "-use_value_profile=%d", run->compares);
    /* A smaller input with the same features is no news, and would bloat the seeds. */
    gf_list_add_words(command, "-reduce_inputs=0 -reload=0 -verbosity=0 -print_funcs=0 "
                               "-detect_leaks=0 -mutate_depth=2 finds seeds");
}

static void configure_afl(gf_list *command, gf_list *environment, const gf_engine_run *run) {
    gf_list_add_words(command, "afl-fuzz -i seeds -o afl -m none");
    /* Not as -G, which AFL++ before 4.01 would refuse. Our mutator keeps to the length anyway. */
    gf_list_addf(environment, "AFL_INPUT_LEN_MAX=%zu", run->longest);
    gf_list_add(command, "-t2000000000"); /* time-outs are the worker's to keep */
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
                      "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 AFL_FORKSRV_INIT_TMOUT=600000 "
                      "AFL_MAP_SIZE=65536 AFL_IGNORE_UNKNOWN_ENVS=1");
}

const gf_engine gf_engines[2] = {
    {"libfuzzer", NULL, INT32_MAX, "finds", configure_libfuzzer},
    {"afl", "afl-fuzz", 1 << 20, "afl/default/queue", configure_afl},
};

gf_path gf_bridge_path(const gf_engine *engine) {
    return gf_helper_path(gf_pathf("%s-bridge", engine->name).s);
}
