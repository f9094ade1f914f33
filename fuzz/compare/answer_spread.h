/* How a run's answers are spread. If nearly all are the same, its pass shows little. */
#ifndef GRIDFUZZ_ANSWER_SPREAD_H
#define GRIDFUZZ_ANSWER_SPREAD_H

#include "compare/executor.h"

enum { GF_COUNTED_ANSWERS = 100 };

typedef struct {
    uint64_t hash;
    int64_t count;
    char text[40]; /* its tokens, or the first of them and "..." */
} gf_counted_answer;

/* It holds no pointer, so that processes can share it. Once there are too many answers, a new one
 * takes the place of the rarest, so no count is too high. */
typedef struct {
    gf_counted_answer answers[GF_COUNTED_ANSWERS];
    int64_t cases;
    bool has_more;
} gf_answer_spread;

/* Only the answers of programs and simulations are counted. */
void gf_count_answer(gf_answer_spread *spread, const gf_result *expected);
void gf_merge_spreads(gf_answer_spread *into, const gf_answer_spread *from);

int gf_different_answers(const gf_answer_spread *spread);
const gf_counted_answer *gf_commonest_answer(const gf_answer_spread *spread);

#endif
