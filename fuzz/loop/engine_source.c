#include "loop/engine_source.h"

#include "input/codec.h"
#include "input/generate.h"
#include "input/neighbours.h"

#include <string.h>

static const double seconds_for_mutants = 0.004;
enum { MUTANTS_BETWEEN_CLOCK_READS = 16, FRESH_ODDS = 4, NEWEST_ODDS = 4, PATIENCE = 4096 };

static bool wants_a_mutant(const gf_engine_source *s) {
    bool reads_clock =
        s->mutants < MUTANTS_BETWEEN_CLOCK_READS || s->mutants % MUTANTS_BETWEEN_CLOCK_READS == 0;
    return s->deadline > 0 && !s->link->is_closed && s->link->suggestion_size == 0 &&
           !(reads_clock && gf_now() > s->deadline);
}

/* A simulation's own strategies cost far more than a mutation, which draws on them at times. */
static void make_mutant(gf_engine_source *s, gf_draw *draw) {
    const gf_domain *domain = s->test->domain;
    if (s->has_neighbours && s->mutants % (1 + GF_NEIGHBOURS) != 0) {
        gf_make_neighbour(&draw->c, &s->rng, domain);
    } else if (!domain->sim->strategies && gf_one_in(&s->rng, FRESH_ODDS)) {
        gf_generate_any(&draw->c, &s->rng, domain);
    } else {
        bool takes_newest = s->has_newest && gf_one_in(&s->rng, NEWEST_ODDS);
        gf_case_copy(&draw->c, takes_newest ? &s->newest : &s->input);
        gf_mutate(&draw->c, &s->rng, domain);
    }
    draw->rng.state = gf_random(&s->rng);
    s->mutants++;
}

/* An engine solves a comparison by many inputs of its own, so it gets all the time until those have
 * long shown nothing. */
static double seconds_for_mutants_now(const gf_engine_source *s) {
    if (!s->link->compares)
        return seconds_for_mutants;
    return s->dull_inputs < PATIENCE ? 0 : seconds_for_mutants / 8;
}

static bool take_input(gf_engine_source *s, gf_draw *draw) {
    gf_span text;
    if (!gf_await_input(&text, s->link))
        return false;
    gf_decode(&s->input, s->test->domain, text.data, text.size);
    gf_case_copy(&draw->c, &s->input);
    draw->rng.state = gf_case_hash(&s->input);
    s->mutants = 0;
    double seconds = seconds_for_mutants_now(s);
    s->deadline = seconds > 0 ? gf_now() + seconds : 0;
    s->dull_inputs++;
    return true;
}

/* Its case reaches the engine as a mutant does. */
static bool is_generators_turn(const gf_engine_source *s) {
    return s->test->domain->generator && s->deadline > 0 && !s->link->is_closed &&
           s->link->suggestion_size == 0 && gf_now() >= s->generator_is_due;
}

static bool make_by_generator(gf_engine_source *s, gf_draw *draw) {
    enum { RESTS = 7 }; /* for each second that it has had */
    double began = gf_now();
    bool ok = gf_draw_from_generator(draw, s->test->domain, (uint32_t)gf_below(&s->rng, INT32_MAX),
                                     &s->source.trouble);
    s->generator_is_due = gf_now() + RESTS * (gf_now() - began);
    draw->rng.state = gf_random(&s->rng);
    s->mutants++;
    return ok;
}

static bool next(gf_source *self, gf_draw *draw) {
    gf_engine_source *s = (gf_engine_source *)self;
    do {
        if (is_generators_turn(s)) {
            if (!make_by_generator(s, draw))
                return false;
        } else if (wants_a_mutant(s)) {
            make_mutant(s, draw);
        } else if (!take_input(s, draw)) {
            return false;
        }
    } while (gf_is_best_avoided(s->odds, &draw->c, s->test->domain, &s->rng));
    draw->number = s->cases++;
    draw->needs_situations = s->mutants == 0;
    draw->is_stored = s->mutants == 0 && s->test->symmetries; /* as an engine's input may be */
    draw->ends_batch = true;
    return true;
}

static bool refuse(gf_source *self, const gf_draw *draw, const gf_failure *why, gf_error *error) {
    const gf_engine_source *s = (gf_engine_source *)self;
    (void)why, (void)error;
    gf_note_survival(s->odds, &draw->c, s->test->domain);
    return true;
}

static void answer(gf_engine_link *link, const gf_feedback *feedback, const gf_test *test) {
    const gf_comparisons *log = test->subject_count > 0 ? test->subjects->comparisons : NULL;
    memcpy(&link->feedback, feedback,
           offsetof(gf_feedback, signals) + feedback->count * sizeof(gf_signal));
    if (link->compares && log)
        link->comparisons = *log;
}

/* The engine hears only of an input that is legal as it stands, so it keeps no other. */
static void learn(gf_source *self, const gf_draw *draw, const gf_feedback *feedback, bool is_new) {
    gf_engine_source *s = (gf_engine_source *)self;
    gf_note_survival(s->odds, &draw->c, s->test->domain);
    if (is_new) {
        s->dull_inputs = 0;
        s->has_newest = true;
        gf_case_copy(&s->newest, &draw->c);
    }
    if (s->mutants == 0 && gf_case_equal(&draw->c, &s->input)) {
        answer(s->link, feedback, s->test);
    } else if (is_new) {
        gf_encode(&s->text, s->test->domain, &draw->c);
        gf_suggest(s->link, &s->text);
    }
}

gf_engine_source gf_engine_source_of(gf_engine_link *link, gf_death_odds *odds, const gf_test *test,
                                     int64_t earlier_cases, uint64_t seed) {
    return (gf_engine_source){{next, refuse, learn, {""}},
                              link,
                              odds,
                              test,
                              .rng = gf_rng_of(seed, (uint64_t)earlier_cases),
                              .cases = earlier_cases,
                              .has_neighbours = test->reference->shares_process &&
                                                !test->domain->is_selective &&
                                                gf_has_cheap_neighbours(test->domain)};
}

void gf_engine_source_free(gf_engine_source *source) {
    gf_case_free(&source->input);
    gf_case_free(&source->newest);
    gf_text_free(&source->text);
}
