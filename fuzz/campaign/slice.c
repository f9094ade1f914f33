#include "campaign/slice.h"

#include "compare/remarks.h"
#include "loop/environment.h"
#include "support/tree.h"
#include "system/install.h"
#include "system/scratch.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_SEEDS = 4000,
    ENGINE_DEATHS_ALLOWED = 3,
    SECONDS_TO_FIRST_INPUT = 120,
    LONGEST_LOG = 1 << 20
};

bool gf_can_run(const gf_role *role, gf_error *error) {
    gf_path path = gf_bridge_path(role->engine);
    if (!gf_exists(path.s))
        return gf_fail(error,
                       "%s: is missing, so %s cannot run. Building it needs clang, libclang-rt-dev "
                       "and afl++; scripts/fuzz installs them",
                       path.s, role->engine->name);
    return !role->engine->tool || gf_which(&path, role->engine->tool) ||
           gf_fail(error, "%s is not on the PATH; install afl++, or pass --engine libfuzzer",
                   role->engine->tool);
}

/* As many as the role gets through in a fifth of a time slice. AFL++ runs each several times. */
static size_t affordable_seeds(const gf_role *role, double seconds) {
    if (role->build.host)
        return seconds < 4 ? MOST_SEEDS / 10 : MOST_SEEDS;
    double rate = role->given > 0 ? (double)role->cases / role->given : 20;
    return (size_t)gf_clamp((int64_t)(rate * seconds / 20), 8, MOST_SEEDS);
}

static bool lay_out(gf_slice *s, double seconds, gf_rng *rng, gf_error *error) {
    size_t most = affordable_seeds(s->role, seconds);
    s->sampled = most < s->role->seeds->names.count;
    if (!gf_scratch_folder(&s->folder, "engine", error))
        return false;
    gf_path mutator = gf_join(s->folder.s, "mutator.so");
    return gf_seeds_lay_out(s->role->seeds, gf_join(s->folder.s, "seeds").s, most, rng, error) &&
           gf_make_folders(gf_join(s->folder.s, "finds").s, error) &&
           (symlink(gf_helper_path("afl-mutator.so").s, mutator.s) == 0 ||
            gf_fail_errno(error, "write", mutator.s));
}

static bool start_engine(gf_slice *s, uint64_t seed, gf_error *error) {
    const gf_role *role = s->role;
    GF_AUTO(gf_list) command = {0};
    GF_AUTO(gf_list) environment = {0};
    gf_engine_run run = {gf_bridge_path(role->engine), role->longest_text, seed,
                         role->build.compares && !role->lacks_tracing};
    role->engine->configure(&command, &environment, &run);
    gf_add_config_to_environment(&environment, role->target->config);
    gf_sanitize_engine(&environment);
    gf_list_addf(&environment, GF_ENV_LINK "=/proc/%d/fd/%d", getpid(), s->worker->start.file);
    gf_list_addf(&environment, GF_ENV_SCRATCH "=%s", s->folder.s);
    s->log = gf_memory_file();
    gf_launch launch = {.command = &command,
                        .environment = &environment,
                        .folder = s->folder.s,
                        .descriptors = {0, s->log, s->log},
                        .grace = 1};
    return gf_spawn(&s->engine, &launch, error);
}

bool gf_begin_slice(gf_slice *s, gf_role *role, double seconds, const char *machine, gf_rng *rng,
                    gf_error *error) {
    gf_origin origin = {gf_namef("%s", role->engine->name), gf_namef("%s", machine),
                        gf_random(rng) % INT32_MAX + 1};
    gf_job job = {role->target, role->build, origin, role->longest_text,
                  .earlier_cases = role->target->cases};
    if (!gf_start_worker(s->worker, job, error))
        return false;
    *s = (gf_slice){s->worker, .role = role};
    role->active++;
    return lay_out(s, seconds, rng, error) && start_engine(s, origin.seed, error);
}

