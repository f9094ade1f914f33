/* A probe: solves cases for gridfuzz, in one build.
 *
 *   probe-BUILD SIM                       serves requests; see executors/probe_messages.h
 *   probe-BUILD SIM IMPLEMENTATION FILE   solves one case, for a debugger */
#include "compare/executor.h"
#include "executors/probe_messages.h"
#include "input/reader.h"
#include "input/registry.h"
#include "runtime/protocol.h"
#include "support/files.h"

#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

__attribute__((visibility("default"))) const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return GF_SANITIZE_ALWAYS;
}

static gf_executor subject_at(const gf_simulation *sim, int64_t index) {
    if (index == GF_REFERENCE_ID)
        return gf_solver_executor("reference", sim->reference);
    return gf_solver_executor(sim->implementations[index].name, sim->implementations[index].solve);
}

static bool answer(const gf_simulation *sim, int64_t id, const gf_case *c) {
    static gf_result result;
    static gf_text out;
    gf_executor subject = subject_at(sim, id);
    gf_execute(&subject, &result, c, GF_RUN_WARM);
    const gf_outcome *outcome = &result.outcome;
    const gf_text *texts[] = {&outcome->answer, &outcome->steps, &outcome->route,
                              &outcome->route_answer};
    gf_reply reply = {{texts[0]->size, texts[1]->size, texts[2]->size, texts[3]->size}};
    gf_text_truncate(&out, 0);
    gf_text_add(&out, &reply, sizeof reply);
    for (size_t i = 0; i < GF_COUNT(texts); i++)
        gf_text_add(&out, texts[i]->data, texts[i]->size);
    return gf_write_all(GF_REPLY_DESCRIPTOR, out.data, out.size);
}

/* Unless the fork answers, the probe ends as the fork did. */
static bool answer_in_a_fork(const gf_simulation *sim, int64_t id, const gf_case *c) {
    enum { ANSWERED = 113 };
    int status = 0;
    pid_t child = fork();
    if (child == 0)
        _exit(answer(sim, id, c) ? ANSWERED : GF_EXIT_TROUBLE);
    if (child < 0 || waitpid(child, &status, 0) < 0)
        return false;
    if (WIFSIGNALED(status))
        raise(WTERMSIG(status));
    if (WEXITSTATUS(status) != ANSWERED)
        _exit(WEXITSTATUS(status));
    return true;
}

/* Waking a process on another core can cost more than a case. So a probe waits on its caller's
 * core, but solves with all of them, for the sake of any threads. */
static bool await_request(gf_request *request) {
    cpu_set_t all;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(request->core < 0 ? 0 : request->core, &one);
    bool has_moved = request->core >= 0 && sched_getaffinity(0, sizeof all, &all) == 0 &&
                     sched_setaffinity(0, sizeof one, &one) == 0;
    bool ok = gf_read_exactly(GF_REQUEST_DESCRIPTOR, request, sizeof *request);
    if (has_moved)
        sched_setaffinity(0, sizeof all, &all);
    return ok;
}

static int serve(const gf_simulation *sim) {
    gf_request request = {.core = -1};
    bool ok = gf_write_all(GF_REPLY_DESCRIPTOR, &(int32_t){0}, sizeof(int32_t));
    while (ok && await_request(&request)) {
        GF_AUTO(gf_case) c = {0}; /* anew, so that the cells, too, have exactly their size */
        gf_case_reset(&c, request.rows, request.columns);
        memcpy(c.header, request.header, sizeof c.header);
        ok = gf_read_exactly(GF_REQUEST_DESCRIPTOR, c.cells, gf_area(&c) * sizeof *c.cells);
        if (request.move_count > 0)
            gf_set_move_count(&c, request.move_count);
        for (size_t i = 0; i < request.move_count; i++)
            ok = ok && gf_read_exactly(GF_REQUEST_DESCRIPTOR, gf_move(&c, i), sizeof c.header);
        ok = ok && (request.in_a_fork ? answer_in_a_fork : answer)(sim, request.subject, &c);
    }
    return GF_EXIT_CLEAN;
}

static int solve_file(const gf_simulation *sim, const char *name, const char *path) {
    int64_t index = GF_REFERENCE_ID;
    for (int i = 0; sim->implementations[i].name; i++)
        if (strcmp(sim->implementations[i].name, name) == 0 &&
            gf_runs_here(&sim->implementations[i]))
            index = i;
    gf_executor subject = subject_at(sim, index);
    gf_domain domain;
    gf_error error;
    gf_case c = {0};
    gf_result result = {0};
    bool ok = (strcmp(subject.name, name) == 0 || gf_fail(&error, "%s does not run here", name)) &&
              gf_domain_init(&domain, sim, GF_SCOPE_FILE, NULL, &error) &&
              gf_read_case_file(&c, path, &domain, &error);
    if (ok) {
        gf_execute(&subject, &result, &c, GF_RUN_WARM);
        printf("%s%s", gf_string(&result.outcome.steps), gf_string(&result.outcome.answer));
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    gf_case_free(&c);
    gf_result_free(&result);
    return ok ? GF_EXIT_CLEAN : GF_EXIT_TROUBLE;
}

int main(int argc, char **argv) {
    const gf_simulation *sim = argc == 2 || argc == 4 ? gf_registered_named(argv[1]) : NULL;
    if (!sim) {
        fprintf(stderr, "usage: %s SIM IMPLEMENTATION FILE\n", argv[0]);
        return GF_EXIT_TROUBLE;
    }
    return argc == 2 ? serve(sim) : solve_file(sim, argv[2], argv[3]);
}
