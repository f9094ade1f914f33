/* A model probe: runs models for gridfuzz, with the sanitizers' runtime or without.
 *
 *   model-probe-BUILD MODULE FOLDER DESCRIPTION FILE            runs one case, for a debugger
 *   model-probe-BUILD MODULE FOLDER DESCRIPTION --serve LIMITS  see executors/models/messages.h
 *   model-probe-BUILD --screen JOB SETUP                        see run/model_job.h */
#include "compare/views_text.h"
#include "executors/sanitizers.h"
#include "input/reader.h"
#include "run/model_job.h"
#include "store/config.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

__attribute__((visibility("default"))) const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return GF_SANITIZE_ALWAYS;
}

static struct {
    gf_current_input *current;
    gf_config config;
    gf_domain domain;
    gf_module module;
    gf_game game;
    gf_recording *views;
    gf_case c;

    gf_screen screen;
    gf_jobs *jobs;
    gf_job *job;
} probe;

static void *map(int descriptor) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        _exit(GF_EXIT_TROUBLE);
    void *memory =
        mmap(NULL, (size_t)status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    if (memory == MAP_FAILED)
        _exit(GF_EXIT_TROUBLE);
    return memory;
}

static int run_model(gf_model_request *request) {
    if (request->task == GF_DO_NOTHING)
        return true;
    gf_get_current_input(&probe.c, probe.current, &probe.domain);
    if (request->task == GF_RUN_MOVES)
        gf_run_game(&probe.game, &probe.module, probe.views, &probe.c);
    else if (request->task == GF_FIND_ILLEGAL)
        gf_run_legal_moves(&probe.game, &probe.module, probe.views, &probe.c);
    else
        return gf_filter_moves(&probe.game, &probe.module, probe.views, &probe.c,
                               request->task == GF_REDRAW_ILLEGAL ? &request->rng : NULL);
    return true;
}

/* Glue that never frees its state would fill the memory, so a process that has grown is renewed. */
static int run_screen(gf_model_request *request) {
    struct rusage usage;
    gf_screen_end end = gf_screen_cases(&probe.screen, probe.job, probe.jobs);
    getrusage(RUSAGE_SELF, &usage);
    request->is_last = usage.ru_maxrss > probe.config.resources.memory / 4 / 1024;
    return (int)end;
}

typedef enum { IDLE, BUSY, CLOSED } state;
typedef int handler(gf_model_request *request);

static _Noreturn void answer_requests(handler *handle, volatile state *now, bool is_alone) {
    gf_model_request request = {0};
    while (!request.is_last && gf_read_exactly(GF_REQUEST_DESCRIPTOR, &request, sizeof request)) {
        *now = BUSY;
        gf_model_reply reply = {.result = handle(&request)};
        reply.is_over = is_alone && request.is_last;
        *now = IDLE;
        gf_write_all(GF_REPLY_DESCRIPTOR, &reply, sizeof reply);
    }
    *now = request.is_last ? IDLE : CLOSED;
    _exit(GF_EXIT_CLEAN);
}

/* Cases run in forks, so a new process costs no loading and no set-up. Threads would not
 * survive a fork, so a model that has started any stays where it is. */
static int serve(handler *handle) {
    volatile state *now = gf_shared_memory(0, sizeof *now);
    signal(SIGXFSZ, SIG_IGN); /* a model may write what it likes on standard error */
    gf_write_all(GF_REPLY_DESCRIPTOR, &(int32_t){0}, sizeof(int32_t));
    if (gf_has_started_threads())
        answer_requests(handle, now, true);
    while (*now != CLOSED) {
        gf_model_reply death = {.died = true};
        pid_t child = fork();
        if (child == 0)
            answer_requests(handle, now, false);
        if (child < 0 || waitpid(child, &death.status, 0) < 0)
            return GF_EXIT_TROUBLE;
        if (*now == BUSY) {
            *now = IDLE;
            gf_write_all(GF_REPLY_DESCRIPTOR, &death, sizeof death);
        }
    }
    return GF_EXIT_CLEAN;
}

static int serve_screen(const char *job, const char *config) {
    gf_error error;
    probe.current = map(GF_HAND_DESCRIPTOR);
    probe.jobs = map(GF_RESULTS_DESCRIPTOR);
    probe.job = &probe.jobs->jobs[strtol(job, NULL, 10)];
    gf_screen_counts counts = {&probe.jobs->known, &probe.job->tally, &probe.jobs->known_signals,
                               &probe.job->largest};
    if (!gf_built_config_parse(&probe.config, config, &error) ||
        !gf_screen_open(&probe.screen, &probe.config, probe.current, counts, &error))
        gf_refuse_model(probe.current, "cannot be tested: %s", error.message);
    gf_screen_load(&probe.screen);
    return serve(run_screen);
}

static bool load(char **words, const char *limits, gf_error *error) {
    if (!gf_config_choose(&probe.config, words[GF_WORD_DESCRIPTION], error) ||
        !gf_domain_init(&probe.domain, probe.config.sim, GF_SCOPE_JUDGE, limits, error))
        return false;
    probe.current =
        probe.current ? probe.current : gf_shared_memory(0, gf_current_input_size(&probe.domain));
    gf_game_init(&probe.game, &probe.domain, probe.current);
    probe.module = gf_load_module(words, GF_FIRST_BUILD, probe.current);
    return true;
}

static int serve_model(char **words, const char *limits) {
    gf_error error;
    probe.current = map(GF_HAND_DESCRIPTOR);
    probe.views = map(GF_RESULTS_DESCRIPTOR);
    if (!load(words, limits, &error))
        gf_refuse_model(probe.current, "cannot be tested: %s", error.message);
    return serve(run_model);
}

static int run_file(char **words, const char *path) {
    gf_error error;
    if (!load(words, NULL, &error) || !gf_read_case_file(&probe.c, path, &probe.domain, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return GF_EXIT_TROUBLE;
    }
    probe.views = gf_shared_memory(0, sizeof *probe.views);
    gf_set_current_input(probe.current, &probe.domain, &probe.c);
    gf_run_game(&probe.game, &probe.module, probe.views, &probe.c);
    gf_result result = {.views = {probe.views->data, probe.views->size, 0}};
    GF_AUTO(gf_text) text = gf_answer_text(&probe.domain, &result);
    return fputs(gf_string(&text), stdout) < 0 ? GF_EXIT_TROUBLE : GF_EXIT_CLEAN;
}

int main(int argc, char **argv) {
    if (argc == 4 && strcmp(argv[1], "--screen") == 0)
        return serve_screen(argv[2], argv[3]);
    if (argc == GF_MODEL_WORDS + 2 && strcmp(argv[GF_MODEL_WORDS], "--serve") == 0)
        return serve_model(argv, argv[GF_MODEL_WORDS + 1]);
    if (argc == GF_MODEL_WORDS + 1)
        return run_file(argv, argv[GF_MODEL_WORDS]);
    fprintf(stderr, "usage: %s MODULE FOLDER DESCRIPTION FILE\n", argv[0]);
    return GF_EXIT_TROUBLE;
}
