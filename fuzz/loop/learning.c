#include "loop/learning.h"

#include "input/generate.h"
#include "loop/climb.h"
#include "loop/current_input.h"

/* How many cases may be under way at once grows with the run, as fast runs share out batches. It
 * starts low, since a climb takes one step in that many cases. */
enum { LEAST_LAG = 32, CASES_FOR_EACH_OF_THE_LAG = 256, MOST_LAG = 4096, WAITING = MOST_LAG + 1 };
/* Large cases are slow, so a run of them stays early. Then few wait, and each has more room. */
enum { EARLY_LAG = 256, EARLY_CASES = EARLY_LAG * CASES_FOR_EACH_OF_THE_LAG };
enum { EARLY_WORDS = 1 << 18, LATER_WORDS = 1 << 13, WORDS_OF_PARENTS = 1 << 24 };
enum { MOST_NEW_SIGNALS = 2048, MOST_PARENTS = 1 << 16, MOST_ON_A_SHELF = 4096 };

typedef struct {
    gf_packed_case packed;
    size_t size; /* in words */
    size_t signal_count, reading_count;
    gf_signal signals[MOST_NEW_SIGNALS];
    gf_reading readings[GF_MEASURES_OF_EDGES + MOST_NEW_SIGNALS];
} candidate;

/* The parents that have shown one kind of novelty, in the order of their cases. */
typedef struct {
    _Atomic size_t count;
    struct {
        int64_t index;
        int32_t parent;
    } items[MOST_ON_A_SHELF];
} shelf;

struct gf_learnt {
    atomic_flag is_taking_in;
    _Atomic int64_t next; /* the first case that has not been taken in */
    int64_t first, next_plan;
    _Atomic int64_t reported[WAITING]; /* twice one past a case's index, plus 1 for a candidate */
    uint16_t aims[WAITING];
    candidate waiting[WAITING];
    int64_t early_words[EARLY_LAG + 1][EARLY_WORDS], later_words[WAITING][LATER_WORDS];

    gf_known_signals known;
    gf_climb climb;
    shelf shelves[GF_NEW_COUNTER + 1]; /* by gf_novelty_kind */
    int32_t parent_count;
    size_t words_used;
    struct parent {
        gf_packed_case packed;
        size_t at, size;
    } parents[MOST_PARENTS];
    int64_t words[WORDS_OF_PARENTS];
};

size_t gf_learnt_size(void) {
    return sizeof(gf_learnt);
}

gf_learnt *gf_begin_learning(void *memory, int64_t cases) {
    gf_learnt *l = memory;
    l->next = l->first = gf_ramp(cases); /* a slow run may skip those before */
    return l;
}

bool gf_learns_from(gf_learning learning, int64_t index) {
    return learning.learnt && index >= learning.learnt->first;
}

static int64_t lag_at(int64_t index) {
    return gf_clamp(index / CASES_FOR_EACH_OF_THE_LAG, LEAST_LAG, MOST_LAG);
}

/* A case is made only from those before this one. */
static int64_t horizon_of(int64_t index) {
    return index - lag_at(index);
}

static int64_t *waiting_words(gf_learnt *l, int64_t index) {
    return index < EARLY_CASES ? l->early_words[index % (EARLY_LAG + 1)]
                               : l->later_words[index % WAITING];
}

static bool has_next(const gf_learnt *l) {
    int64_t next = l->next;
    return l->reported[next % WAITING] / 2 == next + 1;
}

static bool shelve(gf_learnt *l, gf_novelty_kind kind, int64_t index) {
    shelf *s = &l->shelves[kind];
    if (kind == GF_NOTHING_NEW || s->count == MOST_ON_A_SHELF)
        return false;
    s->items[s->count].index = index;
    s->items[s->count].parent = l->parent_count;
    s->count++;
    return true;
}

