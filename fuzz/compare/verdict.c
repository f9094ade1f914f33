#include "compare/verdict.h"

#include "compare/remarks.h"
#include "compare/signature.h"
#include "compare/symmetry_check.h"

/* With GF_SOME_PROPERTIES, one case in this many is held to one property. */
enum { PROPERTY_ODDS = 4, SELF_CHECK_ODDS = 16 };

gf_test gf_test_of(const gf_domain *domain, gf_executor *reference) {
    return (gf_test){.domain = domain,
                     .comparator = {.domain = domain},
                     .reference = reference,
                     .shipped_reference = reference};
}

void gf_verdict_free(gf_verdict *verdict) {
    gf_result_free(&verdict->expected);
    gf_result_free(&verdict->actual);
    gf_result_free(&verdict->related_expected);
    gf_case_free(&verdict->failing_case);
    gf_case_free(&verdict->related);
}

static bool blame(gf_verdict *verdict, gf_executor *subject, const gf_case *c) {
    verdict->subject = subject;
    if (subject->is_one_call)
        gf_leave_out_the_start(&verdict->failure);
    if (c != &verdict->failing_case)
        gf_case_copy(&verdict->failing_case, c);
    return false;
}

bool gf_pass_if_ignored(gf_verdict *verdict, const gf_test *test) {
    const gf_failure *failure = &verdict->failure;
    const gf_case *c = &verdict->failing_case;
    if (!test->ignored || gf_passed(verdict) || failure->kind == GF_BROKEN)
        return false;
    GF_AUTO(gf_text) look = gf_first_look_of(failure, verdict->subject, c, test->domain);
    bool is_death = gf_is_death(failure->kind);
    /* The other builds have no frames or other ones, so they go by those of the first. */
    bool follows =
        is_death && verdict->ignored_dead && verdict->ignored_dead->id == verdict->subject->id;
    if (!follows && !gf_list_has(test->ignored, look.data) &&
        !(gf_signature_is_settled(failure, verdict->subject) &&
          gf_has_rule_for(test->ignored, failure, verdict->subject, c, test->domain)))
        return false;
    if (is_death && verdict->subject->shipped)
        verdict->ignored_dead = verdict->subject;
    gf_excuse_failure(test->remarks, GF_EXCUSED_IGNORED);
    verdict->failure.kind = GF_PASS;
    verdict->ignored = true;
    return true;
}

static bool died(gf_verdict *verdict, const gf_result *result) {
    if (result->ending.kind != GF_PASS)
        verdict->failure = result->ending;
    return result->ending.kind != GF_PASS;
}

bool gf_ask_reference_again(gf_verdict *verdict, const gf_test *test, const gf_case *c) {
    GF_AUTO(gf_result) again = {0};
    gf_execute(test->shipped_reference, &again, c, test->mode);
    gf_failure difference;
    if (gf_compare(&difference, &test->comparator, &verdict->expected, &again) == GF_SAME)
        return true;
    if (difference.kind == GF_BROKEN) {
        verdict->failure = difference;
        return blame(verdict, test->reference, c);
    }
    gf_result *replaced = died(verdict, &again) ? &verdict->expected : &verdict->actual;
    if (replaced == &verdict->actual)
        gf_set_failure(&verdict->failure, GF_FLAKY, "disagrees with itself",
                       "two %s on one case did not give the same answer",
                       test->shipped_reference == test->reference ? "runs" : "builds");
    gf_result old = *replaced;
    *replaced = again;
    again = old;
    return blame(verdict, test->reference, c);
}

static void remark_on_layout(const gf_test *test, gf_executor *subject, const gf_result *expected,
                             const gf_result *actual) {
    bool tokens_agree = expected->form != GF_FORM_NONE && !test->comparator.checker &&
                        test->comparator.tolerance == 0;
    if (subject->form != GF_FORM_PRINTED || subject->layout_remarked || !tokens_agree ||
        gf_same_layout(expected, actual))
        return;
    subject->layout_remarked = true;
    gf_remark(test->remarks,
              "%s has the reference's tokens, but other spaces or line breaks between them, which "
              "a judge that compares lines rejects",
              subject->name);
}

/* A model that has gone wrong may well die of it a few steps on, as of a move that it cannot make.
 */
static bool went_wrong_earlier(gf_verdict *verdict, const gf_result *expected,
                               const gf_test *test) {
    const gf_result *actual = &verdict->actual;
    gf_view_comparison how = gf_comparison_of(&test->comparator, actual->outcome.solver);
    return actual->ending.kind != GF_PASS && actual->ending.kind != GF_BROKEN &&
           gf_views_differ(&verdict->failure, &how, expected->views, actual->views) &&
           (actual->ending.kind != GF_PROPERTY || verdict->failure.step < actual->ending.step);
}

/* Time is that of the build that ships, so a time-out of another is put to that one. Returns the
 * build that `result` is of. */
