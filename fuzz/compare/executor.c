#include "compare/executor.h"

#include "input/moves.h"

void gf_outcome_step(gf_outcome *outcome, const char *label, const char *lines, size_t size) {
    gf_text_puts(&outcome->steps, label);
    gf_text_add(&outcome->steps, "\n", 1);
    gf_text_add(&outcome->steps, lines, size);
    gf_text_add(&outcome->steps, "\n", 1);
}

bool gf_next_step(gf_span *label, gf_span *lines, gf_span *rest) {
    bool any = gf_next_line(label, rest);
    const char *end = memmem(rest->data, rest->size, "\n\n", 2);
    *lines = gf_span_take(rest, end ? (size_t)(end - rest->data) + 1 : rest->size, 1);
    return any;
}

void gf_result_free(gf_result *result) {
    gf_text_free(&result->outcome.answer);
    gf_text_free(&result->outcome.steps);
    gf_text_free(&result->outcome.route);
    gf_text_free(&result->outcome.route_answer);
    gf_text_free(&result->views_copy);
    gf_text_free(&result->input);
    gf_text_free(&result->log);
    gf_text_free(&result->lacks);
}

const char *gf_subject_name(const gf_simulation *sim, int id) {
    return id == GF_REFERENCE_ID ? "reference" : sim->implementations[id].name;
}

const char *gf_stored_name(const gf_executor *subject) {
    return subject->id == GF_REFERENCE_ID ? "reference" : subject->name;
}

static void solve_locally(gf_executor *self, gf_result *result, const gf_case *c,
                          gf_run_mode mode) {
    (void)mode;
    self->solver(&result->outcome, c);
}

gf_executor gf_solver_executor(const char *name, gf_solver *solver) {
    return (gf_executor){.name = name, .build = "", .solve = solve_locally, .solver = solver};
}

void gf_result_clear(gf_result *result) {
    gf_outcome *outcome = &result->outcome;
    gf_text *texts[] = {&outcome->answer, &outcome->steps, &outcome->route, &outcome->route_answer,
                        &result->input,   &result->log,    &result->lacks};
    for (size_t i = 0; i < GF_COUNT(texts); i++)
        if (texts[i]->size > 0)
            gf_text_truncate(texts[i], 0);
    result->views = (gf_span){"", 0};
    result->seconds = 0;
    result->was_warm = result->has_kept_memory = result->reached_new_code = result->set_up_changed =
        false;
    result->ending.kind = GF_PASS;
}

gf_legality gf_legality_for(const gf_executor *subject, gf_failure *why, const gf_case *c) {
    return subject->validator ? subject->validator->ask(subject->validator, why, c) : GF_LEGAL;
}

double gf_timeout_of(const gf_executor *executor, const gf_domain *domain, const gf_case *c,
                     gf_run_mode mode) {
    const gf_time_rates *rates = &executor->timeout;
    double size = (double)gf_case_size(c);
    double steps = (double)gf_count_steps(domain, c);
    double for_moves = domain->layout.moves ? rates->per_move * steps : 0;
    double full = rates->base + size * (rates->per_cell + rates->per_cell_and_step * steps) +
                  for_moves + executor->extra_seconds;
    double brief = 0.1 + 3 * executor->slowest + 2e-5 * size + for_moves;
    return mode == GF_RUN_SHORT && brief < full ? brief : full;
}

void gf_execute(gf_executor *subject, gf_result *result, const gf_case *c, gf_run_mode mode) {
    gf_result_clear(result);
    result->outcome.solver = subject->name;
    result->form = subject->form;
    if (gf_legality_for(subject, &result->ending, c) == GF_LEGAL)
        subject->solve(subject, result, c, mode);
    subject->ran_warm = result->was_warm;
    subject->warm_runs += subject->ran_warm;
    if (result->seconds > subject->slowest && result->ending.kind == GF_PASS)
        subject->slowest = result->seconds;
}
