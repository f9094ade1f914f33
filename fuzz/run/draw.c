#include "run/draw.h"

#include "executors/excerpt.h"
#include "input/codec.h"
#include "input/generate.h"

enum { ATTEMPTS_AT_ONE_SIZE = 16, REFUSALS_TO_JUDGE_BY = 500, MOST_REFUSED_FOR_ONE = 100 };

/* A case's number sets its size, and a validator may refuse all of one size. */
void gf_draw_again(gf_case *c, const gf_draws *draws, int64_t index) {
    gf_rng rng = gf_rng_of(draws->seed + (uint64_t)draws->attempt, (uint64_t)index);
    uint64_t other = gf_hash(&rng, sizeof rng);
    if (gf_make_learnt_case(c, draws->learning, index, draws->domain, (gf_rng){other}))
        return;
    if (draws->attempt >= ATTEMPTS_AT_ONE_SIZE)
        index = (int64_t)(other % (uint64_t)gf_max(draws->count, REFUSALS_TO_JUDGE_BY));
    gf_generate(c, draws->domain, draws->attempt > 0 ? other : draws->seed, index,
                gf_max(draws->count, index + 1));
}

bool gf_play_drawn(gf_case *c, const gf_draws *draws, int64_t index) {
    gf_rng rng = gf_rng_of(~draws->seed + (uint64_t)draws->attempt, (uint64_t)index);
    return gf_make_legal(c, draws->domain, &rng);
}

static gf_legality make_legal(gf_case *c, gf_failure *why, const gf_draws *draws,
                              const gf_executor *reference, int64_t index) {
    if (gf_play_drawn(c, draws, index))
        return gf_legality_for(reference, why, c);
    gf_set_failure(why, GF_BROKEN, "", "the game ends before the least number of moves");
    return GF_REFUSED;
}

bool gf_draw(gf_case *c, gf_draws *draws, const gf_executor *reference, int64_t index,
             gf_error *error) {
    gf_failure why;
    for (draws->attempt = 0;; draws->attempt++) {
        gf_draw_again(c, draws, index);
        gf_legality legality = make_legal(c, &why, draws, reference, index);
        draws->accepted += legality == GF_LEGAL;
        if (legality != GF_REFUSED)
            return legality == GF_LEGAL || gf_fail(error, "%s", why.summary);
        if (++draws->refused >= REFUSALS_TO_JUDGE_BY &&
            draws->refused > MOST_REFUSED_FOR_ONE * draws->accepted)
            break;
    }
    GF_AUTO(gf_text) example = {0};
    gf_encode(&example, draws->domain, c);
    return gf_fail(error,
                   "%s refused %lld of %lld cases, so too few can be tested; state more "
                   "of its rules in the description. For example:\n%s\n%s",
                   draws->domain->move_filter ? "the reference or the validator" : "the validator",
                   (long long)draws->refused, (long long)(draws->refused + draws->accepted),
                   gf_excerpt(&example).s, why.summary);
}

bool gf_try_validator(const gf_executor_set *set, const gf_domain *domain, uint64_t seed,
                      gf_error *error) {
    GF_AUTO(gf_case) c = {0};
    gf_draws draws = {
        .domain = domain, .seed = seed, .count = 2 * REFUSALS_TO_JUDGE_BY / MOST_REFUSED_FOR_ONE};
    for (int64_t i = 0; set->test.reference->validator && i < draws.count; i++)
        if (!gf_draw(&c, &draws, set->test.reference, i, error))
            return false;
    return true;
}