/* The second half of the room is kept from ties and new pairs, of which there are the most. */
static void consider(gf_learnt *l, int64_t index) {
    const candidate *c = &l->waiting[index % WAITING];
    bool is_roomy = l->parent_count < MOST_PARENTS / 2 && l->words_used < WORDS_OF_PARENTS / 2;
    if (l->parent_count == MOST_PARENTS || c->size > WORDS_OF_PARENTS - l->words_used)
        return;
    l->parents[l->parent_count] = (struct parent){c->packed, l->words_used, c->size};
    gf_novelty_kind kind = gf_make_known(&l->known, c->signals, c->signal_count);
    bool is_wanted = (is_roomy || kind > GF_NEW_PAIR) && shelve(l, kind, index);
    is_wanted |=
        gf_take_readings(&l->climb, c->readings, c->reading_count,
                         is_roomy ? l->aims[index % WAITING] : GF_NO_MEASURE, l->parent_count);
    if (!is_wanted)
        return;
    memcpy(l->words + l->words_used, waiting_words(l, index), c->size * sizeof *l->words);
    l->words_used += c->size;
    l->parent_count++;
}

/* Whoever holds the flag looks again after letting go, so nobody has to wait for it. */
static void take_in(gf_learnt *l) {
    while (has_next(l) && !atomic_flag_test_and_set(&l->is_taking_in)) {
        int64_t next = l->next;
        for (int64_t report; (report = l->reported[next % WAITING]) / 2 == next + 1;) {
            gf_count_attempt(&l->climb, l->aims[next % WAITING]);
            if (report % 2)
                consider(l, next);
            if (++next < l->next_plan)
                continue;
            gf_plan_climb(&l->climb, next);
            l->next_plan = next + lag_at(next) / 3;
        }
        l->next = next;
        atomic_flag_clear(&l->is_taking_in);
    }
}

/* Nothing is taken in before it is needed, so that processes seldom write to the same memory. */
static bool wait_for_earlier_cases(gf_learning learning, int64_t index) {
    gf_learnt *l = learning.learnt;
    while (l->next < horizon_of(index)) {
        take_in(l);
        if (l->next >= horizon_of(index))
            break;
        if (learning.stop && index >= *learning.stop)
            return false;
        gf_sleep(1e-4);
    }
    return true;
}

static inline void offer(candidate *place, const gf_climb *climb, gf_reading reading, int aim) {
    if (gf_may_count(climb, reading, aim))
        place->readings[place->reading_count++] = reading;
}

/* What is known or beaten by now will be so when this case's turn comes. */
static bool propose(gf_learnt *l, const gf_draw *draw, const gf_domain *domain,
                    const gf_feedback *feedback) {
    enum { LEAST_LOOP = 3 };
    static candidate own; /* so that the shared one is not touched for a dull case */
    own.signal_count = own.reading_count = 0;
    for (size_t i = 0; i < feedback->readings.count; i++)
        offer(&own, &l->climb, feedback->readings.items[i], draw->aim);
    for (size_t i = 0; i < gf_shorter(feedback->count, MOST_NEW_SIGNALS); i++) {
        gf_signal signal = feedback->signals[i];
        unsigned edge = signal.counter - (unsigned)GF_SUBJECTS_EDGES;
        if (!gf_is_known(&l->known, signal))
            own.signals[own.signal_count++] = signal;
        if (signal.count >= LEAST_LOOP && edge < GF_MEASURED_EDGES)
            offer(&own, &l->climb, (gf_reading){GF_MEASURES_OF_EDGES + (int)edge, 0, signal.count},
                  draw->aim);
    }
    if (own.signal_count + own.reading_count == 0)
        return false;

    candidate *place = &l->waiting[draw->number % WAITING];
    place->size = gf_packed_words(domain, &draw->c);
    if (place->size > (draw->number < EARLY_CASES ? EARLY_WORDS : LATER_WORDS))
        return false;
    place->packed = gf_pack_case(waiting_words(l, draw->number), domain, &draw->c);
    place->signal_count = own.signal_count;
    place->reading_count = own.reading_count;
    memcpy(place->signals, own.signals, own.signal_count * sizeof *own.signals);
    memcpy(place->readings, own.readings, own.reading_count * sizeof *own.readings);
    return true;
}

