#include "score/killing.h"

#include "input/codec.h"
#include "score/samples.h"
#include "system/process.h"

#include <math.h>
#include <stdatomic.h>
#include <sys/mman.h>

/* A mutant needs a process of its own, so it is tried on a batch of samples at a time. Costs are in
 * runs of a small case. */
enum { FIRST_BATCH = 16, EARLY_CASES = 128, LARGEST_BATCH = 256, RUNS_OF_A_BATCH = 4000 };
enum { RUNS_OF_A_FORK = 20, RUNS_OF_A_RESTART = 300, LEAST_TRIES = 12, TRIES_FOR_A_SAMPLE = 6 };

/* With no limit given, it ends once it has killed nothing for as long as it had run before. */
enum { LEAST_CASES = 1000, LEAST_PATIENCE = 3 };
static const double grace_seconds = 0.5;

typedef struct {
    double began;
    _Atomic double last_kill;
    struct worker_report {
        int64_t corpus_cases, cases;
        gf_error error;
    } workers[];
} shared_state;

typedef struct {
    const gf_scoring *scoring;
    shared_state *shared;
    int number;
} task;

typedef struct {
    task task;
    struct worker_report *report;
    gf_trials trials;
    gf_samples samples;
    gf_sample batch[LARGEST_BATCH];
    size_t count;
    bool is_of_corpus;
    double cost_of_samples;
    double *spent; /* on each mutant */
} worker;

static double cost_of(const worker *w, const gf_sample *sample) {
    return 1 + (double)sample->steps / (double)gf_steps_of_a_run(&w->trials);
}

static bool is_open(const worker *w, size_t edit) {
    const gf_scoring *s = w->task.scoring;
    return edit % (size_t)s->plan->jobs == (size_t)w->task.number && s->records[edit].is_wanted &&
           !gf_is_killed(s->records[edit].fate);
}

static void advance(gf_mutant_record *record, gf_fate fate) {
    record->fate = fate > record->fate ? fate : record->fate;
}

static int by_steps(const void *a, const void *b) {
    uint64_t first = ((const gf_sample *)a)->steps;
    uint64_t second = ((const gf_sample *)b)->steps;
    return (first > second) - (first < second);
}

static bool take_batch(worker *w, size_t most, gf_error *error) {
    const gf_scoring *s = w->task.scoring;
    double cost = 0;
    w->is_of_corpus = gf_is_in_corpus(&w->samples);
    for (w->count = 0; w->count < most && cost < RUNS_OF_A_BATCH && gf_has_time(s) &&
                       gf_has_more_samples(&w->samples) &&
                       w->is_of_corpus == gf_is_in_corpus(&w->samples);) {
        gf_sample *sample = &w->batch[w->count];
        bool is_of_use = false;
        if (!gf_next_sample(&w->samples, sample, &is_of_use, error))
            return false;
        for (size_t i = 0; is_of_use && i < s->edits->count; i++)
            if (sample->reach[i] && is_open(w, i))
                advance(&s->records[i], sample->reach[i] & GF_INFECTED ? GF_UNTRIED : GF_NO_EFFECT);
        cost += is_of_use ? cost_of(w, sample) : 1;
        w->count += is_of_use;
        *(w->is_of_corpus ? &w->report->corpus_cases : &w->report->cases) += is_of_use;
    }
    w->cost_of_samples += w->is_of_corpus ? 0 : cost;
    if (w->is_of_corpus) /* so that a mutant that hangs mostly does so on a small case */
        qsort(w->batch, w->count, sizeof *w->batch, by_steps);
    return true;
}

static bool record_kill(worker *w, size_t edit, gf_sample *sample, gf_error *error) {
    const gf_scoring *s = w->task.scoring;
    gf_mutant_record *record = &s->records[edit];
    GF_AUTO(gf_text) text = {0};
    gf_failure failure = w->trials.verdict.failure;
    /* This may be the machine's doing, and not the mutant's. */
    if (failure.kind == GF_BROKEN &&
        gf_take_sample(&w->trials, sample, UINT64_MAX / 2) == GF_SAMPLE_FAILS)
        return gf_fail(error, "%s", failure.summary);
    record->killer = gf_case_hash(&sample->c);
    record->cases = w->report->cases;
    if (s->plan->saves && !w->is_of_corpus && !gf_exists(gf_killer_path(s, record->killer).s)) {
        gf_encode(&text, &w->trials.mutants.set.domain, &sample->c);
        if (!gf_write_scratch(gf_killer_path(s, record->killer).s, &text, error))
            return false;
    }
    record->fate = w->is_of_corpus ? GF_KILLED_BY_CORPUS : GF_KILLED_BY_SEARCH;
    w->task.shared->last_kill = gf_now();
    return true;
}

