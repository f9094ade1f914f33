#include "compare/verdict.h"

#include "compare/answers.h"

/* With GF_SOME_PROPERTIES, one case in this many is held to one property. */
enum { PROPERTY_ODDS = 4, CONFIRMING_RUNS = 4, SELF_CHECK_ODDS = 16 };

const char *gf_kind_name(gf_kind kind) {
    static const char *const names[] = {"pass",      "mismatch", "property", "crash",
                                        "sanitizer", "hang",     "flaky",    "broken"};
    return names[kind];
}

void gf_set_failure(gf_failure *failure, gf_kind kind, const char *site, const char *format, ...) {
    gf_failure made = {.kind = kind};
    gf_format(made.site, sizeof made.site, "%s", site);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.summary, sizeof made.summary, format, arguments);
    va_end(arguments);
    *failure = made;
}

void gf_outcome_step(gf_outcome *outcome, const char *label, const char *lines, size_t size) {
    gf_text_puts(&outcome->steps, label);
    gf_text_add(&outcome->steps, "\n", 1);
    gf_text_add(&outcome->steps, lines, size);
    gf_text_add(&outcome->steps, "\n", 1);
}

void gf_outcome_route(gf_outcome *outcome, const char *route, const char *answer, size_t size) {
    bool agrees =
        size == outcome->answer.size && memcmp(answer, gf_string(&outcome->answer), size) == 0;
    if (!agrees && outcome->route.size == 0) {
        gf_text_puts(&outcome->route, route);
        gf_text_add(&outcome->route_answer, answer, size);
    }
}

void gf_result_free(gf_result *result) {
    gf_text_free(&result->outcome.answer);
    gf_text_free(&result->outcome.steps);
    gf_text_free(&result->outcome.route);
    gf_text_free(&result->outcome.route_answer);
    gf_text_free(&result->log);
}

void gf_verdict_free(gf_verdict *verdict) {
    gf_result_free(&verdict->expected);
    gf_result_free(&verdict->actual);
    gf_result_free(&verdict->related_expected);
    gf_case_free(&verdict->failing_case);
    gf_case_free(&verdict->related);
}

static void solve_locally(gf_subject *self, gf_result *result, const gf_case *c, gf_run_mode mode) {
    (void)mode;
    self->solver(&result->outcome, c);
}

gf_subject gf_local_subject(const char *name, gf_solver *solver) {
    return (gf_subject){.name = name, .build = "", .solve = solve_locally, .solver = solver};
}

void gf_solve(gf_subject *subject, gf_result *result, const gf_case *c, gf_run_mode mode) {
    gf_text_truncate(&result->outcome.answer, 0);
    gf_text_truncate(&result->outcome.steps, 0);
    gf_text_truncate(&result->outcome.route, 0);
    gf_text_truncate(&result->outcome.route_answer, 0);
    gf_text_truncate(&result->log, 0);
    result->outcome.solver = subject->name;
    result->ending.kind = GF_PASS;
    subject->solve(subject, result, c, mode);
}

static bool blame(gf_verdict *verdict, gf_subject *subject, const gf_case *c) {
    verdict->subject = subject;
    if (c != &verdict->failing_case)
        gf_case_copy(&verdict->failing_case, c);
    return false;
}

static bool died(gf_verdict *verdict, const gf_result *result) {
    if (result->ending.kind != GF_PASS)
        verdict->failure = result->ending;
    return result->ending.kind != GF_PASS;
}

/* A reference that is a user's program is asked twice whenever its word would convict a subject,
 * and now and then besides. */
static bool reference_is_steady(gf_verdict *verdict, const gf_test *test, const gf_case *c) {
    gf_result again = {0};
    gf_solve(test->reference, &again, c, test->mode);
    bool steady = again.ending.kind == GF_PASS &&
                  gf_same_tokens(&again.outcome.answer, &verdict->expected.outcome.answer);
    if (!steady) {
        gf_set_failure(&verdict->failure, GF_FLAKY, "disagrees with itself",
                       "two runs on one case did not give the same answer");
        gf_text_copy(&verdict->actual.outcome.answer, &again.outcome.answer);
    }
    gf_result_free(&again);
    return steady || blame(verdict, test->reference, c);
}

static bool compare_all(gf_verdict *verdict, gf_result *expected, const gf_test *test,
                        const gf_case *c) {
    gf_solve(test->reference, expected, c, test->mode);
    if (died(verdict, expected))
        return blame(verdict, test->reference, c);
    for (size_t i = 0; i < test->subject_count; i++) {
        gf_subject *subject = test->subjects[i];
        gf_solve(subject, &verdict->actual, c, test->mode);
        if (died(verdict, &verdict->actual) ||
            (!test->deaths_only && !gf_compare(&verdict->failure, subject->is_program,
                                               &expected->outcome, &verdict->actual.outcome)))
            return blame(verdict, subject, c);
    }
    return true;
}

