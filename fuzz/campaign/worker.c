#include "campaign/worker.h"

#include "compare/remarks.h"
#include "executors/build/instrumented.h"
#include "host/install.h"
#include "host/scratch.h"
#include "input/codec.h"

#include <math.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    OWN_TIMEOUT = 5,
    PROGRAM_TIMEOUT = 100000, /* a program has its own */
    MOST_SEEDS = 4000,
    FALSE_STARTS_ALLOWED = 3,
    SECONDS_TO_FIRST_CASE = 120,
    LONGEST_LOG = 1 << 20,
};

/* As many as the role gets through in a fifth of a time slice. AFL++ runs each several times. */
static size_t affordable_seeds(const gf_worker *w) {
    const gf_role *role = w->role;
    if (gf_runs_in_process(role->config))
        return w->slice_left < 4 ? MOST_SEEDS / 10 : MOST_SEEDS;
    double rate = role->given > 0 ? (double)role->cases / role->given : 20;
    return (size_t)gf_clamp((int64_t)(rate * w->slice_left / 20), 8, MOST_SEEDS);
}

static bool lay_out(gf_worker *w, gf_worker_context *context, gf_error *error) {
    /* An engine that keeps dying may be dying of its seeds, so then it starts from almost none. */
    size_t most = w->deaths < 2 ? affordable_seeds(w) : 0;
    w->sampled = most < w->role->seeds->names.count;
    gf_hashset_free(&w->collected);
    if (!gf_scratch_folder(&w->folder, "worker", error))
        return false;
    gf_path mutator = gf_join(w->folder.s, "mutator.so");
    return gf_seeds_lay_out(w->role->seeds, gf_join(w->folder.s, "seeds").s, most, &context->rng,
                            error) &&
           gf_make_folders(gf_join(w->folder.s, "finds").s, error) &&
           gf_make_folders(gf_join(w->folder.s, "deaths").s, error) &&
           (symlink(gf_helper_path("afl-mutator.so").s, mutator.s) == 0 ||
            gf_fail_errno(error, "write", mutator.s));
}

/* It is built only once a time slice needs it. Without it, the time slice is like any other. */
static void add_comparing_module(gf_list *environment, const gf_config *config) {
    const gf_code *code = &config->subject;
    GF_AUTO(gf_executable) build = {0};
    gf_error why;
    bool is_built = code->is_model && gf_build_instrumented(&build, code, NULL,
                                                            gf_attempt_for_comparisons(code), &why);
    if (code->is_model && !is_built)
        gf_remark(config->remarks.s, "comparisons were not traced: %s", why.message);
    gf_list_addf(environment, GF_ENV_COMPARES "=%s",
                 is_built ? build.plain.items[GF_WORD_MODULE] : "");
}

static bool launch(gf_worker *w, gf_worker_context *context, gf_error *error) {
    const gf_role *role = w->role;
    if (!lay_out(w, context, error))
        return false;
    gf_list command = {0};
    gf_list environment = {0};
    w->seed = gf_random(&context->rng) % INT32_MAX + 1;
    double own_timeout = role->config->resources.seconds > 0
                             ? fmin(role->config->resources.seconds + 1, PROGRAM_TIMEOUT)
                             : OWN_TIMEOUT;
    gf_engine_run run = {gf_target_path(role->engine, role->build, role->config),
                         role->longest_text,
                         gf_runs_in_process(role->config) ? (int)own_timeout : PROGRAM_TIMEOUT,
                         w->seed, strcmp(role->build, GF_COMPARING) == 0};
    role->engine->configure(&command, &environment, &run);
    if (run.compares)
        add_comparing_module(&environment, role->config);
    gf_target_environment(&environment, role->config);
    gf_list_addf(&environment, GF_ENV_SHARED "=/proc/%d/fd/%d", getpid(), w->shared_file);
    gf_list_addf(&environment, GF_ENV_SCRATCH "=%s", w->folder.s);
    gf_empty_file(w->log);
    w->shared->busy = false;
    w->shared->cases = w->counted = 0;
    w->stalled = 0;
    w->cpu = (gf_cpu_watch){0};
    gf_launch spec = {.command = &command,
                      .has_sanitizer = gf_runs_in_process(role->config),
                      .environment = &environment,
                      .folder = w->folder.s,
                      .descriptors = {0, w->log, w->log},
                      .grace = 1};
    bool ok = gf_spawn(&w->process, &spec, error);
    gf_list_free(&command);
    gf_list_free(&environment);
    return ok;
}

