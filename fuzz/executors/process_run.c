#include "executors/process_run.h"

#include "executors/build/watch.h"
#include "executors/ending.h"
#include "system/affinity.h"
#include "system/usage.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* Files in memory, at these descriptors of the child. Being files and not pipes, they can be opened
 * again as /dev/stdin, and a program that never reads or never stops writing blocks nothing. */
enum { INPUT, OUTPUT, ERRORS, ANSWER = GF_ANSWER_DESCRIPTOR };
static const int outputs[] = {OUTPUT, ERRORS, ANSWER};

/* Judges give deep recursion this much room. */
enum { STACK_SIZE = 256 << 20 };

static bool open_streams(gf_launcher *r, gf_error *error) {
    if (!gf_report_folder_open(&r->reports, error))
        return false;
    r->streams[INPUT] = gf_memory_file();
    for (size_t i = 0; i < GF_COUNT(outputs); i++)
        r->streams[outputs[i]] = gf_memory_file();
    if (r->build->is_instrumented || !r->build->is_native) {
        r->streams[GF_COVERAGE_DESCRIPTOR] = gf_memory_file();
        r->coverage = gf_shared_memory(r->streams[GF_COVERAGE_DESCRIPTOR], sizeof *r->coverage);
    }
    return true;
}

/* A small case costs less than a few system calls, so none is made that the last run did not make
 * necessary. */
static bool prepare(gf_launcher *r, gf_error *error) {
    if (!r->streams[INPUT] && !open_streams(r, error))
        return false;
    for (size_t i = 0; i < GF_COUNT(outputs); i++)
        if (r->sizes[outputs[i]] > 0)
            gf_empty_file(r->streams[outputs[i]]);
    int input = r->streams[INPUT];
    size_t size = r->input.size;
    if (pwrite(input, r->input.data, size, 0) != (ssize_t)size ||
        (size < r->sizes[INPUT] && ftruncate(input, (off_t)size) != 0) ||
        lseek(input, 0, SEEK_SET) != 0)
        return gf_fail_errno(error, "write", "the subject's input");
    r->sizes[INPUT] = size;
    if (r->coverage)
        memset(r->coverage, 0, offsetof(gf_run_counts, comparisons.operands));
    if (gf_workspace_is_fresh(&r->workspace))
        return true;
    gf_server_stop(&r->server);
    return gf_workspace_lay_out(&r->workspace, error);
}

static gf_launch launch_of(const gf_launcher *r, gf_list *environment, gf_start start) {
    bool warm = start == GF_START_WARM;
    gf_sanitize_subject(environment, start == GF_START_WATCHED ? GF_RUN_PLAIN : GF_RUN_WARM);
    gf_list_add_all(environment, &r->build->environment);
    gf_list_add(environment, "PYTHONDONTWRITEBYTECODE=1");
    gf_list_addf(environment, "OUTPUT_PATH=/dev/fd/%d", ANSWER);
    gf_list_addf(environment, GF_ENV_REUSE "=%d", warm ? r->reuse : GF_REUSE_NOTHING);
    if (r->tells_stack)
        gf_list_add(environment, "PYTHONFAULTHANDLER=1");
    if (r->seeks_lost_memory)
        gf_list_add(environment, GF_ENV_SEEK_LOST_MEMORY "=1");
    if (warm && r->build->is_native) /* or each case would bind its libraries anew */
        gf_list_add(environment, "LD_BIND_NOW=1");
    gf_launch launch = {.command = warm ? &r->build->warm : &r->build->plain,
                        .has_sanitizer = r->build->is_native && r->build->is_instrumented,
                        .environment = environment,
                        .folder = r->workspace.folder.s,
                        .only_writable = r->build->only_writable,
                        .memory_limit = r->resources.memory,
                        .file_limit = r->resources.output,
                        .stack_size = STACK_SIZE};
    if (r->workspace.command.count > 0)
        launch.command = &r->workspace.command;
    memcpy(launch.descriptors, r->streams, sizeof launch.descriptors);
    launch.descriptors[GF_REPORT_DESCRIPTOR] = r->reports.descriptor;
    return launch;
}

/* Returns true if it has ended in time, however. */
static bool run_warm(gf_launcher *r) {
    int32_t status = 0;
    int core = r->reuse == GF_REUSE_PROCESS ? gf_stay_on_core() : -1;
    uint8_t request = (uint8_t)(core < UINT8_MAX ? core + 1 : 0);
    gf_exchange exchange =
        gf_server_ask(&r->server, &request, 1, &status, sizeof status, r->seconds);
    r->watch = r->server.watch;
    r->exit = exchange == GF_REPLIED ? (gf_exit){.status = status} : r->server.process.exit;
    return exchange != GF_SERVER_SILENT;
}

/* Some languages shrug off a failed write, so the output is watched as well as limited. */
static bool wait_for_plain(gf_launcher *r, gf_process *process) {
    bool ended = false;
    r->watch = (gf_stopwatch){0};
    while (!ended && !gf_is_overdue(&r->watch, r->seconds)) {
        struct stat status;
        ended = gf_stopwatch_wait(&r->watch, process, process->ended);
        if (fstat(r->streams[OUTPUT], &status) == 0 && status.st_size >= r->resources.output)
            break;
    }
    if (!ended && r->tells_stack) { /* a JVM tells it and goes on */
        gf_signal_leaves(process->reaper, r->build->stack_signal);
        ended =
            gf_process_wait(process, r->build->stack_signal == SIGQUIT ? 1 : GF_SECONDS_TO_REPORT);
    }
    gf_process_stop(process);
    r->exit = process->exit;
    return ended;
}