static bool kills(worker *w, gf_sample *sample, size_t edit) {
    if (gf_kills(&w->trials, sample, (int64_t)edit, false) && !gf_stop_signal)
        return true;
    advance(&w->task.scoring->records[edit], GF_SURVIVED);
    return false;
}

/* A mutant gets all of it. The first case that it changes runs again at the end, as in a replay, to
 * show leaked state. */
static bool try_on_corpus(worker *w, size_t edit, gf_error *error) {
    size_t first = 0;
    while (first < w->count && !(w->batch[first].reach[edit] & GF_INFECTED))
        first++;
    for (size_t i = first; first < w->count && i <= first + w->count; i++) {
        gf_sample *sample = &w->batch[i % w->count];
        if (sample->reach[edit] & GF_INFECTED && gf_has_time(w->task.scoring) &&
            kills(w, sample, edit))
            return record_kill(w, edit, sample, error);
    }
    return true;
}

/* A mutant gets only its share, since an equivalent one would take them all. */
static bool try_on_search(worker *w, size_t edit, double share, gf_error *error) {
    double cost_of_start =
        (gf_needs_restart(&w->trials, (int64_t)edit) ? RUNS_OF_A_RESTART : RUNS_OF_A_FORK) +
        (double)gf_steps_to_start(&w->trials, (int64_t)edit) /
            (double)gf_steps_of_a_run(&w->trials);
    double cost = 0;
    for (size_t i = 0; i < w->count && gf_has_time(w->task.scoring); i++) {
        gf_sample *sample = &w->batch[(i + edit * 7) % w->count];
        if (!(sample->reach[edit] & GF_INFECTED))
            continue;
        if (w->spent[edit] + cost > share && (cost == 0 || cost > 2 * cost_of_start))
            break;
        if (kills(w, sample, edit))
            return record_kill(w, edit, sample, error);
        cost += cost_of(w, sample) + (cost == 0 ? cost_of_start : 0);
    }
    w->spent[edit] += cost;
    return true;
}

/* Those that need a restart go last, so that the others do not pay for one. While sizes still grow,
 * they would hold the search up, and wait. */
static bool try_batch(worker *w, gf_error *error) {
    const gf_scoring *s = w->task.scoring;
    bool is_early =
        !w->is_of_corpus && w->report->cases < EARLY_CASES && gf_has_more_samples(&w->samples);
    double rivals = TRIES_FOR_A_SAMPLE;
    for (size_t i = 0; i < s->edits->count; i++)
        rivals += is_open(w, i) && s->records[i].fate == GF_SURVIVED;
    double share = LEAST_TRIES * RUNS_OF_A_FORK + TRIES_FOR_A_SAMPLE * w->cost_of_samples / rivals;
    for (int restarts = 0; restarts < (is_early ? 1 : 2); restarts++)
        for (size_t i = 0; i < s->edits->count; i++)
            if (is_open(w, i) && gf_needs_restart(&w->trials, (int64_t)i) == restarts &&
                !(w->is_of_corpus ? try_on_corpus(w, i, error) : try_on_search(w, i, share, error)))
                return false;
    return true;
}

/* The largest case reads the most of what is left over, and the smallest overwrites the least. */
static bool try_in_other_states(worker *w, size_t edit, gf_error *error) {
    gf_sample *ends[2] = {NULL, NULL};
    for (size_t i = 0; i < w->count; i++)
        if (w->batch[i].reach[edit])
            ends[ends[0] != NULL] = &w->batch[i];
    for (size_t i = 0; i < GF_COUNT(ends) && ends[i] && gf_has_time(w->task.scoring); i++)
        if (gf_kills_in_other_states(&w->trials, ends[i], (int64_t)edit) && !gf_stop_signal)
            return record_kill(w, edit, ends[i], error);
    return true;
}