bool gf_worker_begin(gf_worker *w, gf_role *role, double seconds, gf_worker_context *context,
                     gf_error *error) {
    if (w->shared)
        munmap(w->shared, w->shared_size);
    if (!w->log) {
        w->log = gf_memory_file();
        w->shared_file = gf_memory_file();
    }
    gf_empty_file(w->shared_file);
    w->shared_size = gf_worker_shared_size(role->longest_text);
    if (gf_tests_models(role->config))
        w->shared_size += gf_current_input_size(&role->seeds->domain);
    w->shared = gf_shared_memory(w->shared_file, w->shared_size);
    w->shared->longest_text = role->longest_text;
    w->shared->known = *role->tally;
    w->role = role;
    w->slice_left = seconds;
    w->slice_taken = 0;
    w->slice_cases = 0;
    w->deaths = 0;
    role->active++;
    return launch(w, context, error);
}

static void enqueue(const gf_worker *w, gf_worker_context *context, gf_pending_failure seen,
                    uint64_t bucket) {
    seen.origin = (gf_origin){gf_namef("%s", w->role->engine->name),
                              gf_namef("%s", context->machine), w->seed};
    gf_triage_queue_add(context->queue, w->role->config, &seen,
                        bucket + gf_hash_string(w->role->seeds->target.s));
}

static gf_text view_of(const gf_worker *w, size_t index, size_t size) {
    size_t longest = w->role->longest_text;
    return (gf_text){gf_shared_text(w->shared, longest, index), gf_shorter(size, longest), 0};
}

static bool is_subject(const gf_config *config, int id) {
    int count = config->subject.kind != GF_OWN;
    while (config->subject.kind == GF_OWN && config->sim->implementations[count].name)
        count++;
    return id >= GF_REFERENCE_ID && id < count;
}

/* A worker that has corrupted its memory may have written anything here. */
static void enqueue_published(const gf_worker *w, gf_worker_context *context, uint32_t number) {
    size_t place = number % GF_SHARED_FAILURES;
    gf_shared_failure next = w->shared->failures[place];
    gf_pending_failure seen = {.input = view_of(w, place, next.size),
                               .subject = is_subject(w->role->config, next.subject) ? next.subject
                                                                                    : GF_UNKNOWN_ID,
                               .confirmed = next.confirmed};
    next.failure.site[sizeof next.failure.site - 1] = '\0';
    next.failure.summary[sizeof next.failure.summary - 1] = '\0';
    if (next.failure.kind < GF_BROKEN)
        seen.failure = next.failure;
    enqueue(w, context, seen, next.bucket);
}

static void collect(gf_worker *w, gf_worker_context *context) {
    gf_worker_shared *shared = w->shared;
    for (int i = 0; i < GF_SHARED_FAILURES && shared->failures_read != shared->failures_written;
         i++) {
        enqueue_published(w, context, shared->failures_read);
        shared->failures_read++;
    }
    gf_extent_add(w->role->largest, shared->largest);
    uint64_t cases = shared->cases;
    w->role->cases += (int64_t)(cases - w->counted);
    w->slice_cases += (int64_t)(cases - w->counted);
    w->stalled = cases == w->counted ? w->stalled : 0;
    w->cpu = cases == w->counted ? w->cpu : (gf_cpu_watch){0};
    w->counted = cases;
    if (gf_tests_models(w->role->config))
        gf_watch_cpu(&w->cpu, gf_shared_hand(shared, w->role->longest_text));
}

