#include "run/solve.h"

#include "compare/trace.h"
#include "compare/views_text.h"
#include "executors/executor_set.h"
#include "executors/named_code.h"
#include "input/codec.h"
#include "input/reader.h"
#include "input/registry.h"
#include "store/guess.h"
#include "support/suggest.h"

enum { LONGEST_TRACE = 200 };

static bool choose(gf_executor *chosen, const gf_simulation *sim, const char *name,
                   gf_error *error) {
    gf_list known = {0};
    gf_text runnable = {0};
    gf_list_add(&known, "reference");
    *chosen = gf_solver_executor("reference", sim->reference);
    for (const gf_implementation *each = sim->implementations; each && each->name; each++) {
        gf_list_add(&known, each->name);
        if (!gf_runs_here(each))
            continue;
        gf_text_printf(&runnable, ", %s", each->name);
        if (name ? strcmp(name, each->name) == 0 : !each->is_slow)
            *chosen = gf_solver_executor(each->name, each->solve);
    }
    bool ok = !name || strcmp(name, chosen->name) == 0;
    if (!ok && gf_list_has(&known, name))
        gf_set_error(error, "this CPU cannot run %s; it runs reference%s", name,
                     gf_string(&runnable));
    else if (!ok)
        gf_fail_unknown(error, "implementation", name, &known);
    gf_list_free(&known);
    gf_text_free(&runnable);
    return ok;
}

static bool stream(gf_lines *lines, const gf_domain *domain, const char *name, FILE *out,
                   gf_error *error) {
    gf_stream rows;
    bool ok = gf_stream_open(&rows, lines, domain, error);
    rows.output = fileno(out);
    ok = ok && domain->sim->run(&rows, &rows.header, name);
    gf_stream_close(&rows);
    return ok;
}

typedef struct {
    gf_executor *subject;
    FILE *out;
} tracing;

static void trace_time(void *context, const gf_case *earlier, const char *label) {
    const tracing *t = context;
    GF_AUTO(gf_result) result = {0};
    gf_execute(t->subject, &result, earlier, GF_RUN_WARM);
    fprintf(t->out, "%s\n%s\n", label, gf_string(&result.outcome.answer));
}

static void trace(gf_executor *subject, const gf_domain *domain, const gf_case *c, FILE *out) {
    GF_AUTO(gf_text) grid = {0};
    gf_encode_grid(&grid, domain, c);
    fprintf(out, "start\n%s\n", grid.data);
    if (gf_visit_earlier_times(domain, c, LONGEST_TRACE, trace_time, &(tracing){subject, out}) > 0)
        fputs("...\n\n", out);
    if (domain->layout.clock != GF_NONE)
        fprintf(out, "%s\n", gf_time_label(domain, c).s);
}

static bool solve(gf_lines *lines, const gf_domain *domain, gf_executor *subject,
                  const gf_solve_plan *plan, gf_error *error) {
    GF_AUTO(gf_case) c = {0};
    GF_AUTO(gf_result) result = {0};
    if (!gf_read_case(&c, lines, domain, error))
        return false;
    if (plan->traced && subject->form != GF_FORM_VIEWS)
        trace(subject, domain, &c, plan->stream);
    gf_execute(subject, &result, &c, GF_RUN_WARM);
    if (result.ending.kind != GF_PASS)
        return gf_fail(error, "%s: %s", subject->name, result.ending.summary);
    if (plan->traced)
        fwrite(gf_string(&result.outcome.steps), 1, result.outcome.steps.size, plan->stream);
    GF_AUTO(gf_text) answer = gf_answer_text(domain, &result);
    fwrite(gf_string(&answer), 1, answer.size, plan->stream);
    return true;
}

bool gf_solve_file(gf_config *config, const gf_solve_plan *plan, gf_error *error) {
    const gf_simulation *sim = config->sim;
    gf_domain domain;
    gf_executor subject;
    if (!gf_file_domain(&domain, sim, error) || !gf_take_subject_for_reference(config, error) ||
        !gf_config_build(config, error) || !choose(&subject, sim, plan->implementation, error))
        return false;
    GF_AUTO(gf_executor_set) set = {0};
    gf_executor_set_open_reference(&set, config, &domain);
    if (gf_is_given(&config->reference))
        subject = *set.test.reference;
    subject.validator = set.test.reference->validator;
    bool streams = sim->run && !plan->traced && subject.solver && subject.solver != sim->reference;
    gf_lines lines;
    bool ok = gf_lines_open(&lines, plan->path, error) &&
              (streams ? stream(&lines, &domain, subject.name, plan->stream, error)
                       : solve(&lines, &domain, &subject, plan, error));
    if (!ok)
        gf_hint_at_other_simulation(error, sim, &lines.head);
    gf_lines_close(&lines);
    return ok;
}
