#include "loop/search.h"

#include <string.h>

/* After the struct come what is learnt, where each stored case's text ends, and those texts. */
enum { LEARNT_AT = (sizeof(gf_search) + 63) / 64 * 64 };

static size_t stored_count(const gf_search_plan *plan) {
    return plan->stored ? plan->stored->count : 0;
}

size_t gf_search_size(const gf_search_plan *plan) {
    size_t size = LEARNT_AT + gf_learnt_size();
    for (size_t i = 0; i < stored_count(plan); i++)
        size += sizeof(size_t) + strlen(plan->stored->items[i]);
    return size;
}

gf_search *gf_begin_search(void *memory, const gf_search_plan *plan) {
    gf_search *search = memory;
    size_t count = stored_count(plan);
    search->seed = plan->seed;
    search->cases = plan->length;
    search->first = plan->first;
    search->stored_count = (int64_t)count;
    search->learnt_at = LEARNT_AT;
    search->stored_at = LEARNT_AT + gf_learnt_size();
    search->next = plan->first - search->stored_count;
    search->stop = plan->first + plan->count;
    gf_begin_learning(gf_learning_of(search).learnt, plan->length);
    size_t *ends = (size_t *)((char *)memory + search->stored_at);
    for (size_t i = 0, at = 0; i < count; at = ends[i++]) {
        ends[i] = at + strlen(plan->stored->items[i]);
        memcpy((char *)(ends + count) + at, plan->stored->items[i], ends[i] - at);
    }
    return search;
}

gf_span gf_stored_case(const gf_search *search, int64_t place) {
    const size_t *ends = (const size_t *)((const char *)search + search->stored_at);
    size_t start = place > 0 ? ends[place - 1] : 0;
    return (gf_span){(const char *)(ends + search->stored_count) + start, ends[place] - start};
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
