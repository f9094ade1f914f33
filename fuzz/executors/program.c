#include "executors/program.h"

#include "compare/remarks.h"
#include "input/codec.h"

#include <unistd.h>

/* A server is renewed often at first, so that even a short run sees many. One that most cases end
 * is slower than none. */
static void tend_server(gf_program *program) {
    enum { SHORTEST_LIFE = 4, LONGEST_LIFE = 1024, EXITS_FORGIVEN = 4 };
    gf_launcher *launcher = &program->launcher;
    program->warm_runs++;
    if (!launcher->server.process.reaper && launcher->exit.status == 0 &&
        2 * ++program->server_exits > program->warm_runs + 2 * EXITS_FORGIVEN)
        launcher->reuse = GF_REUSE_NOTHING;
    if (launcher->build->renews_server &&
        ++program->server_runs >= gf_clamp(program->warm_runs / 16, SHORTEST_LIFE, LONGEST_LIFE)) {
        program->server_runs = 0;
        gf_server_stop(&launcher->server);
    }
}

/* Beside such a case a new interpreter costs little, and a second run in one would cost much. */
static bool is_slow_script(const gf_program *program) {
    const double slow = 0.1;     /* seconds */
    const double warming_up = 1; /* an interpreter's first runs are its slowest */
    return !program->launcher.build->is_native &&
           program->seconds > warming_up + slow * (double)program->runs;
}

/* Returns true if the workspace has changed, so that the run does not count. */
static bool run_once(gf_program *program, gf_result *result, gf_start start) {
    gf_launcher *launcher = &program->launcher;
    gf_launcher_run(launcher, result, start);
    if (result->was_warm)
        tend_server(program);
    result->set_up_changed =
        result->ending.kind != GF_BROKEN && gf_command_has_changed(&launcher->workspace);
    gf_text_truncate(&result->lacks, 0);
    if (!result->set_up_changed)
        gf_supply_module(&program->supplies, launcher, result);
    gf_name_low_stack_limit(launcher, result);
    if (program->runs == 1 && launcher->sizes[GF_ANSWER_DESCRIPTOR] > 0 &&
        launcher->workspace.outputs.count == 0 && launcher->workspace.code->kind != GF_LINK)
        gf_remark(program->remarks,
                  "%s writes its answer to OUTPUT_PATH, which only HackerRank sets",
                  gf_code_name(launcher->workspace.code));
    bool printed = launcher->sizes[STDOUT_FILENO] > 0;
    if (start == GF_START_WATCHED && !result->set_up_changed && result->ending.kind != GF_BROKEN)
        gf_supply_files(&program->supplies, launcher, result, program->remarks);
    program->supplies.has_printed |= printed && !result->set_up_changed;
    return result->set_up_changed;
}

/* The first run is watched, so that the program has its files before any answer counts. */
static void solve(gf_executor *self, gf_result *result, const gf_case *c, gf_run_mode mode) {
    gf_program *program = self->context;
    gf_launcher *launcher = &program->launcher;
    bool is_first = program->runs++ == 0;
    gf_start start = mode == GF_RUN_PLAIN || is_first ? GF_START_WATCHED : GF_START_WARM;
    gf_encode(&launcher->input, program->domain, c);
    gf_text_copy(&result->input, &launcher->input);
    gf_text_truncate(&launcher->input, launcher->input.size - self->omits_last_newline);
    launcher->seconds = gf_timeout_of(self, program->domain, c, mode);
    launcher->tells_stack = self->tells_stack;
    bool starts_anew = start == GF_START_WARM && is_slow_script(program);
    if (starts_anew)
        gf_server_stop(&launcher->server);
    bool changed = false;
    while (run_once(program, result, start))
        changed = true;
    result->set_up_changed = changed;
    bool is_counted = result->was_warm && launcher->coverage;
    self->edges = gf_counts_in_words(is_counted ? launcher->coverage->edges : NULL,
                                     is_counted ? GF_COVERAGE_SIZE : 0);
    self->comparisons = is_counted ? &launcher->coverage->comparisons : NULL;
    result->reached_new_code =
        gf_reach_edges(&program->reached, self->edges.items, self->edges.count);
    result->was_warm &= !starts_anew;
    program->seconds += result->ending.kind == GF_PASS && !is_first ? result->seconds : 0;
    /* A table that each run builds anew is kept too, so that leads to ever fewer audits. */
    if (is_counted && launcher->coverage->bytes_kept > 0)
        result->has_kept_memory =
            __builtin_popcountll(++program->keeping_runs) == 1 || result->reached_new_code;
}

/* The function is called again with its globals as it has left them, so it may well never end. */
static void seek_lost_memory(gf_executor *self, gf_result *result, const gf_case *c) {
    gf_program *program = self->context;
    gf_launcher *launcher = &program->launcher;
    gf_encode(&launcher->input, program->domain, c);
    launcher->seconds = 1 + 6 * self->slowest;
    launcher->seeks_lost_memory = true;
    gf_launcher_run(launcher, result, GF_START_WATCHED);
    launcher->seeks_lost_memory = false;
}

static void restart(gf_executor *self) {
    gf_server_stop(&((gf_program *)self->context)->launcher.server);
}

static bool is_set_up(const gf_executor *self) {
    return ((const gf_program *)self->context)->launcher.server.process.reaper != 0;
}

static bool cool_down(gf_executor *self) {
    gf_launcher *launcher = &((gf_program *)self->context)->launcher;
    if (launcher->reuse == GF_REUSE_NOTHING)
        return false;
    launcher->reuse--;
    gf_server_stop(&launcher->server);
    return true;
}

gf_executor gf_program_executor(gf_program *program, const gf_code *code,
                                const gf_executable *executable, const gf_domain *domain,
                                gf_resource_limits resources, const char *remarks) {

    *program = (gf_program){.domain = domain,
                            .remarks = remarks,
                            .launcher = {.build = executable,
                                         .resources = resources,
                                         .workspace.code = code,
                                         .reuse = executable->reuse}};
    /* The reference may be many times slower than a judge allows. */
    gf_time_rates by_size = {.base = 2 + 10 * resources.time_limit, .per_cell = 7e-4};
    return (gf_executor){
        .name = gf_code_name(code),
        .build = executable->name.s,
        .form = GF_FORM_PRINTED,
        .may_vary = true,
        .is_opaque = true,
        .is_instrumented = executable->is_instrumented,
        .is_slow = executable->is_slow,
        .stack_signal = executable->stack_signal,
        .timeout = gf_time_rates_under(resources, by_size),
        .by_hand_use = executable->is_native ? GF_DEBUG_WITH_INPUT : GF_RUN_WITH_INPUT,
        .by_hand = &executable->by_hand,
        .solve = solve,
        .cool_down = cool_down,
        .restart = restart,
        .is_set_up = is_set_up,
        .seek_lost_memory = gf_can_find_lost_memory(code, executable) ? seek_lost_memory : NULL,
        .context = program};
}

void gf_program_free(gf_program *program) {
    gf_launcher_free(&program->launcher);
    gf_supplies_free(&program->supplies);
}