static gf_executor *run_again_as_shipped(gf_executor *instrumented, gf_result *result,
                                         const gf_case *c, gf_run_mode mode) {
    enum { MOST_SLOWDOWN = 200 };
    gf_failure timeout = result->ending;
    gf_execute(instrumented->shipped, result, c, mode);
    if (result->ending.kind != GF_PASS)
        return instrumented->shipped;
    double allowed = MOST_SLOWDOWN * result->seconds;
    double as_shipped = result->seconds;
    if (allowed > instrumented->extra_seconds)
        instrumented->extra_seconds = allowed;
    if (allowed > timeout.cpu_seconds)
        gf_execute(instrumented, result, c, mode);
    else
        result->ending = timeout;
    if (result->ending.kind == GF_HANG) {
        gf_failure hang = result->ending;
        gf_format(result->ending.summary, sizeof hang.summary,
                  "%s in the %s build, though the one that ships answers in %.2f s", hang.summary,
                  instrumented->build, as_shipped);
    }
    return instrumented;
}

static inline gf_executor *run(gf_executor *executor, gf_result *result, const gf_case *c,
                               gf_run_mode mode) {
    gf_execute(executor, result, c, mode);
    bool may_be_slowed = result->ending.kind == GF_HANG && executor->shipped &&
                         !result->ending.was_asleep && mode != GF_RUN_SHORT;
    return may_be_slowed ? run_again_as_shipped(executor, result, c, mode) : executor;
}

static bool hold_to(gf_verdict *verdict, const gf_result *expected, const gf_test *test,
                    gf_executor *subject, const gf_case *c) {
    subject = run(subject, &verdict->actual, c, test->mode);
    verdict->reached_new_code |= verdict->actual.reached_new_code;
    verdict->has_kept_memory |= verdict->actual.has_kept_memory;
    if (went_wrong_earlier(verdict, expected, test) || died(verdict, &verdict->actual))
        return blame(verdict, subject, c) || gf_pass_if_ignored(verdict, test);
    if (test->deaths_only)
        return true;
    if (gf_compare(&verdict->failure, &test->comparator, expected, &verdict->actual) != GF_SAME)
        return blame(verdict, subject, c) || gf_pass_if_ignored(verdict, test);
    remark_on_layout(test, subject, expected, &verdict->actual);
    if (test->time_limit == 0 || subject->is_instrumented ||
        verdict->actual.seconds <= test->time_limit)
        return true;
    gf_set_failure(&verdict->failure, GF_SLOW, "", "it takes %.2f s, and the limit is %g s",
                   verdict->actual.seconds, test->time_limit);
    return blame(verdict, subject, c) || gf_pass_if_ignored(verdict, test);
}

bool gf_hold_to_answer(gf_verdict *verdict, const gf_test *test, gf_executor *subject,
                       const gf_case *c) {
    return hold_to(verdict, &verdict->expected, test, subject, c);
}

static void remark_on_silence(const gf_test *test, const gf_result *expected) {
    enum { TELLING = 20 };
    gf_executor *reference = test->reference;
    gf_span token;
    gf_span answer = gf_span_of(&expected->outcome.answer);
    if (reference->silent_runs < 0 || expected->form != GF_FORM_PRINTED)
        return;
    if (gf_next_token(&token, &answer))
        reference->silent_runs = -1;
    else if (++reference->silent_runs == TELLING)
        gf_remark(test->remarks, "%s printed nothing on its first %d cases, so they show little",
                  reference->name, TELLING);
}

static bool compare_all(gf_verdict *verdict, gf_result *expected, const gf_test *test,
                        const gf_case *c) {
    gf_result_clear(&verdict->actual);
    run(test->reference, expected, c, test->mode);
    verdict->reached_new_code |= expected->reached_new_code;
    if (died(verdict, expected))
        return blame(verdict, test->reference, c);
    remark_on_silence(test, expected);
    for (size_t i = 0; i < test->subject_count; i++)
        if (!(test->skips_slow && test->subjects[i].is_slow) &&
            !hold_to(verdict, expected, test, &test->subjects[i], c))
            return false;
    return true;
}

static bool loses_memory(gf_verdict *verdict, gf_executor *subject, const gf_case *c) {
    GF_AUTO(gf_result) result = {0};
    if (subject->seek_lost_memory)
        subject->seek_lost_memory(subject, &result, c);
    if (result.ending.kind != GF_LEAK)
        return false;
    verdict->failure = result.ending;
    gf_text_copy(&verdict->actual.log, &result.log);
    return true;
}