/* With no search, few cases may have followed each other. This is slow, so it comes last. */
static bool try_lost_resets(worker *w, gf_error *error) {
    const gf_scoring *s = w->task.scoring;
    for (size_t i = 0; i < s->edits->count; i++)
        if (is_open(w, i) && gf_drops_code(&s->edits->items[i]) &&
            !try_in_other_states(w, i, error))
            return false;
    return true;
}

static bool goes_on(const worker *w) {
    const gf_scoring *s = w->task.scoring;
    const shared_state *shared = w->task.shared;
    bool has_any = false;
    for (size_t i = 0; i < s->edits->count && !has_any; i++)
        has_any = is_open(w, i);
    bool has_limit = s->plan->cases > 0 || s->plan->seconds > 0;
    return has_any && gf_has_time(s) && gf_has_more_samples(&w->samples) &&
           (has_limit || w->report->cases < LEAST_CASES ||
            gf_now() - shared->last_kill < fmax(LEAST_PATIENCE, shared->last_kill - shared->began));
}

static int work(void *argument) {
    worker *w = gf_zalloc(sizeof *w);
    w->task = *(const task *)argument;
    w->report = &w->task.shared->workers[w->task.number];
    const gf_scoring *s = w->task.scoring;
    gf_error *error = &w->report->error;
    w->spent = gf_zalloc((s->edits->count + 1) * sizeof *w->spent);
    bool ok = gf_trials_open(&w->trials, s->config, s->build, s->edits, error);
    if (ok)
        gf_samples_open(&w->samples, &w->trials, &s->corpus, s->plan->seed,
                        s->plan->judges_corpus ? 0
                        : s->plan->cases > 0   ? s->plan->cases
                                               : INT64_MAX);
    while (ok && goes_on(w)) {
        size_t size = gf_is_in_corpus(&w->samples)
                          ? LARGEST_BATCH
                          : (size_t)gf_clamp(w->report->cases, FIRST_BATCH, LARGEST_BATCH);
        ok = take_batch(w, size, error) && try_batch(w, error);
    }
    ok = ok && (!s->plan->judges_corpus || try_lost_resets(w, error));
    for (size_t i = 0; i < LARGEST_BATCH; i++)
        gf_sample_free(&w->batch[i]);
    gf_samples_free(&w->samples);
    gf_trials_free(&w->trials);
    free(w->spent);
    free(w);
    return ok ? GF_EXIT_CLEAN : GF_EXIT_TROUBLE;
}

static void watch(gf_scoring *s, const shared_state *shared) {
    for (int i = 0; i < s->plan->jobs; i++) {
        s->corpus_cases = gf_max(s->corpus_cases, shared->workers[i].corpus_cases);
        s->cases = gf_max(s->cases, shared->workers[i].cases);
    }
    gf_tell_progress(s, s->cases > 0 || s->corpus.count == 0 ? "searching" : "trying the corpus");
}

bool gf_kill_mutants(gf_scoring *s, gf_error *error) {
    size_t jobs = (size_t)s->plan->jobs;
    size_t size = sizeof(shared_state) + jobs * sizeof(struct worker_report);
    shared_state *shared = gf_shared_memory(0, size);
    gf_process *children = gf_zalloc(jobs * sizeof *children);
    bool ok = true;
    shared->last_kill = shared->began = gf_now();
    for (size_t i = 0; ok && i < jobs; i++) {
        shared->workers[i].error = (gf_error){"a worker was killed"};
        ok =
            gf_spawn(&children[i],
                     &(gf_launch){.function = work, .argument = &(task){s, shared, (int)i}}, error);
    }
    for (size_t i = 0; i < jobs; i++) {
        while (ok && !gf_process_wait(&children[i], 0.1) && !gf_stop_signal &&
               gf_now() < s->deadline + grace_seconds)
            watch(s, shared);
        if (ok && !children[i].reaper && !gf_process_succeeded(&children[i]) && !gf_stop_signal)
            ok = gf_fail(error, "%s", shared->workers[i].error.message);
        gf_process_stop(&children[i]);
    }
    watch(s, shared);
    free(children);
    munmap(shared, size);
    return ok;
}
