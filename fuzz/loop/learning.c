#include "loop/learning.h"

#include "input/codec.h"
#include "input/generate.h"

/* How many cases may be under way at once grows with the run, as fast runs share out batches. */
enum { LEAST_LAG = 32, MOST_LAG = 4096, WAITING = MOST_LAG + 1 };
enum { LONGEST_TEXT = 8000, MOST_NEW_SIGNALS = 4096, MOST_PARENTS = 4096 };
/* It takes many steps sideways to find one upward. */
enum { MOST_OF_THE_LARGEST = 96, MOST_OF_THE_SMALLEST = 4 };

typedef enum { LARGEST, SMALLEST, NEW_COUNTER, NEW_COUNT, NEW_PAIR, SHELVES } reason;

typedef struct {
    int64_t index, measure;
    size_t size;
    char text[LONGEST_TEXT];
} kept_case;

typedef struct {
    kept_case kept;
    bool has_measure;
    size_t signal_count;
    gf_signal signals[MOST_NEW_SIGNALS];
} candidate;

/* The parents that were kept for one reason, in the order of their cases. Those of an extreme lie
 * in runs of one measure, with the best last. */
typedef struct {
    _Atomic size_t count;
    struct {
        int64_t index, measure;
        size_t parent, run_start;
    } items[MOST_PARENTS];
} shelf;

struct gf_learnt {
    atomic_flag is_taking_in;
    _Atomic int64_t next; /* the first case that has not been taken in */
    int64_t first;
    _Atomic int64_t reported[WAITING]; /* twice one past a case's index, plus 1 for a candidate */
    candidate waiting[WAITING];
    gf_known_signals known;
    shelf shelves[SHELVES];
    size_t parent_count;
    kept_case parents[MOST_PARENTS];
};

size_t gf_learnt_size(void) {
    return sizeof(gf_learnt);
}

gf_learnt *gf_begin_learning(void *memory, int64_t cases) {
    gf_learnt *l = memory;
    l->next = l->first = gf_ramp(cases) + GF_LARGEST_CASES; /* a slow run may skip those before */
    return l;
}

bool gf_learns_from(gf_learning learning, int64_t index) {
    return learning.learnt && index >= learning.learnt->first;
}

/* A case is made only from those before this one. */
static int64_t horizon_of(int64_t index) {
    return index - gf_clamp(index / 16, LEAST_LAG, MOST_LAG);
}

static bool has_next(const gf_learnt *l) {
    int64_t next = l->next;
    return l->reported[next % WAITING] / 2 == next + 1;
}

static bool is_extreme(const gf_learnt *l, reason end, int64_t measure) {
    const shelf *s = &l->shelves[end];
    size_t count = s->count;
    if (count == 0)
        return true;
    int64_t best = s->items[count - 1].measure;
    if (measure != best)
        return (measure > best) == (end == LARGEST);
    return count - s->items[count - 1].run_start <
           (end == LARGEST ? MOST_OF_THE_LARGEST : MOST_OF_THE_SMALLEST);
}

static void shelve(shelf *s, const kept_case *kept, size_t parent) {
    size_t at = s->count;
    bool ties = at > 0 && s->items[at - 1].measure == kept->measure;
    s->items[at].index = kept->index;
    s->items[at].measure = kept->measure;
    s->items[at].parent = parent;
    s->items[at].run_start = ties ? s->items[at - 1].run_start : at;
    s->count++;
}

/* The second half of the room is kept from new pairs, of which there are the most. */
static void consider(gf_learnt *l, const candidate *c) {
    gf_novelty_kind kind = gf_make_known(&l->known, c->signals, c->signal_count);
    const bool reasons[SHELVES] = {
        [LARGEST] = c->has_measure && is_extreme(l, LARGEST, c->kept.measure),
        [SMALLEST] = c->has_measure && is_extreme(l, SMALLEST, c->kept.measure),
        [NEW_COUNTER] = kind == GF_NEW_COUNTER,
        [NEW_COUNT] = kind == GF_NEW_COUNT,
        [NEW_PAIR] = kind == GF_NEW_PAIR && l->parent_count < MOST_PARENTS / 2};
    if (l->parent_count == MOST_PARENTS || !memchr(reasons, true, sizeof reasons))
        return;
    memcpy(&l->parents[l->parent_count], &c->kept, offsetof(kept_case, text) + c->kept.size);
    for (reason each = 0; each < SHELVES; each++)
        if (reasons[each])
            shelve(&l->shelves[each], &c->kept, l->parent_count);
    l->parent_count++;
}