struct gf_trial {
    gf_verdict *verdict;
    const gf_test *test;
};

const gf_outcome *gf_trial_solve(gf_trial *trial, const gf_case *related) {
    gf_verdict *verdict = trial->verdict;
    if (verdict->failure.kind != GF_PASS || !gf_contains(trial->test->domain, related) ||
        !compare_all(verdict, &verdict->related_expected, trial->test, related))
        return NULL;
    return &verdict->related_expected.outcome;
}

static bool check_property(gf_verdict *verdict, const gf_test *test, const gf_case *c,
                           const gf_property *property) {
    gf_trial trial = {verdict, test};
    gf_case_copy(&verdict->related, c);
    bool holds = property->holds(&trial, &verdict->related, c, &verdict->expected.outcome);
    if (verdict->failure.kind != GF_PASS) {
        gf_result of_original = verdict->expected;
        verdict->expected = verdict->related_expected;
        verdict->related_expected = of_original;
        return false;
    }
    if (!holds)
        gf_set_failure(&verdict->failure, GF_PROPERTY, property->name,
                       "the property '%s' does not hold, though all subjects agree with it",
                       property->name);
    return holds || blame(verdict, test->reference, c);
}

static bool check_properties(gf_verdict *verdict, const gf_test *test, const gf_case *c) {
    const gf_property *properties = test->domain->sim->properties;
    size_t count = 0;
    while (properties && properties[count].name)
        count++;
    if (count == 0 || test->properties == GF_NO_PROPERTIES)
        return true;
    size_t chosen = gf_case_hash(c) % (count * PROPERTY_ODDS);
    for (size_t i = 0; i < count; i++)
        if ((test->properties == GF_ALL_PROPERTIES || i == chosen) &&
            !check_property(verdict, test, c, &properties[i]))
            return false;
    return true;
}

bool gf_run_test(gf_verdict *verdict, const gf_test *test, const gf_case *c) {
    verdict->failure.kind = GF_PASS;
    verdict->subject = NULL;
    bool agreed = compare_all(verdict, &verdict->expected, test, c);
    bool doubted = verdict->failure.kind == GF_MISMATCH ||
                   (agreed && test->reference->is_program &&
                    (test->subject_count == 0 || gf_case_hash(c) % SELF_CHECK_ODDS == 0));
    if (doubted && test->reference->is_program && !reference_is_steady(verdict, test, c))
        return false;
    return agreed && check_properties(verdict, test, c);
}

gf_test gf_narrow(const gf_test *test, gf_subject *subject, gf_kind kind) {
    gf_test narrow = *test;
    narrow.subjects[0] = subject;
    narrow.subject_count = subject != test->reference;
    narrow.properties = kind == GF_PROPERTY ? GF_ALL_PROPERTIES : GF_NO_PROPERTIES;
    return narrow;
}

void gf_swap_verdicts(gf_verdict *a, gf_verdict *b) {
    gf_verdict kept = *a;
    *a = *b;
    *b = kept;
}

void gf_call_flaky(gf_failure *failure) {
    if (failure->kind != GF_FLAKY)
        gf_set_failure(failure, GF_FLAKY, "", "failed, but not on every run: %s", failure->summary);
}

void gf_confirm(gf_verdict *verdict, const gf_test *test) {
    gf_kind first = verdict->failure.kind;
    if (first == GF_BROKEN)
        return;
    bool excusable = first == GF_HANG || strcmp(verdict->failure.site, GF_SITE_KILLED) == 0;
    gf_subject *subject = verdict->subject;
    gf_test fresh = gf_narrow(test, subject, first);
    fresh.mode = GF_RUN_PLAIN;
    gf_verdict again = {0};
    int failures = 0;
    int passes = 0;
    /* A hang is slow to repeat, and a pass is all it takes to excuse one. */
    int enough = first == GF_HANG ? 1 : 2;
    while (failures < enough && passes < (first == GF_HANG ? 1 : CONFIRMING_RUNS)) {
        if (gf_run_test(&again, &fresh, &verdict->failing_case)) {
            passes++;
            continue;
        }
        gf_swap_verdicts(verdict, &again);
        failures = verdict->failure.kind == GF_HANG ? enough : failures + 1;
    }
    gf_verdict_free(&again);
    if (failures == 0 && (excusable || (subject->cool_down && subject->cool_down(subject))))
        verdict->failure.kind = GF_PASS;
    else if (passes > 0 && verdict->failure.kind != GF_BROKEN)
        gf_call_flaky(&verdict->failure);
}