static bool fail_with_last_words(const gf_slice *s, gf_error *error) {
    enum { TAIL = 1200 };
    GF_AUTO(gf_text) log = {0};
    GF_AUTO(gf_text) shown = {0};
    gf_read_descriptor(&log, s->log);
    /* AFL++ colours its last words whatever it is told. */
    for (const char *at = gf_string(&log) + (log.size > TAIL ? log.size - TAIL : 0); *at; at++) {
        if (*at == '\033')
            at += strcspn(at, "mBh") - !at[strcspn(at, "mBh")];
        else if (*at == '\n' || (*at >= ' ' && *at <= '~'))
            gf_text_add(&shown, at, 1);
    }
    return gf_fail(error, "%s %s on %s (%s). Its last words:\n%s", s->role->engine->name,
                   s->cases > 0 ? "keeps dying" : "cannot start",
                   s->role->target->config->sim->name, gf_bridge_path(s->role->engine).s,
                   gf_string(&shown));
}

static void count_cases(gf_slice *s) {
    int64_t cases = s->worker->block->counts.cases;
    s->role->cases += cases - s->cases;
    s->cases = cases;
}

/* A worker's start, and its engine's, are no part of the time slice. */
bool gf_tend_slice(gf_slice *s, double elapsed, gf_error *error) {
    gf_role *role = s->role;
    const gf_engine_link *link = s->worker->start.memory;
    count_cases(s);
    if (s->cases > 0 || link->is_answering) {
        s->taken += elapsed;
        role->given += elapsed;
    } else if (s->worker->phase != GF_STARTING) {
        s->waited += elapsed;
        role->waited += elapsed;
    }
    bool has_engine_died = gf_process_wait(&s->engine, 0);
    if (s->is_ending || (!has_engine_died && s->worker->process.reaper))
        return s->waited < SECONDS_TO_FIRST_INPUT || fail_with_last_words(s, error);
    /* From 4.20 on, afl-fuzz runs an older target, but not for CmpLog. */
    if (has_engine_died && s->cases == 0 && !gf_was_killed(s->engine.exit) &&
        role->build.compares && !role->lacks_tracing) {
        role->lacks_tracing = true;
        gf_remark(role->target->config->remarks.s,
                  "%s would not start with its tracing of comparisons, and ran without",
                  role->engine->name);
    }
    role->restarts++;
    role->engine_deaths += has_engine_died && !gf_was_killed(s->engine.exit) &&
                           (s->engine.exit.status != 0 || s->cases == 0);
    gf_ask_slice_to_end(s);
    return role->engine_deaths < ENGINE_DEATHS_ALLOWED || fail_with_last_words(s, error);
}

bool gf_collect_finds(gf_slice *s, gf_error *error) {
    gf_path folder = gf_join(s->folder.s, s->role->engine->finds);
    GF_AUTO(gf_list) names = {0};
    GF_AUTO(gf_text) bytes = {0};
    struct stat status;
    if (fstat(s->log, &status) == 0 && status.st_size > LONGEST_LOG)
        gf_empty_file(s->log);
    bool ok = gf_list_folder(&names, folder.s, error);
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *name = names.items[i];
        /* An empty file is one that the engine is still writing, and "orig:" marks a seed. */
        if (gf_hashset_has(&s->collected, gf_hash_string(name)) || strstr(name, "orig:") ||
            !gf_read_file(&bytes, gf_join(folder.s, name).s, GF_UNHEEDED) ||
            (bytes.size == 0 && s->engine.reaper))
            continue;
        gf_hashset_add(&s->collected, gf_hash_string(name));
        ok = gf_seeds_offer(s->role->seeds, &bytes, s->sampled, error);
    }
    return ok;
}

void gf_ask_slice_to_end(gf_slice *s) {
    gf_process_stop(&s->engine);
    if (!s->is_ending)
        gf_close_engine_link(s->worker->start.memory);
    s->is_ending = true;
}

bool gf_end_slice(gf_slice *s, gf_pool *pool, gf_error *error) {
    gf_ask_slice_to_end(s);
    count_cases(s);
    bool ok =
        gf_end_worker(pool, s->worker, error) && (!*s->folder.s || gf_collect_finds(s, error));
    s->role->cpu_seconds += s->engine.cpu_seconds + s->worker->process.cpu_seconds;
    s->role->active--;
    if (*s->folder.s)
        gf_remove_tree(s->folder.s);
    gf_close(&s->log);
    gf_hashset_free(&s->collected);
    *s = (gf_slice){.worker = s->worker};
    return ok;
}