/* Whoever holds the flag looks again after letting go, so nobody has to wait for it. */
static void take_in(gf_learnt *l) {
    while (has_next(l) && !atomic_flag_test_and_set(&l->is_taking_in)) {
        int64_t next = l->next;
        for (int64_t report; (report = l->reported[next % WAITING]) / 2 == next + 1; next++)
            if (report % 2)
                consider(l, &l->waiting[next % WAITING]);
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

/* What is known by now will be known when this case's turn comes. */
static bool propose(gf_learnt *l, int64_t index, const gf_case *c, const gf_domain *domain,
                    const gf_feedback *feedback) {
    candidate *place = &l->waiting[index % WAITING];
    size_t count = 0;
    for (size_t i = 0; i < gf_shorter(feedback->count, MOST_NEW_SIGNALS); i++)
        if (!gf_is_known(&l->known, feedback->signals[i]))
            place->signals[count++] = feedback->signals[i];
    bool may_be_extreme = feedback->has_measure && (is_extreme(l, LARGEST, feedback->measure) ||
                                                    is_extreme(l, SMALLEST, feedback->measure));
    if ((count == 0 && !may_be_extreme) || gf_case_size(c) > LONGEST_TEXT)
        return false;
    GF_AUTO(gf_text) text = {0};
    gf_encode(&text, domain, c);
    if (text.size > LONGEST_TEXT)
        return false;
    place->signal_count = count;
    place->has_measure = feedback->has_measure;
    place->kept.index = index;
    place->kept.measure = feedback->measure;
    place->kept.size = text.size;
    memcpy(place->kept.text, text.data, text.size);
    return true;
}

void gf_learn(gf_learning learning, int64_t index, const gf_case *c, const gf_domain *domain,
              const gf_feedback *feedback) {
    gf_learnt *l = learning.learnt;
    if (!gf_learns_from(learning, index) || l->reported[index % WAITING] / 2 > index ||
        !wait_for_earlier_cases(learning, index))
        return;
    bool is_candidate = feedback && propose(l, index, c, domain, feedback);
    atomic_store_explicit(&l->reported[index % WAITING], 2 * (index + 1) + is_candidate,
                          memory_order_release);
}

static size_t count_before(const shelf *s, int64_t index) {
    size_t count = s->count;
    while (count > 0 && s->items[count - 1].index >= horizon_of(index))
        count--;
    return count;
}

/* Of an extreme, one of the best. Otherwise any, but rather a late one, as it was harder to find.
 */
static const kept_case *pick_from(const gf_learnt *l, reason why, int64_t index, gf_rng *rng) {
    const shelf *s = &l->shelves[why];
    size_t count = count_before(s, index);
    if (count == 0)
        return NULL;
    int first = why <= SMALLEST ? (int)s->items[count - 1].run_start : 0;
    int at = gf_between(rng, first, (int)count - 1);
    while (why > SMALLEST && !gf_one_in(rng, 4))
        at = gf_between(rng, at, (int)count - 1);
    return &l->parents[s->items[at].parent];
}

/* Whether the largest measure has risen within the last third of the run so far, or so. */
static bool is_climbing(const gf_learnt *l, int64_t index) {
    enum { PATIENCE = 1000 };
    const shelf *s = &l->shelves[LARGEST];
    size_t count = count_before(s, index);
    return count > 0 &&
           index - s->items[s->items[count - 1].run_start].index < gf_max(PATIENCE, index / 3);
}

static const kept_case *pick_parent(const gf_learnt *l, int64_t index, gf_rng *rng) {
    static const reason odds[] = {LARGEST,     SMALLEST,    NEW_COUNTER, NEW_COUNTER,
                                  NEW_COUNTER, NEW_COUNTER, NEW_COUNT,   NEW_PAIR};
    const kept_case *parent = NULL;
    if (is_climbing(l, index) && !gf_one_in(rng, 4))
        return pick_from(l, LARGEST, index, rng);
    for (int tries = 0; !parent && tries < 8; tries++)
        parent = pick_from(l, odds[gf_below(rng, GF_COUNT(odds))], index, rng);
    return parent;
}

/* A simulation's own strategies know more than mutation does. And since kept cases tend to be the
 * larger ones, few are made of them once they have long shown nothing new. */
static int learnt_twelfths(const gf_learnt *l, int64_t index, const gf_simulation *sim) {
    enum { PATIENCE = 8192 };
    const shelf *s = &l->shelves[NEW_COUNTER];
    size_t count = count_before(s, index);
    if (sim->strategies)
        return index >= GF_FIRST_LATE_CASE ? 2 : 0;
    if (is_climbing(l, index))
        return 8;
    return count > 0 && index - s->items[count - 1].index < PATIENCE ? 6 : 1;
}

bool gf_make_learnt_case(gf_case *c, gf_learning learning, int64_t index, const gf_domain *domain,
                         gf_rng rng) {
    if (!gf_learns_from(learning, index) || !wait_for_earlier_cases(learning, index) ||
        gf_below(&rng, 12) >= learnt_twelfths(learning.learnt, index, domain->sim))
        return false;
    const kept_case *parent = pick_parent(learning.learnt, index, &rng);
    if (!parent)
        return false;
    gf_decode(c, domain, parent->text, parent->size);
    gf_vary(c, &rng, domain);
    return true;
}
