/* What a run learns from the reference's answers, where each is one number. It keeps cases with a
 * rare or an extreme answer, and half of its later cases are their mutants.
 *
 * Answers are taken in by the order of their cases, and a case is made only from those well before
 * it. So the same cases come out, however many processes share the work. */
#ifndef GRIDFUZZ_LEARNING_H
#define GRIDFUZZ_LEARNING_H

#include "subjects/setup.h"

#include <stdatomic.h>

typedef struct gf_learning gf_learning;

/* Processes that are forked later share it. NULL where there is nothing to learn from. None waits
 * on behalf of a case at or after `*stop`, which may be NULL. */
gf_learning *gf_learning_new(const gf_setup *setup, int64_t cases, const _Atomic int64_t *stop);
typedef gf_learning *gf_learning_handle; /* for GF_AUTO */
void gf_learning_handle_free(gf_learning_handle *learning);

/* False unless the answer is one whole number. */
bool gf_answer_as_number(int64_t *number, const gf_result *expected);
/* To be told of every case, in any order. `answer` is NULL if there is no number to go by. */
void gf_learn(gf_learning *learning, int64_t index, const gf_case *c, const gf_domain *domain,
              const int64_t *answer);
/* False if this case is to be a fresh one. It may wait for the answers of earlier cases. */
bool gf_make_learnt_case(gf_case *c, const gf_learning *learning, int64_t index,
                         const gf_domain *domain, gf_rng rng);

#endif
