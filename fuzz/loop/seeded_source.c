#include "loop/seeded_source.h"

#include "compare/excerpt.h"
#include "input/codec.h"
#include "input/fullness.h"
#include "input/generate.h"
#include "input/neighbours.h"

enum { LARGEST_BATCH = 64, CASES_FOR_EACH_OF_A_BATCH = 1024, STORED_PARENT_ODDS = 4 };
enum { ATTEMPTS_AT_ONE_SIZE = 16, REFUSALS_TO_JUDGE_BY = 500, MOST_REFUSED_FOR_ONE = 100 };

enum { ROUND_OF_ATTEMPTS = 8 }; /* whose later fresh cases are ever emptier */

enum { REFUSALS_OF_A_GENERATOR = 16 };

enum { FIRST_NEIGHBOUR = 1 << 18 }; /* past the cases of a usual run, which are all made in full */

enum { FIRST_SMALL_CASE = 1000, SMALL_CASE_PERIOD = 4, SMALLEST_FIRST = 64 };

/* Which of the small cases has this number, or GF_NONE. A complete search takes most of them in a
 * scattered order, so that one which runs out of time has not had only the smallest. */
static int64_t small_case_at(const gf_seeded_source *s, int64_t number) {
    const int64_t prime_above_any_count = 2654435761;
    const gf_search *search = s->search;
    int64_t since = number - gf_min(FIRST_SMALL_CASE, search->cases / 2);
    if (search->is_complete)
        return number < SMALLEST_FIRST
                   ? number
                   : SMALLEST_FIRST +
                         number * prime_above_any_count % (search->small_count - SMALLEST_FIRST);
    bool is_due =
        since > GF_LARGEST_CASES && since % SMALL_CASE_PERIOD == 0 && s->place->attempt == 0;
    int64_t place = (since - GF_LARGEST_CASES - 1) / SMALL_CASE_PERIOD;
    return is_due && place < search->small_count ? place : GF_NONE;
}

/* Batches grow with the run, so that quick workers seldom write to the same memory. */
static void take_a_number(gf_seeded_place *place, gf_search *search) {
    int64_t number = place->number + 1;
    if (place->left == 0) {
        place->left = gf_clamp(place->accepted / CASES_FOR_EACH_OF_A_BATCH, 1, LARGEST_BATCH);
        number = atomic_fetch_add(&search->next, place->left);
    }
    place->left--;
    place->attempt = 0;
    atomic_store_explicit(&place->number, number, memory_order_release);
}

static void read_stored(gf_case *c, const gf_seeded_source *s, int64_t place) {
    gf_span text = gf_stored_case(s->search, place);
    gf_decode(c, s->domain, text.data, text.size);
}

static bool mutate_a_stored_case(gf_case *c, const gf_seeded_source *s, int64_t number,
                                 gf_rng rng) {
    int64_t count = s->search->stored_count;
    if (count == 0 || !gf_learns_from(gf_learning_of(s->search), number) ||
        !gf_one_in(&rng, STORED_PARENT_ODDS))
        return false;
    read_stored(c, s, gf_below(&rng, (int)count));
    gf_mutate(c, &rng, s->domain);
    return true;
}

/* A case's number sets its size, and a validator may refuse all of one size. */
static void make_case(gf_draw *draw, const gf_seeded_source *s) {
    gf_case *c = &draw->c;
    int64_t number = draw->number;
    gf_search *search = s->search;
    int64_t attempt = s->place->attempt;
    int64_t thinnings = s->domain->is_selective && attempt % ROUND_OF_ATTEMPTS > 2
                            ? attempt % ROUND_OF_ATTEMPTS - 2
                            : 0;
    gf_rng rng = gf_rng_of(search->seed + (uint64_t)attempt, (uint64_t)number);
    uint64_t other = gf_hash(&rng, sizeof rng);
    if (mutate_a_stored_case(c, s, number, (gf_rng){~other}) ||
        gf_make_learnt_case(draw, gf_learning_of(search), s->domain, (gf_rng){other}))
        return;
    if (attempt >= ATTEMPTS_AT_ONE_SIZE)
        number = (int64_t)(other % (uint64_t)gf_max(search->cases, REFUSALS_TO_JUDGE_BY));
    gf_generate(c, s->domain, attempt > 0 ? other : search->seed, number,
                gf_max(search->cases, number + 1));
    for (int64_t i = 0; i < thinnings; i++)
        gf_thin_out(c, &rng, s->domain);
    if (thinnings > 0)
        gf_fit(c, s->domain);
}

