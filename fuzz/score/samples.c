#include "score/samples.h"

#include "store/case_file.h"
#include "support/mapping.h"

#include <sys/mman.h>

/* Every mutant may have to run a case, so one that takes as long as this many is passed over. */
enum { LENGTH_OF_A_CHECK = 10000, RUNS_OF_A_LONG_CASE = 2000 };

void gf_samples_open(gf_samples *s, gf_trials *trials, const gf_list *corpus, uint64_t seed,
                     int64_t cases) {
    gf_search_plan plan = {seed, 0, INT64_MAX / 2, gf_min(cases, LENGTH_OF_A_CHECK), NULL, NULL};
    *s = (gf_samples){trials, corpus, .left = cases, .search_size = gf_search_size(&plan)};
    s->search = gf_begin_search(gf_map_zeros(s->search_size), &plan);
    s->source = gf_seeded_source_of(s->search, &s->place, &trials->mutants.set.domain);
    s->source.has_neighbours = false;
    s->domain = trials->mutants.set.domain;
    s->feedback = gf_zalloc(sizeof *s->feedback);
}

void gf_samples_free(gf_samples *s) {
    if (s->search)
        munmap(s->search, s->search_size);
    gf_case_free(&s->draw.c);
    free(s->feedback);
}

static bool tell_of_failure(const gf_samples *s, const char *what, gf_error *error) {
    return gf_fail(
        error, "%s fails with no fault planted, so there is no pass to score; `%s` shows more: %s",
        what, gf_starts_with(what, "case ") ? "check" : "replay",
        s->trials->verdict.failure.summary);
}

static bool read_sample(gf_samples *s, gf_sample *sample, bool *is_of_use, gf_error *error) {
    gf_executor_set *set = &s->trials->mutants.set;
    const char *path = s->corpus->items[s->files_read++];
    GF_AUTO(gf_case_file) file = {0};
    if (!gf_case_file_read(&file, path, set->config, error))
        return false;
    gf_case_copy(&sample->c, &file.input);
    sample->is_pinned = file.has_pinned && !gf_has_reference(set->config);
    if (sample->is_pinned) {
        gf_result_free(&sample->expected);
        sample->expected = file.pinned;
        file.pinned = (gf_result){0};
    }
    gf_sampling result = gf_executor_set_admit(set, &sample->c)
                             ? gf_take_sample(s->trials, sample, UINT64_MAX / 2)
                             : GF_SAMPLE_REFUSED;
    *is_of_use = result == GF_SAMPLED;
    set->domain = s->domain; /* it may have been widened for this file */
    return result != GF_SAMPLE_FAILS || tell_of_failure(s, path, error);
}

static void learn(gf_samples *s, const gf_sample *sample) {
    const gf_trials *t = s->trials;
    gf_feedback *feedback = s->feedback;
    gf_clear_feedback(feedback);
    for (size_t i = 0; sample && i < t->edits->count && feedback->count < GF_MEASURED_EDGES; i++)
        if (sample->reach[i] & GF_INFECTED)
            feedback->signals[feedback->count++] =
                (gf_signal){(uint16_t)(GF_SUBJECTS_EDGES + i % GF_MEASURED_EDGES), 1};
    /* Only so many of a case's signals are looked at, and the ones that all cases have must not be
     * those. */
    size_t count = 0;
    for (size_t i = 0; i < feedback->count; i++)
        if (!gf_is_known(&s->search->known.signals, feedback->signals[i]))
            feedback->signals[count++] = feedback->signals[i];
    gf_make_known(&s->search->known.signals, feedback->signals, feedback->count = count);
    if (sample)
        gf_add_measures(feedback, &s->source.domain->layout,
                        sample->expected.form == GF_FORM_NONE ? &t->verdict.actual
                                                              : &sample->expected);
    s->source.source.learn(&s->source.source, &s->draw, feedback, false);
}

static bool make_sample(gf_samples *s, gf_sample *sample, bool *is_of_use, gf_error *error) {
    gf_source *source = &s->source.source;
    gf_failure refusal;
    gf_clear_edit(s->trials);
    if (!source->next(source, &s->draw))
        return gf_fail(error, "%s", source->trouble.message);
    gf_sampling result = GF_SAMPLE_REFUSED;
    if (gf_make_legal(&s->draw.c, s->source.domain, &s->draw.rng)) {
        gf_case_copy(&sample->c, &s->draw.c);
        sample->is_pinned = false;
        result =
            gf_take_sample(s->trials, sample, RUNS_OF_A_LONG_CASE * gf_steps_of_a_run(s->trials));
    }
    *is_of_use = result == GF_SAMPLED;
    if (result == GF_SAMPLE_FAILS)
        return tell_of_failure(s, gf_namef("case %lld", (long long)s->draw.number + 1).s, error);
    if (result == GF_SAMPLE_REFUSED) {
        gf_set_failure(&refusal, GF_BROKEN, "", "it is not legal");
        return source->refuse(source, &s->draw, &refusal, error);
    }
    s->left--;
    learn(s, *is_of_use ? sample : NULL);
    return true;
}

bool gf_next_sample(gf_samples *s, gf_sample *sample, bool *is_of_use, gf_error *error) {
    return (gf_is_in_corpus(s) ? read_sample : make_sample)(s, sample, is_of_use, error);
}