/* Deaths are told apart, before triage, by the sanitizer's last word where the log has one. */
static uint64_t bucket_of_death(const gf_worker *w, const char *file_name) {
    gf_text log = {0};
    gf_read_descriptor(&log, w->log);
    const char *summary = strstr(gf_string(&log), "SUMMARY: ");
    const char *word = summary ? summary : file_name;
    gf_name name =
        gf_namef("%s %.*s", w->role->build, (int)strcspn(word, summary ? "\n" : ",-"), word);
    gf_text_free(&log);
    return gf_hash(name.s, strlen(name.s));
}

static bool collect_folder(gf_worker *w, gf_worker_context *context, bool deaths, gf_error *error) {
    gf_path folder =
        gf_join(w->folder.s, deaths ? w->role->engine->deaths : w->role->engine->finds);
    gf_list names = {0};
    gf_text bytes = {0};
    gf_error gone;
    bool ok = gf_list_folder(&names, folder.s, error);
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *name = names.items[i];
        uint64_t key = gf_hash(name, strlen(name)) + deaths;
        /* An empty file is one that the engine is still writing, and "orig:" marks a seed. */
        if (gf_hashset_has(&w->collected, key) || (!deaths && strstr(name, "orig:")) ||
            !gf_read_file(&bytes, gf_join(folder.s, name).s, &gone) ||
            (bytes.size == 0 && w->process.reaper))
            continue;
        gf_hashset_add(&w->collected, key);
        gf_pending_failure seen = {bytes, .subject = GF_UNKNOWN_ID, .deaths_only = true};
        if (deaths && w->role->engine->proves_crash(name))
            gf_set_failure(&seen.failure, GF_CRASH, "", "the %s build crashed under %s",
                           w->role->build, w->role->engine->name);
        if (deaths)
            enqueue(w, context, seen, bucket_of_death(w, name));
        else
            ok = gf_seeds_offer(w->role->seeds, &bytes, w->sampled, error);
    }
    gf_list_free(&names);
    gf_text_free(&bytes);
    return ok;
}

bool gf_worker_collect_files(gf_worker *w, gf_worker_context *context, gf_error *error) {
    struct stat status;
    if (fstat(w->log, &status) == 0 && status.st_size > LONGEST_LOG)
        gf_empty_file(w->log);
    /* A model dies of a mutant of the engine's input, and leaves that one in hand. */
    return collect_folder(w, context, false, error) &&
           (gf_tests_models(w->role->config) || collect_folder(w, context, true, error));
}

static void enqueue_game_in_hand(gf_worker *w, gf_worker_context *context) {
    const gf_domain *domain = &w->role->seeds->domain;
    gf_shared_failure death = gf_death_in_hand(w->shared);
    GF_AUTO(gf_pending_failure) seen = {.failure = death.failure, .subject = death.subject};
    GF_AUTO(gf_case) c = {0};
    gf_get_current_input(&c, gf_shared_hand(w->shared, w->role->longest_text), domain);
    gf_fit(&c, domain);
    seen.failure.cpu_seconds = w->cpu.seconds;
    gf_encode(&seen.input, domain, &c);
    enqueue(w, context, seen, death.bucket);
}

static void enqueue_current(gf_worker *w, gf_worker_context *context) {
    gf_pending_failure seen = {view_of(w, GF_TEXT_IN_HAND, w->shared->size_in_hand),
                               .subject = GF_UNKNOWN_ID,
                               .deaths_only = gf_tests_own_code(w->role->config)};
    if (!w->shared->busy || w->shared->confirming)
        return;
    if (gf_tests_models(w->role->config))
        enqueue_game_in_hand(w, context);
    else
        enqueue(w, context, seen, bucket_of_death(w, "stopped"));
}