/* The draw still has the case that was made last, unless a batch has just begun. */
static void make_case_or_neighbour(gf_draw *draw, gf_seeded_source *s) {
    int64_t number = draw->number;
    bool is_first_attempt = s->place->attempt == 0;
    int64_t origin = s->has_neighbours && number >= FIRST_NEIGHBOUR && is_first_attempt
                         ? number - number % (1 + GF_NEIGHBOURS)
                         : number;
    int64_t made = origin < number && s->last_made == number - 1 ? number - 1 : origin - 1;
    if (made < origin) {
        draw->number = ++made;
        make_case(draw, s);
        draw->aim = made == number ? draw->aim : GF_NO_MEASURE;
        draw->number = number;
    }
    while (made < number) {
        gf_rng rng = gf_rng_of(s->search->seed, ~(uint64_t)++made);
        gf_make_neighbour(&draw->c, &rng, s->domain);
    }
    s->last_made = is_first_attempt ? number : 0;
}

/* Every other case at first, and then ever fewer, as it is slow beside mutation. */
static bool is_generators_turn(const gf_seeded_source *s, int64_t number) {
    const gf_generator *generator = s->domain->generator;
    int64_t made = number - s->search->first;
    int64_t period = 2;
    while (generator && period < made / 32 && period < (generator->is_rarely_asked ? 8192 : 4))
        period *= generator->is_rarely_asked ? 4 : 2;
    return generator && s->place->attempt == 0 && made % period == 0 &&
           small_case_at(s, number) == GF_NONE;
}

static uint32_t generators_seed(const gf_seeded_source *s, int64_t number) {
    gf_rng rng = gf_rng_of(s->search->seed, (uint64_t)number);
    return (uint32_t)gf_below(&rng, INT32_MAX);
}

static bool next(gf_source *self, gf_draw *draw) {
    gf_seeded_source *s = (gf_seeded_source *)self;
    gf_seeded_place *place = s->place;
    gf_search *search = s->search;
    if (!place->is_due_again)
        take_a_number(place, search);
    place->is_due_again = false;
    int64_t number = place->number;
    draw->number = number;
    if (number >= search->stop)
        return false;
    int64_t small = small_case_at(s, number);
    draw->aim = GF_NO_MEASURE;
    if (number < search->first)
        read_stored(&draw->c, s, number - search->first + search->stored_count);
    else if (small != GF_NONE)
        read_stored(&draw->c, s, search->stored_count + small);
    else if (!is_generators_turn(s, number))
        make_case_or_neighbour(draw, s);
    else if (!gf_draw_from_generator(draw, s->domain, generators_seed(s, number), &self->trouble))
        return false;
    draw->rng = gf_rng_of(~search->seed + (uint64_t)place->attempt, (uint64_t)number);
    draw->is_learnt_from = gf_learns_from(gf_learning_of(search), number);
    draw->is_stored = number < search->first || small != GF_NONE;
    draw->ends_batch = place->left == 0;
    return true;
}

static void note_done(const gf_seeded_source *s, int64_t number) {
    int64_t small = small_case_at(s, number);
    if (small != GF_NONE)
        gf_small_cases_done(s->search)[small] = true;
}

static bool refuse(gf_source *self, const gf_draw *draw, const gf_failure *why, gf_error *error) {
    const gf_seeded_source *s = (gf_seeded_source *)self;
    gf_seeded_place *place = s->place;
    note_done(s, draw->number);
    if (draw->number < s->search->first || s->search->is_complete)
        return true;
    if (is_generators_turn(s, draw->number) &&
        ++place->generated_refused == REFUSALS_OF_A_GENERATOR && !place->has_generated)
        return gf_fail(error, "the generator's first %d cases were all refused; with seed %u, %s",
                       REFUSALS_OF_A_GENERATOR, generators_seed(s, draw->number), why->summary);
    place->is_due_again = true;
    place->attempt++;
    if (++place->refused < REFUSALS_TO_JUDGE_BY ||
        place->refused <= MOST_REFUSED_FOR_ONE * place->accepted)
        return true;
    GF_AUTO(gf_text) example = {0};
    gf_encode(&example, s->domain, &draw->c);
    return gf_fail(error,
                   "%s refused %lld of %lld cases, so too few can be tested; state more "
                   "of its rules in the description. For example:\n%s\n%s",
                   s->domain->move_filter ? "the model or the validator" : "the validator",
                   (long long)place->refused, (long long)(place->refused + place->accepted),
                   gf_excerpt(&example).s, why->summary);
}

static void learn(gf_source *self, const gf_draw *draw, const gf_feedback *feedback, bool is_new) {
    const gf_seeded_source *s = (gf_seeded_source *)self;
    (void)is_new; /* which depends on the worker */
    s->place->accepted++;
    s->place->has_generated |=
        draw->number >= s->search->first && is_generators_turn(s, draw->number);
    note_done(s, draw->number);
    gf_learn(gf_learning_of(s->search), draw, s->domain, feedback);
}

gf_seeded_source gf_seeded_source_of(gf_search *search, gf_seeded_place *place,
                                     const gf_domain *domain) {
    return (gf_seeded_source){{next, refuse, learn, {""}},
                              search,
                              place,
                              domain,
                              .has_neighbours = !domain->is_selective && !domain->generator &&
                                                gf_has_cheap_neighbours(domain)};
}