void gf_learn(gf_learning learning, const gf_draw *draw, const gf_domain *domain,
              const gf_feedback *feedback) {
    gf_learnt *l = learning.learnt;
    int64_t index = draw->number;
    if (!gf_learns_from(learning, index) || l->reported[index % WAITING] / 2 > index ||
        !wait_for_earlier_cases(learning, index))
        return;
    bool is_candidate = feedback && propose(l, draw, domain, feedback);
    l->aims[index % WAITING] = (uint16_t)draw->aim;
    atomic_store_explicit(&l->reported[index % WAITING], 2 * (index + 1) + is_candidate,
                          memory_order_release);
}

static size_t count_before(const shelf *s, int64_t index) {
    size_t count = s->count;
    while (count > 0 && s->items[count - 1].index >= horizon_of(index))
        count--;
    return count;
}

/* Any, but rather a late one, as it was harder to find. GF_NONE if there is none. */
static int32_t pick_novel_parent(const gf_learnt *l, int64_t index, gf_rng *rng) {
    static const gf_novelty_kind odds[] = {GF_NEW_COUNTER, GF_NEW_COUNTER, GF_NEW_COUNTER,
                                           GF_NEW_COUNTER, GF_NEW_COUNT,   GF_NEW_PAIR};
    const shelf *s = &l->shelves[odds[gf_below(rng, GF_COUNT(odds))]];
    int last = (int)count_before(s, index) - 1;
    if (last < 0)
        return GF_NONE;
    int at = gf_between(rng, 0, last);
    while (!gf_one_in(rng, 4))
        at = gf_between(rng, at, last);
    return s->items[at].parent;
}

/* In hundredths. A simulation's own strategies know more than mutation does. And since kept cases
 * tend to be the larger ones, few are made of them once they have long shown nothing new. */
static int share_of_novel(const gf_learnt *l, int64_t index, const gf_simulation *sim) {
    enum { PATIENCE = 8192 };
    const shelf *s = &l->shelves[GF_NEW_COUNTER];
    size_t count = count_before(s, index);
    if (sim->strategies)
        return index >= GF_FIRST_LATE_CASE ? 8 : 0;
    return count > 0 && index - s->items[count - 1].index < PATIENCE ? 25 : 5;
}

static int share_of_climbing(const struct gf_climbing_plan *plan, int64_t index,
                             const gf_simulation *sim) {
    int64_t most = sim->strategies ? 8 : index < 1000 ? 25 : 55;
    int64_t weight = plan && index >= GF_FIRST_LATE_CASE ? plan->total_weight : 0;
    return (int)(most * weight / (weight + GF_FULL_WEIGHT / 2));
}

static void unpack_parent(gf_case *c, const gf_learnt *l, int32_t parent, const gf_domain *domain) {
    const struct parent *kept = &l->parents[parent];
    gf_unpack_case(c, kept->packed, l->words + kept->at, kept->size, domain);
}

bool gf_make_learnt_case(gf_draw *draw, gf_learning learning, const gf_domain *domain, gf_rng rng) {
    const gf_learnt *l = learning.learnt;
    int64_t index = draw->number;
    if (!gf_learns_from(learning, index) || !wait_for_earlier_cases(learning, index))
        return false;
    const struct gf_climbing_plan *plan = gf_plan_before(&l->climb, horizon_of(index));
    if (gf_below(&rng, 100) < share_of_climbing(plan, index, domain->sim)) {
        gf_ascent ascent = gf_pick_ascent(plan, &rng);
        unpack_parent(&draw->c, l, ascent.holder, domain);
        gf_take_further(&draw->c, &rng, domain, ascent.step);
        draw->aim = ascent.measure;
        return true;
    }
    int32_t parent = gf_below(&rng, 100) < share_of_novel(l, index, domain->sim)
                         ? pick_novel_parent(l, index, &rng)
                         : GF_NONE;
    if (parent == GF_NONE)
        return false;
    unpack_parent(&draw->c, l, parent, domain);
    gf_vary(&draw->c, &rng, domain);
    return true;
}