bool gf_look_for_leaks(gf_verdict *verdict, const gf_test *test, const gf_case *c) {
    for (size_t i = 0; i <= test->subject_count; i++) {
        gf_executor *subject = i == 0 ? test->reference : &test->subjects[i - 1];
        bool leaks = (subject->leaks && subject->leaks(subject, &verdict->failure, c)) ||
                     loses_memory(verdict, subject, c);
        if (leaks && !(blame(verdict, subject, c) || gf_pass_if_ignored(verdict, test)))
            return false;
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

static bool shows_a_grid(gf_span grids) {
    return grids.size > (size_t)gf_count_views(grids) * sizeof(uint64_t);
}

/* Subjects that agree with the reference on both cases break it only if that does. Views in this
 * process last only until the next run, so those of `c` are copied first. */
static bool check_symmetry(gf_verdict *verdict, const gf_test *test, const gf_case *c,
                           gf_symmetry how) {
    bool has_reference = verdict->expected.form == GF_FORM_VIEWS;
    gf_executor *judged =
        has_reference ? test->reference : &test->subjects[test->subject_count - 1];
    gf_result *own = has_reference ? &verdict->expected : &verdict->actual;
    GF_AUTO(gf_result) given = {0};
    GF_AUTO(gf_result) turned = {0};
    GF_AUTO(gf_verdict) other = {0};
    gf_failure why;
    if (own->views.data != own->views_copy.data) {
        gf_text_truncate(&own->views_copy, 0);
        gf_text_add(&own->views_copy, own->views.data, own->views.size);
        own->views = gf_span_of(&own->views_copy);
    }
    gf_case_copy(&verdict->related, c);
    if (!gf_turn_case(&verdict->related, test->domain, how) ||
        !gf_make_legal(&verdict->related, test->domain, NULL) ||
        gf_legality_for(test->reference, &why, &verdict->related) != GF_LEGAL)
        return true;
    if (!compare_all(&other, &other.expected, test, &verdict->related)) {
        gf_swap_verdicts(verdict, &other);
        return false;
    }
    gf_copy_grids(&given, own->views, GF_SYMMETRIES);
    gf_copy_grids(&turned, has_reference ? other.expected.views : other.actual.views, how);
    verdict->tried |=
        (gf_symmetries)(shows_a_grid(given.views) && !gf_case_equal(&verdict->related, c)) << how;
    if (other.ignored ||
        !gf_breaks_symmetry(&verdict->failure, gf_comparison_of(&test->comparator, ""), how, &given,
                            &turned))
        return true;
    blame(verdict, judged, c);
    if (gf_pass_if_ignored(verdict, test))
        return true;
    gf_copy_grids(&verdict->expected, given.views, GF_SYMMETRIES);
    gf_copy_grids(&verdict->actual, turned.views, GF_SYMMETRIES);
    return false;
}

static bool check_symmetries(gf_verdict *verdict, const gf_test *test, const gf_case *c) {
    bool has_views = verdict->expected.form == GF_FORM_VIEWS || test->subject_count > 0;
    if (!test->symmetries || test->properties == GF_NO_PROPERTIES || !has_views || verdict->ignored)
        return true;
    /* With no reference they are all that there is, so each case gets one. */
    uint64_t chosen =
        gf_case_hash(c) % (uint64_t)(__builtin_popcount(test->symmetries) *
                                     (verdict->expected.form == GF_FORM_VIEWS ? PROPERTY_ODDS : 1));
    for (gf_symmetry how = 0; how < GF_SYMMETRIES; how++)
        if (test->symmetries >> how & 1 &&
            (chosen-- == 0 || test->properties == GF_ALL_PROPERTIES) &&
            !check_symmetry(verdict, test, c, how))
            return false;
    return true;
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
    verdict->subject = verdict->ignored_dead = NULL;
    verdict->has_kept_memory = false;
    verdict->tried = 0;
    verdict->reached_new_code = verdict->ignored = verdict->never_repeated = false;
    gf_failure why;
    verdict->refused = gf_legality_for(test->reference, &why, c) == GF_REFUSED;
    if (verdict->refused)
        return true;
    bool agreed = compare_all(verdict, &verdict->expected, test, c);
    /* It is asked twice whenever its word would blame a subject, and now and then besides. */
    if (test->reference->may_vary) {
        bool due = agreed ? test->subject_count == 0 || gf_case_hash(c) % SELF_CHECK_ODDS == 0
                          : verdict->failure.kind == GF_MISMATCH;
        if (due && !gf_ask_reference_again(verdict, test, c))
            return false;
    }
    return agreed && check_properties(verdict, test, c) && check_symmetries(verdict, test, c) &&
           (!test->seeks_leaks || gf_look_for_leaks(verdict, test, c));
}

gf_test gf_narrow(const gf_test *test, gf_executor *subject, gf_kind kind) {
    gf_test narrow = *test;
    narrow.subjects = subject;
    narrow.subject_count = subject != test->reference;
    narrow.properties = kind == GF_PROPERTY ? GF_ALL_PROPERTIES : GF_NO_PROPERTIES;
    narrow.seeks_leaks = kind == GF_LEAK;
    narrow.skips_slow = false;
    narrow.deaths_only = subject == test->sanitized_reference;
    return narrow;
}

void gf_swap_verdicts(gf_verdict *a, gf_verdict *b) {
    gf_verdict kept = *a;
    *a = *b;
    *b = kept;
}