static bool run_plain(bool *ended, gf_launcher *r, gf_start start, gf_error *error) {
    GF_AUTO(gf_list) environment = {0};
    gf_launch launch = launch_of(r, &environment, start);
    gf_process process;
    bool ok = (start != GF_START_WATCHED || gf_add_watcher(&launch, &environment, error)) &&
              gf_spawn(&process, &launch, error);
    if (ok)
        *ended = wait_for_plain(r, &process);
    if (start == GF_START_WATCHED)
        gf_end_watch(&r->files, &launch);
    return ok;
}

static void take_stream(gf_text *text, gf_launcher *r, int stream) {
    size_t before = text->size;
    gf_read_descriptor(text, r->streams[stream]);
    r->sizes[stream] = text->size - before;
}

static void collect(gf_result *result, gf_launcher *r, bool ended) {
    gf_text *answer = &result->outcome.answer;
    take_stream(answer, r, ANSWER);
    take_stream(answer, r, OUTPUT);
    if (r->sizes[ANSWER] > 0)
        gf_text_truncate(answer, r->sizes[ANSWER]);
    take_stream(&result->log, r, ERRORS);
    bool flooded = WIFSIGNALED(r->exit.status) && WTERMSIG(r->exit.status) == SIGXFSZ;
    for (size_t i = 0; i < GF_COUNT(outputs); i++)
        flooded |= (int64_t)r->sizes[outputs[i]] >= r->resources.output;
    bool ended_well = ended && !flooded && r->exit.status == 0 && !r->exit.out_of_memory;
    if (ended_well && result->was_warm)
        return;
    /* A wrapper, or a pipe, may hide the exit code of the program that a sanitizer stopped. */
    GF_AUTO(gf_text) report = gf_take_reports(&r->reports);
    if (ended_well && !gf_names_a_fault(&report))
        return;
    if (flooded)
        gf_set_failure(&result->ending, GF_CRASH, "output limit", "it went past the output limit");
    else if (!ended)
        gf_set_hang(&result->ending, &r->watch);
    else
        gf_read_ending(result, r->exit, &report);
}

/* Also clears what the server may have made of the case. */
static bool give_up_serving(gf_launcher *r, gf_error *error) {
    gf_server_stop(&r->server);
    r->reuse = GF_REUSE_NOTHING;
    for (size_t i = 0; i < GF_COUNT(outputs); i++)
        r->sizes[outputs[i]] = 1;
    GF_AUTO(gf_text) stale = gf_take_reports(&r->reports);
    gf_text_free(&stale);
    return prepare(r, error);
}

/* A program that takes over its own start never becomes a server. */
static bool ensure_server(gf_launcher *r, gf_error *error) {
    GF_AUTO(gf_list) environment = {0};
    return r->server.process.reaper ||
           gf_server_start(&r->server, launch_of(r, &environment, GF_START_WARM), error) ==
               GF_REPLIED ||
           give_up_serving(r, error);
}

void gf_name_low_stack_limit(const gf_launcher *r, gf_result *result) {
    struct rlimit limit;
    if (result->ending.kind == GF_CRASH &&
        gf_starts_with(result->ending.summary, "stack-overflow") &&
        getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_max < STACK_SIZE)
        gf_text_printf(&result->lacks,
                       "%s: has %llu KB of stack here (ulimit -s), where judges give %d MB",
                       gf_code_name(r->workspace.code), (unsigned long long)limit.rlim_max >> 10,
                       STACK_SIZE >> 20);
}

void gf_launcher_run(gf_launcher *r, gf_result *result, gf_start start) {
    gf_text_truncate(&result->outcome.answer, 0);
    gf_text_truncate(&result->log, 0);
    result->ending.kind = GF_PASS;
    gf_error error;
    bool ended = false;
    bool ok = prepare(r, &error);
    if (ok && start == GF_START_WARM && r->reuse != GF_REUSE_NOTHING)
        ok = ensure_server(r, &error);
    result->was_warm = start == GF_START_WARM && r->reuse != GF_REUSE_NOTHING;
    double began = gf_now();
    if (ok && result->was_warm)
        ended = run_warm(r);
    if (ok && result->was_warm && r->exit.status == GF_ONLY_PLAIN) {
        ok = give_up_serving(r, &error);
        result->was_warm = false;
    }
    if (ok && !result->was_warm)
        ok = run_plain(&ended, r, start == GF_START_WARM ? GF_START_PLAIN : start, &error);
    gf_set_time_taken(result, &r->watch, began);
    if (ok)
        collect(result, r, ended);
    else
        gf_set_failure(&result->ending, GF_BROKEN, "", "%s", error.message);
}

bool gf_launcher_read_input(const gf_launcher *r) {
    return lseek(r->streams[INPUT], 0, SEEK_CUR) > 0;
}

int gf_launcher_exit_code(const gf_launcher *r, const gf_result *result) {
    int status = r->exit.status;
    return result->ending.kind == GF_CRASH && WIFEXITED(status) ? WEXITSTATUS(status) : 0;
}

void gf_launcher_free(gf_launcher *r) {
    gf_use_all_cores();
    gf_server_stop(&r->server);
    for (int i = 0; i < GF_MAX_DESCRIPTORS; i++)
        gf_close(&r->streams[i]);
    if (r->coverage)
        munmap(r->coverage, sizeof *r->coverage);
    gf_report_folder_free(&r->reports);
    gf_workspace_free(&r->workspace);
    gf_text_free(&r->input);
    gf_text_free(&r->files);
}
