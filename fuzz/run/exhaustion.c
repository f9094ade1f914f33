#include "run/exhaustion.h"

#include "executors/executor_set.h"
#include "support/mapping.h"

#include <sys/mman.h>

enum { CASES_FOR_EACH_SMALL_ONE = 10, MOST_SHARE = 10000, SHARES_OF_TIME = 8 };

typedef struct {
    const gf_check_plan *plan;
    gf_small_cases *list;
} listing;

/* Whatever is wrong with the configuration, the search will say. */
static int list_in_child(void *argument) {
    const listing *l = argument;
    GF_AUTO(gf_executor_set) set = {0};
    int64_t budget = gf_min(l->plan->affordable_cases, GF_MOST_SMALL_CASES);
    if (gf_executor_set_open(&set, l->plan->config, GF_UNHEEDED))
        gf_list_small_cases(l->list, &set.domain, budget,
                            gf_min(budget / CASES_FOR_EACH_SMALL_ONE, MOST_SHARE));
    return GF_EXIT_CLEAN;
}

gf_small_cases *gf_plan_small_cases(const gf_check_plan *plan) {
    listing l = {plan, gf_map_zeros(sizeof *l.list)};
    double deadline = gf_now() + plan->seconds / SHARES_OF_TIME;
    gf_process child = {0};
    if (gf_spawn(&child, &(gf_launch){.function = list_in_child, .argument = &l}, GF_UNHEEDED))
        while (!gf_process_wait(&child, 0.05) && !gf_stop_signal && gf_now() < deadline)
            plan->progress(plan->config->sim->name, 0, "listing the small ones");
    gf_process_stop(&child);
    return l.list;
}

void gf_small_cases_free(gf_small_cases *list) {
    if (list)
        munmap(list, sizeof *list);
}

gf_exhaustion gf_exhaustion_of(const gf_small_cases *list, gf_search *search) {
    gf_exhaustion result = {.has_few_values = list->has_few_values};
    int64_t done = 0;
    while (done < list->count && gf_small_cases_done(search)[done])
        done++;
    result.is_complete = list->is_complete && done == list->count;
    for (int i = 0; i < list->size_count && list->sizes[i].count <= done; i++) {
        result.size = list->sizes[i].size;
        result.cases = list->sizes[i].count;
    }
    return result;
}
