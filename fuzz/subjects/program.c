#include "subjects/program.h"

#include "host/scratch.h"
#include "input/codec.h"
#include "subjects/ending.h"
#include "subjects/sanitizers.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Files in memory, at these descriptors of the child. Being files and not pipes, they can be opened
 * again as /dev/stdin, and a program that never reads or never stops writing blocks nothing. */
enum {
    INPUT = 0,
    OUTPUT = 1,
    ERRORS = 2,
    COVERAGE = GF_COVERAGE_DESCRIPTOR,
    ANSWER_FILE = GF_ANSWER_DESCRIPTOR
};

/* Judges give deep recursion this much room. */
enum { STACK_SIZE = 256 << 20 };

static gf_path working_folder(const gf_program *program) {
    return gf_join(program->folder.s, "run");
}

/* The folder's time is set to zero, so any file that a case adds or removes shows. */
static bool folder_is_fresh(const gf_program *program) {
    struct stat status;
    return program->folder.s[0] && stat(working_folder(program).s, &status) == 0 &&
           status.st_mtime == 0;
}

static bool link_all(const char *folder, const gf_list *names, const char *stream,
                     gf_error *error) {
    for (size_t i = 0; i < names->count; i++)
        if (!gf_link_to_stream(folder, names->items[i], stream, error))
            return false;
    return true;
}

static bool lay_out_folder(gf_program *program, gf_error *error) {
    gf_server_stop(&program->server);
    if (!program->folder.s[0] && !gf_scratch_folder(&program->folder, "subject", error))
        return false;
    gf_path folder = working_folder(program);
    gf_remove_tree(folder.s);
    return link_all(folder.s, &program->code->output_names, gf_pathf("/dev/fd/%d", ANSWER_FILE).s,
                    error) &&
           link_all(folder.s, &program->code->input_names, "/dev/stdin", error) &&
           (utimensat(AT_FDCWD, folder.s, (struct timespec[2]){{0, 0}, {0, 0}}, 0) == 0 ||
            gf_fail_errno(error, "write", folder.s));
}

static bool prepare_run(gf_program *program, const gf_case *c, gf_error *error) {
    static const int used[] = {INPUT, OUTPUT, ERRORS, ANSWER_FILE};
    for (size_t i = 0; i < GF_COUNT(used); i++) {
        int *stream = &program->streams[used[i]];
        if (!*stream)
            *stream = gf_memory_file();
        gf_empty_file(*stream);
    }
    if (!program->coverage) {
        program->streams[COVERAGE] = gf_memory_file();
        program->coverage = gf_shared_memory(program->streams[COVERAGE], GF_COVERAGE_SIZE);
    }
    gf_encode(&program->input, program->domain, c);
    ssize_t size = (ssize_t)program->input.size - program->omits_last_newline;
    if (pwrite(program->streams[INPUT], program->input.data, (size_t)size, 0) != size)
        return gf_fail_errno(error, "write", "the subject's input");
    return folder_is_fresh(program) || lay_out_folder(program, error);
}

static bool start(gf_program *program, gf_process *plain, gf_run_mode mode, gf_error *error) {
    gf_path folder = working_folder(program);
    gf_list environment = {0};
    gf_sanitize_subject(&environment, mode);
    gf_list_add(&environment, "PYTHONDONTWRITEBYTECODE=1");
    gf_list_addf(&environment, "OUTPUT_PATH=/dev/fd/%d", ANSWER_FILE);
    gf_list_addf(&environment, GF_ENV_REUSE "=%d", plain ? GF_REUSE_NOTHING : program->reuse);
    if (!plain && program->code->is_native) /* or each case would bind its libraries anew */
        gf_list_add(&environment, "LD_BIND_NOW=1");
    gf_launch launch = {.command = plain ? &program->code->plain : &program->code->warm,
                        .environment = &environment,
                        .folder = folder.s,
                        .memory_limit = program->resources.memory,
                        .file_limit = program->resources.output,
                        .stack_size = STACK_SIZE};
    memcpy(launch.descriptors, program->streams, sizeof launch.descriptors);
    bool ok =
        plain ? gf_spawn(plain, &launch, error) : gf_server_start(&program->server, launch, error);
    gf_list_free(&environment);
    return ok;
}

static double time_limit(const gf_program *program, const gf_case *c, gf_run_mode mode) {
    double full =
        program->resources.seconds > 0 ? program->resources.seconds : 2 + 7e-4 * (double)gf_area(c);
    double hurried = 0.1 + 3 * program->slowest;
    return mode == GF_RUN_SHORT && hurried < full ? hurried : full;
}

static bool overflowed(const gf_program *program, int stream) {
    struct stat status;
    return fstat(program->streams[stream], &status) == 0 &&
           status.st_size >= program->resources.output;
}

typedef struct {
    bool answered; /* in time, however it ended */
    gf_exit exit;
} run;

static bool run_warm(run *r, gf_program *program, double seconds, gf_error *error) {
    if (!program->server.process.reaper && !start(program, NULL, GF_RUN_WARM, error))
        return false;
    memset(program->coverage, 0, GF_COVERAGE_SIZE);
    int32_t status = 0;
    gf_exchange exchange = gf_server_ask(&program->server, "", 1, &status, sizeof status, seconds);
    r->answered = exchange != GF_SERVER_SILENT;
    r->exit = exchange == GF_REPLIED ? (gf_exit){.status = status} : program->server.process.exit;
    return true;
}

