#include "score/trials.h"

#include <math.h>

/* A mutant that takes this much longer has hung. */
enum {
    MOST_SLOWDOWN = 20,
    MOST_SLOWDOWN_OF_A_SET_UP = 4,
    RUNS_OF_GRACE = 200,
    SECONDS_FOR_A_SAMPLE = 60
};

void gf_sample_free(gf_sample *sample) {
    gf_case_free(&sample->c);
    gf_result_free(&sample->expected);
    free(sample->reach);
}

bool gf_trials_open(gf_trials *t, const gf_config *config, const gf_executable *build,
                    const gf_edits *edits, gf_error *error) {
    gf_test *test = &t->mutants.set.test;
    t->edits = edits;
    t->planted = GF_NONE;
    if (!gf_mutants_open_build(&t->mutants, config, build, error))
        return false;
    test->time_limit = 0; /* this build's speed says nothing */
    test->properties = test->symmetries ? GF_ALL_PROPERTIES : GF_NO_PROPERTIES;
    gf_choose_mutant(&t->mutants, (gf_mutant){0}, UINT64_MAX);
    if (test->subject_count > GF_MOST_SCORED_SUBJECTS)
        return gf_fail(error, "%s: at most %d implementations can be scored", config->sim->name,
                       GF_MOST_SCORED_SUBJECTS);
    return t->mutants.is_confined || gf_fail(error, "a mutant may do anything, and this kernel has "
                                                    "no Landlock to keep it from your files");
}

void gf_trials_free(gf_trials *t) {
    gf_mutants_free(&t->mutants);
    gf_verdict_free(&t->verdict);
    free(t->of_set_up);
}

bool gf_needs_restart(const gf_trials *t, int64_t edit) {
    if (edit == GF_NONE || !t->of_set_up)
        return false;
    bool is_entry = gf_kind_of_point(t->edits->items[edit].point) == GF_POINT_ENTRY;
    return is_entry ? t->steps_of_set_up > 0 : t->of_set_up[edit] != 0;
}

/* Nothing that one mutant has done may count for the next. */
static void plant(gf_trials *t, int64_t edit, bool afresh) {
    gf_executor *subject = t->mutants.set.test.subjects;
    if (edit == t->planted && !afresh)
        return;
    if (edit != t->planted && (gf_needs_restart(t, edit) || gf_needs_restart(t, t->planted)))
        subject->restart(subject);
    else if (subject->renew)
        subject->renew(subject);
    t->planted = edit;
}

static void swap_results(gf_result *a, gf_result *b) {
    gf_result kept = *a;
    *a = *b;
    *b = kept;
}

static bool passes(gf_trials *t, gf_sample *sample, gf_executor *subject) {
    gf_test test = t->mutants.set.test;
    test.subjects = subject;
    test.subject_count = 1;
    if (test.symmetries)
        return gf_run_test(&t->verdict, &test, &sample->c);
    t->verdict.ignored_dead = NULL;
    swap_results(&t->verdict.expected, &sample->expected);
    bool has_passed = gf_hold_to_answer(&t->verdict, &test, subject, &sample->c);
    swap_results(&t->verdict.expected, &sample->expected);
    return has_passed;
}

static gf_sampling run_unchanged(gf_trials *t, gf_sample *sample, uint64_t most_steps) {
    const gf_test *test = &t->mutants.set.test;
    memset(sample->reach, 0, t->edits->count);
    sample->steps = sample->steps_of_look = 0;
    sample->seconds = 0;
    for (size_t i = 0; i < test->subject_count; i++) {
        if (test->subjects[i].is_slow)
            continue;
        double began = gf_now();
        test->subjects[i].extra_seconds = SECONDS_FOR_A_SAMPLE;
        gf_choose_mutant(&t->mutants, (gf_mutant){0}, most_steps);
        if (!passes(t, sample, &test->subjects[i]))
            return t->mutants.shared->steps > most_steps ? GF_SAMPLE_TOO_LONG : GF_SAMPLE_FAILS;
        sample->seconds = fmax(sample->seconds, gf_now() - began);
        sample->steps =
            sample->steps > t->mutants.shared->steps ? sample->steps : t->mutants.shared->steps;
        for (size_t k = 0; k < gf_count_reached(&t->mutants); k++) {
            const struct gf_reached_point *reached = gf_reached_point(&t->mutants, k);
            int64_t edit = gf_find_edit(t->edits, reached->point);
            if (edit != GF_NONE)
                sample->reach[edit] |= (uint8_t)(GF_REACHED | (reached->outcomes >> 1 & 1) << i);
        }
    }
    return GF_SAMPLED;
}

/* The set-up is what the first run of a new process reaches, and the second does not. It may serve
 * any subject. */
