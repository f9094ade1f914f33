#include "loop/search.h"

#include <string.h>

/* After the struct come what is learnt, where each given case's text ends, those texts, and a flag
 * for each small case. */
enum { LEARNT_AT = (sizeof(gf_search) + 63) / 64 * 64 };

static size_t stored_count(const gf_search_plan *plan) {
    return plan->stored ? plan->stored->count : 0;
}

static size_t given_count(const gf_search_plan *plan) {
    return stored_count(plan) + (plan->small ? (size_t)plan->small->count : 0);
}

static gf_span given_case(const gf_search_plan *plan, size_t place) {
    size_t stored = stored_count(plan);
    return place < stored ? gf_span_of_string(plan->stored->items[place])
                          : gf_small_case(plan->small, (int64_t)(place - stored));
}

size_t gf_search_size(const gf_search_plan *plan) {
    size_t size = LEARNT_AT + gf_learnt_size();
    for (size_t i = 0; i < given_count(plan); i++)
        size += sizeof(size_t) + given_case(plan, i).size + sizeof(bool);
    return size;
}

gf_search *gf_begin_search(void *memory, const gf_search_plan *plan) {
    gf_search *search = memory;
    size_t count = given_count(plan);
    search->seed = plan->seed;
    search->cases = plan->length;
    search->first = plan->first;
    search->stored_count = (int64_t)stored_count(plan);
    search->small_count = (int64_t)(count - stored_count(plan));
    search->is_complete = plan->small && plan->small->is_complete;
    search->learnt_at = LEARNT_AT;
    search->stored_at = LEARNT_AT + gf_learnt_size();
    search->next = plan->first - search->stored_count;
    search->stop = plan->first + plan->count;
    gf_begin_learning((char *)memory + LEARNT_AT, plan->length);

    size_t *ends = (size_t *)((char *)memory + search->stored_at);
    size_t at = 0;
    for (size_t i = 0; i < count; at = ends[i++]) {
        gf_span text = given_case(plan, i);
        ends[i] = at + text.size;
        memcpy((char *)(ends + count) + at, text.data, text.size);
    }
    search->done_at = search->stored_at + count * sizeof *ends + at;
    return search;
}

gf_span gf_stored_case(const gf_search *search, int64_t place) {
    const size_t *ends = (const size_t *)((const char *)search + search->stored_at);
    const char *texts = (const char *)(ends + search->stored_count + search->small_count);
    size_t start = place > 0 ? ends[place - 1] : 0;
    return (gf_span){texts + start, ends[place] - start};
}

void gf_stop_search_at(gf_search *search, int64_t number) {
    int64_t now = search->stop;
    while (number < now && !atomic_compare_exchange_weak(&search->stop, &now, number))
        continue;
}

int64_t gf_skip_search_to(gf_search *search, int64_t number) {
    int64_t now = search->next;
    while (number > now && !atomic_compare_exchange_weak(&search->next, &now, number))
        continue;
    return gf_max(0, number - now);
}
