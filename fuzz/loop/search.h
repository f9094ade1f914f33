/* What the workers on one configuration share. It holds no pointer, so any process can map it. */
#ifndef GRIDFUZZ_SEARCH_H
#define GRIDFUZZ_SEARCH_H

#include "input/small_cases.h"
#include "loop/learning.h"
#include "loop/loop.h"

/* Seeded cases go by number. Stored ones take the numbers just before the first that is made. */
typedef struct {
    uint64_t seed;
    int64_t cases; /* to be made; the sizes of the early ones depend on it */
    int64_t first;
    int64_t stored_count;
    int64_t small_count;
    bool is_complete; /* the small cases are all that there are, and it makes no others */
    size_t learnt_at, stored_at, done_at; /* from the start of this struct */
    _Atomic int64_t stop;                 /* the first case not to run */
    _Atomic bool has_failed;              /* and has been stopped for that */
    gf_known known;
    _Atomic int64_t next; /* to be taken; far from `stop`, which every case reads */
} gf_search;

typedef struct {
    uint64_t seed;
    int64_t first, count;        /* of the cases to make */
    int64_t length;              /* of the run that they are numbered in */
    const gf_list *stored;       /* the texts of cases to start from; may be NULL */
    const gf_small_cases *small; /* may be NULL */
} gf_search_plan;

size_t gf_search_size(const gf_search_plan *plan);

/* In zeroed memory of that size. */
gf_search *gf_begin_search(void *memory, const gf_search_plan *plan);

/* `place` counts from 0. The small cases follow the stored ones. */
gf_span gf_stored_case(const gf_search *search, int64_t place);

/* For each small case, whether it has had its verdict. */
static inline volatile bool *gf_small_cases_done(gf_search *search) {
    return (volatile bool *)((char *)search + search->done_at);
}

static inline gf_learning gf_learning_of(gf_search *search) {
    return (gf_learning){search->is_complete ? NULL
                                             : (gf_learnt *)((char *)search + search->learnt_at),
                         &search->stop};
}

/* How many of the stored cases workers have taken. */
static inline int64_t gf_stored_cases_taken(const gf_search *search) {
    return gf_min(gf_min(search->next, search->stop), search->first) - search->first +
           search->stored_count;
}

/* Each only moves its bound inward. The second returns how many cases it has skipped. */
void gf_stop_search_at(gf_search *search, int64_t number);
int64_t gf_skip_search_to(gf_search *search, int64_t number);

#endif