static gf_sampling find_set_up(gf_trials *t, gf_sample *sample) {
    gf_executor *subject = t->mutants.set.test.subjects;
    subject->restart(subject);
    gf_sampling result = run_unchanged(t, sample, UINT64_MAX);
    if (result != GF_SAMPLED)
        return result;
    uint64_t steps = sample->steps;
    t->of_set_up = sample->reach;
    sample->reach = gf_zalloc(t->edits->count + 1);
    result = run_unchanged(t, sample, UINT64_MAX);
    t->steps_of_set_up = steps > sample->steps ? steps - sample->steps : 0;
    for (size_t i = 0; i < t->edits->count; i++) {
        bool is_more = t->of_set_up[i] & ~sample->reach[i];
        t->of_set_up[i] = !is_more ? 0 : t->of_set_up[i] & GF_INFECTED ? UINT8_MAX : GF_REACHED;
    }
    steps = sample->steps;
    plant(t, GF_NONE, true);
    result = result == GF_SAMPLED ? run_unchanged(t, sample, UINT64_MAX) : result;
    t->steps_of_fork = sample->steps > steps ? sample->steps - steps : 0;
    /* Code that resets the state changes a value only after another run. */
    return result == GF_SAMPLED ? run_unchanged(t, sample, UINT64_MAX) : result;
}

gf_sampling gf_take_sample(gf_trials *t, gf_sample *sample, uint64_t most_steps) {
    const gf_test *test = &t->mutants.set.test;
    gf_failure why;
    gf_clear_edit(t);
    if (gf_legality_for(test->reference, &why, &sample->c) == GF_REFUSED)
        return GF_SAMPLE_REFUSED;
    if (!sample->is_pinned)
        gf_execute(test->reference, &sample->expected, &sample->c, GF_RUN_WARM);
    if (sample->expected.ending.kind != GF_PASS) {
        t->verdict.failure = sample->expected.ending;
        return GF_SAMPLE_FAILS;
    }
    if (!sample->reach)
        sample->reach = gf_zalloc(t->edits->count + 1);
    gf_sampling result = t->of_set_up ? run_unchanged(t, sample, most_steps + t->steps_of_set_up)
                                      : find_set_up(t, sample);
    for (size_t i = 0; result == GF_SAMPLED && t->steps_of_set_up > 0 && i < t->edits->count; i++)
        sample->reach[i] |= t->of_set_up[i];
    return result;
}

void gf_clear_edit(gf_trials *t) {
    plant(t, GF_NONE, false);
    gf_choose_mutant(&t->mutants, (gf_mutant){0}, UINT64_MAX);
}

/* An edit that needs no restart has no steps for the set-up, and must leave no mark on it. */
static void plant_after_set_up(gf_trials *t, gf_sample *sample, int64_t edit, bool afresh) {
    gf_executor *subject = t->mutants.set.test.subjects;
    if (t->steps_of_set_up > 0 && !gf_needs_restart(t, edit) &&
        (gf_needs_restart(t, t->planted) || !subject->is_set_up(subject))) {
        gf_clear_edit(t);
        subject->extra_seconds = SECONDS_FOR_A_SAMPLE;
        passes(t, sample, subject);
    }
    plant(t, edit, afresh);
}

/* Returns how many steps it may take, where the original takes these. */
static uint64_t choose_edit(gf_trials *t, int64_t edit, uint64_t steps) {
    uint64_t most_steps = MOST_SLOWDOWN * steps +
                          MOST_SLOWDOWN_OF_A_SET_UP * gf_steps_to_start(t, edit) +
                          RUNS_OF_GRACE * gf_steps_of_a_run(t);
    gf_choose_mutant(&t->mutants, (gf_mutant){t->edits->items[edit].point, GF_ONE_MORE},
                     most_steps);
    return most_steps;
}

static bool passes_with(gf_trials *t, gf_sample *sample, gf_executor *subject, int64_t edit) {
    subject->extra_seconds = MOST_SLOWDOWN * sample->seconds;
    choose_edit(t, edit, sample->steps);
    return passes(t, sample, subject);
}

bool gf_kills(gf_trials *t, gf_sample *sample, int64_t edit, bool alone) {
    const gf_test *test = &t->mutants.set.test;
    if (!(sample->reach[edit] & GF_INFECTED))
        return false;
    plant_after_set_up(t, sample, edit, alone);
    for (size_t i = 0; i < test->subject_count; i++)
        if (sample->reach[edit] >> i & 1 && !test->subjects[i].is_slow &&
            !passes_with(t, sample, &test->subjects[i], edit))
            return true;
    return false;
}

/* The look's runs share one count of steps, so after a hang on one of the other cases, which is no
 * leak, all the rest fail too. */
bool gf_kills_in_other_states(gf_trials *t, gf_sample *sample, int64_t edit) {
    gf_executor *subject = t->mutants.set.test.subjects;
    if (!subject->leaks)
        return false;
    if (sample->steps_of_look == 0) {
        gf_clear_edit(t);
        subject->extra_seconds = SECONDS_FOR_A_SAMPLE;
        if (subject->leaks(subject, &t->verdict.failure, &sample->c))
            return false;
        sample->steps_of_look = t->mutants.shared->steps;
    }
    plant_after_set_up(t, sample, edit, true);
    if (!passes_with(t, sample, subject, edit))
        return true;
    uint64_t most_steps = choose_edit(t, edit, sample->steps_of_look);
    return subject->leaks(subject, &t->verdict.failure, &sample->c) &&
           t->mutants.shared->steps <= most_steps;
}
