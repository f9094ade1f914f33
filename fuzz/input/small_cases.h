/* Every legal case of a domain, where there are few enough; or else all of its smallest sizes. A
 * case's size is its cells and rounds. */
#ifndef GRIDFUZZ_SMALL_CASES_H
#define GRIDFUZZ_SMALL_CASES_H

#include "input/domain.h"
#include "support/span.h"

enum { GF_MOST_SMALL_CASES = 1 << 22, GF_MOST_SMALL_SIZES = 64, GF_FEW_VALUES = 8 };

/* It starts as zeros, and holds no pointer. Whenever its maker is stopped, what it says is true. */
typedef struct {
    bool is_complete;
    bool has_few_values; /* of each range that is no size, only the first GF_FEW_VALUES */
    int size_count;
    struct gf_small_size {
        int64_t size, count; /* of the cases of up to that size, which come first */
    } sizes[GF_MOST_SMALL_SIZES];
    int64_t count;
    uint32_t ends[GF_MOST_SMALL_CASES]; /* of each one's text */
    char texts[256 << 20];
} gf_small_cases;

/* All, if they are at most `budget`. Otherwise at most `share`. A validator is not asked. */
void gf_list_small_cases(gf_small_cases *list, const gf_domain *domain, int64_t budget,
                         int64_t share);

static inline gf_span gf_small_case(const gf_small_cases *list, int64_t place) {
    uint32_t start = place > 0 ? list->ends[place - 1] : 0;
    return (gf_span){list->texts + start, list->ends[place] - start};
}

#endif