static bool wind_up(gf_worker *w, gf_worker_context *context, gf_error *error) {
    collect(w, context);
    if (w->shared->confirming)
        enqueue_published(w, context, w->shared->failures_written);
    w->shared->confirming = false;
    w->role->cpu_seconds += w->process.cpu_seconds;
    w->process.cpu_seconds = 0;
    gf_tally_merge(w->role->tally, &w->shared->tally);
    memset(&w->shared->tally, 0, sizeof w->shared->tally);
    gf_merge_spreads(w->role->answers, &w->shared->answers);
    memset(&w->shared->answers, 0, sizeof w->shared->answers);
    bool ok = gf_worker_collect_files(w, context, error);
    gf_remove_tree(w->folder.s);
    return ok;
}

static bool fail_to_start(const gf_worker *w, gf_error *error) {
    enum { TAIL = 1200 };
    gf_text log = {0};
    gf_text shown = {0};
    gf_read_descriptor(&log, w->log);
    /* AFL++ colours its last words whatever it is told. */
    for (const char *at = gf_string(&log) + (log.size > TAIL ? log.size - TAIL : 0); *at; at++) {
        if (*at == '\033')
            at += strcspn(at, "mBh") - !at[strcspn(at, "mBh")];
        else if (*at == '\n' || (*at >= ' ' && *at <= '~'))
            gf_text_add(&shown, at, 1);
    }
    gf_set_error(error, "%s cannot start on %s (%s). Its last words:\n%s", w->role->engine->name,
                 w->role->config->sim->name,
                 gf_target_path(w->role->engine, w->role->build, w->role->config).s,
                 gf_string(&shown));
    gf_text_free(&log);
    gf_text_free(&shown);
    return false;
}

static bool restart(gf_worker *w, gf_worker_context *context, gf_error *error) {
    bool started = w->shared->cases > 0 || w->shared->busy;
    w->role->false_starts = started ? 0 : w->role->false_starts + !gf_was_killed(w->process.exit);
    if (w->role->false_starts == FALSE_STARTS_ALLOWED)
        return fail_to_start(w, error);
    enqueue_current(w, context);
    w->slice_cases += w->shared->busy; /* the case that killed it ran too */
    w->role->cases += w->shared->busy;
    w->role->restarts++;
    w->deaths++;
    return wind_up(w, context, error) && launch(w, context, error);
}

bool gf_worker_poll(gf_worker *w, double elapsed, gf_worker_context *context, gf_error *error) {
    double stalled = w->stalled += elapsed;
    double cpu_before = w->cpu.seconds;
    w->slice_left -= elapsed;
    w->slice_taken += elapsed;
    w->role->given += elapsed;
    collect(w, context);
    if (gf_process_wait(&w->process, 0))
        return restart(w, context, error);
    /* AFL++ keeps a hang to itself, and starts the next case when its time is up. */
    const double too_long = 1.5;
    const double too_busy = 0.5;
    if ((gf_runs_in_process(w->role->config) && w->stalled >= too_long &&
         stalled - elapsed < too_long) ||
        (w->cpu.seconds >= too_busy && cpu_before < too_busy))
        enqueue_current(w, context);
    return w->slice_cases > 0 || w->shared->busy || w->slice_taken < SECONDS_TO_FIRST_CASE ||
           fail_to_start(w, error);
}

bool gf_worker_end(gf_worker *w, gf_worker_context *context, gf_error *error) {
    if (w->stalled > 0.5 ||
        w->shared->death) /* it may be a hang that has not had the time to show */
        enqueue_current(w, context);
    gf_process_stop(&w->process);
    bool ok = wind_up(w, context, error);
    w->role->active--;
    w->role = NULL;
    return ok;
}

void gf_worker_close(gf_worker *w) {
    gf_process_stop(&w->process);
    gf_hashset_free(&w->collected);
    gf_close(&w->log);
    gf_close(&w->shared_file);
    if (w->shared)
        munmap(w->shared, w->shared_size);
}
