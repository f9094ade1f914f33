#include "testing/learning.h"

#include "host/process.h"
#include "input/codec.h"
#include "input/generate.h"

#include <sys/mman.h>

enum {
    LAG = 32, /* how many cases may be under way at once */
    LONGEST_TEXT = 8000,
    MOST_PARENTS = 2048,
    MOST_OF_AN_ANSWER = 2,
    MOST_OF_THE_LARGEST = 96, /* since it takes many steps sideways to find one upward */
};

typedef struct {
    int64_t index, answer;
    size_t size; /* 0 if nothing can be learnt from it */
    char text[LONGEST_TEXT];
} answered_case;

struct gf_learning {
    const _Atomic int64_t *stop;
    atomic_flag is_taking_in;
    _Atomic int64_t next;                   /* the first case that has not been taken in */
    _Atomic int64_t waiting_until[LAG + 1]; /* one past the index of the case in that place */
    answered_case waiting[LAG + 1];
    _Atomic size_t parent_count;
    answered_case parents[MOST_PARENTS];
};

/* A simulation in C has strategies of its own, and a model's answer is no number. */
gf_learning *gf_learning_new(const gf_setup *setup, int64_t cases, const _Atomic int64_t *stop) {
    if (!setup->described || !gf_has_reference(setup) || gf_tests_models(setup))
        return NULL;
    gf_learning *l = gf_shared_memory(0, sizeof *l);
    l->stop = stop;
    l->next = gf_ramp(cases) + GF_LARGEST_CASES; /* a slow run may skip those before */
    return l;
}

void gf_learning_handle_free(gf_learning_handle *learning) {
    if (*learning)
        munmap(*learning, sizeof **learning);
}

static bool is_over(const gf_learning *l, int64_t index) {
    return l->stop && index >= *l->stop;
}

static bool wait_for_earlier_cases(const gf_learning *l, int64_t index) {
    while (l->next < index - LAG && !is_over(l, index))
        gf_sleep(1e-4);
    return l->next >= index - LAG;
}

/* The second half of the room is kept for new extremes. */
static bool is_worth_keeping(const gf_learning *l, int64_t answer) {
    size_t alike = 0;
    size_t above = 0;
    size_t count = l->parent_count;
    for (size_t i = 0; i < count; i++) {
        alike += l->parents[i].answer == answer;
        above += l->parents[i].answer > answer;
    }
    if (count >= MOST_PARENTS / 2)
        return count < MOST_PARENTS && alike == 0 && (above == 0 || above == count);
    return alike < (above == 0 ? MOST_OF_THE_LARGEST : MOST_OF_AN_ANSWER);
}

static bool has_next(const gf_learning *l) {
    int64_t next = l->next;
    return l->waiting_until[next % (LAG + 1)] == next + 1;
}

/* Whoever holds the flag looks again after letting go, so nobody has to wait for it. */
static void take_in(gf_learning *l) {
    while (has_next(l) && !atomic_flag_test_and_set(&l->is_taking_in)) {
        for (; has_next(l); l->next++) {
            const answered_case *next = &l->waiting[l->next % (LAG + 1)];
            if (next->size == 0 || !is_worth_keeping(l, next->answer))
                continue;
            l->parents[l->parent_count] = *next;
            l->parent_count++;
        }
        atomic_flag_clear(&l->is_taking_in);
    }
}

bool gf_answer_as_number(int64_t *number, const gf_result *expected) {
    gf_span rest = gf_span_of(&expected->outcome.answer);
    gf_span token;
    return expected->ending.kind == GF_PASS && gf_next_token(&token, &rest) &&
           gf_parse_integer(number, token.data, token.size) && !gf_next_token(&token, &rest);
}

void gf_learn(gf_learning *l, int64_t index, const gf_case *c, const gf_domain *domain,
              const int64_t *answer) {
    if (!l || index < l->next || !wait_for_earlier_cases(l, index))
        return;
    answered_case *place = &l->waiting[index % (LAG + 1)];
    GF_AUTO(gf_text) text = {0};
    place->answer = answer ? *answer : 0;
    if (answer && gf_case_size(c) < LONGEST_TEXT)
        gf_encode(&text, domain, c);
    place->index = index;
    place->size = text.size <= LONGEST_TEXT ? text.size : 0;
    memcpy(place->text, gf_string(&text), place->size);
    l->waiting_until[index % (LAG + 1)] = index + 1;
    take_in(l);
}

/* Mostly one with the largest answer. Else the smallest, or any. */
static const answered_case *pick_parent(const gf_learning *l, size_t count, gf_rng *rng) {
    int roll = gf_below(rng, 8);
    size_t start = (size_t)gf_below(rng, (int)count);
    const answered_case *best = &l->parents[start];
    for (size_t i = 0, ties = 1; roll > 1 && i < count; i++) {
        const answered_case *other = &l->parents[i];
        bool is_better = roll == 2 ? other->answer < best->answer : other->answer > best->answer;
        ties = is_better ? 1 : ties + (other->answer == best->answer);
        if (other->answer == best->answer ? gf_one_in(rng, (int)ties) : is_better)
            best = other;
    }
    return best;
}

bool gf_make_learnt_case(gf_case *c, const gf_learning *l, int64_t index, const gf_domain *domain,
                         gf_rng rng) {
    if (!l || gf_one_in(&rng, 2) || !wait_for_earlier_cases(l, index))
        return false;
    size_t count = l->parent_count;
    while (count > 0 && l->parents[count - 1].index >= index - LAG)
        count--;
    if (count == 0)
        return false;
    const answered_case *parent = pick_parent(l, count, &rng);
    gf_decode(c, domain, parent->text, parent->size);
    gf_mutate(c, &rng, domain);
    return true;
}