/* Some languages shrug off a failed write, so the output is watched as well as limited. */
static bool run_plain(run *r, gf_program *program, double seconds, gf_run_mode mode,
                      gf_error *error) {
    enum { LOOKS_PER_SECOND = 10 };
    gf_process process;
    if (!start(program, &process, mode, error))
        return false;
    for (int looks = (int)(seconds * LOOKS_PER_SECOND) + 1; looks > 0 && !r->answered; looks--) {
        r->answered = gf_process_wait(&process, 1.0 / LOOKS_PER_SECOND);
        if (overflowed(program, OUTPUT))
            break;
    }
    gf_process_stop(&process);
    r->exit = process.exit;
    return true;
}

/* A shell or an interpreter that cannot find its program says nothing about the case. */
static bool never_started(const gf_program *program, const gf_result *result, gf_exit exit) {
    static const char *const complaints[] = {": can't open file '", "No module named",
                                             "Cannot find module",
                                             "Could not find or load main class"};
    bool found = program->code->kind == GF_COMMAND && WIFEXITED(exit.status) &&
                 WEXITSTATUS(exit.status) == 127;
    for (size_t i = 0; i < GF_COUNT(complaints); i++)
        found = found || strstr(gf_string(&result->log), complaints[i]);
    return found;
}

static void collect(gf_result *result, const gf_program *program, run r, double seconds) {
    bool flooded = overflowed(program, OUTPUT) || overflowed(program, ERRORS) ||
                   overflowed(program, ANSWER_FILE);
    size_t most = flooded ? GF_LONGEST_LOG : (size_t)program->resources.output;
    gf_read_descriptor(&result->outcome.answer, program->streams[ANSWER_FILE], most);
    if (result->outcome.answer.size == 0)
        gf_read_descriptor(&result->outcome.answer, program->streams[OUTPUT], most);
    gf_read_descriptor(&result->log, program->streams[ERRORS], GF_LONGEST_LOG);
    if (flooded)
        gf_set_failure(&result->ending, GF_CRASH, "output limit", "it went past the output limit");
    else if (!r.answered)
        gf_set_hang(result, seconds);
    else if (r.exit.status != 0 && never_started(program, result, r.exit))
        gf_set_failure(
            &result->ending, GF_BROKEN, "",
            "%s: lacks a file. It runs in a scratch folder, so name files by their full paths:\n%s",
            gf_code_name(program->code), gf_string(&result->log));
    else if (r.exit.status != 0 || r.exit.out_of_memory)
        gf_read_ending(result, r.exit);
}

static void run_once(gf_program *program, gf_result *result, const gf_case *c, gf_run_mode mode,
                     bool warm) {
    double seconds = time_limit(program, c, mode);
    double began = gf_now();
    gf_error error;
    run r = {0};
    if (!prepare_run(program, c, &error) ||
        !(warm ? run_warm(&r, program, seconds, &error)
               : run_plain(&r, program, seconds, mode, &error))) {
        gf_set_failure(&result->ending, GF_BROKEN, "", "%s", error.message);
        return;
    }
    collect(result, program, r, seconds);
    if (result->ending.kind == GF_PASS && gf_now() - began > program->slowest)
        program->slowest = gf_now() - began;
}

/* A warm run must not flatter a program, so the 1st, 4th, 16th... that end well are repeated in a
 * plain one. If that goes otherwise, it stands, and all later runs are plain. */
static void solve(gf_subject *self, gf_result *result, const gf_case *c, gf_run_mode mode) {
    gf_program *program = self->context;
    bool warm = mode != GF_RUN_PLAIN && program->reuse > 0;
    run_once(program, result, c, mode, warm);
    if (!warm || result->ending.kind != GF_PASS || ++program->warm_runs < 4 * program->last_audit)
        return;
    program->last_audit = program->warm_runs;
    GF_AUTO(gf_result) warm_result = {.form = result->form};
    gf_text_copy(&warm_result.outcome.answer, &result->outcome.answer);
    run_once(program, result, c, GF_RUN_WARM, false);
    if (!gf_agree(&(gf_comparator){program->domain}, result, &warm_result))
        program->reuse = GF_REUSE_NOTHING;
}

static bool cool_down(gf_subject *self) {
    gf_program *program = self->context;
    bool was_warm = program->reuse > 0;
    program->reuse -= was_warm;
    gf_server_stop(&program->server);
    return was_warm;
}

gf_subject gf_program_subject(gf_program *program, const gf_code *code, const gf_domain *domain,
                              gf_resource_limits resources) {
    *program =
        (gf_program){.code = code, .domain = domain, .resources = resources, .reuse = code->reuse};
    return (gf_subject){.name = gf_code_name(code),
                        .build = "",
                        .form = GF_FORM_PRINTED,
                        .may_vary = true,
                        .is_opaque = true,
                        .solve = solve,
                        .cool_down = cool_down,
                        .context = program};
}

bool gf_minds_last_newline(gf_subject *subject, const gf_case *c, const gf_result *expected) {
    if (subject->solve != solve)
        return false;
    gf_program *program = subject->context;
    gf_result result = {0};
    program->omits_last_newline = true;
    gf_solve(subject, &result, c, GF_RUN_SHORT);
    program->omits_last_newline = false;
    bool right = gf_agree(&(gf_comparator){program->domain}, expected, &result);
    gf_result_free(&result);
    return right;
}

void gf_program_free(gf_program *program) {
    gf_server_stop(&program->server);
    for (int i = 0; i < GF_MAX_DESCRIPTORS; i++)
        gf_close(&program->streams[i]);
    if (program->coverage)
        munmap(program->coverage, GF_COVERAGE_SIZE);
    if (program->folder.s[0])
        gf_remove_tree(program->folder.s);
    gf_text_free(&program->input);
}
