/* What a run learns from its cases' feedback. It keeps those that show anything new or a record of
 * a measure, and makes about half of its later cases from them.
 *
 * Feedback is taken in by the order of its cases, and a case is made only from those well before
 * it. So the same cases come out, however many processes share the work. */
#ifndef GRIDFUZZ_LEARNING_H
#define GRIDFUZZ_LEARNING_H

#include "loop/source.h"

#include <stdatomic.h>

/* It holds no pointer, so that any process can map it. */
typedef struct gf_learnt gf_learnt;

size_t gf_learnt_size(void);
/* For that many zeros, and a run of so many cases. */
gf_learnt *gf_begin_learning(void *memory, int64_t cases);

/* One process's part. It waits for no case once its own is at or after `*stop`. */
typedef struct {
    gf_learnt *learnt; /* NULL to learn nothing */
    const _Atomic int64_t *stop;
} gf_learning;

bool gf_learns_from(gf_learning learning, int64_t index);
/* To be told of every case, in any order. Without feedback, nothing is learnt from it, and only the
 * draw's number counts. */
void gf_learn(gf_learning learning, const gf_draw *draw, const gf_domain *domain,
              const gf_feedback *feedback);

/* Makes the case of the draw's number, and sets its aim. False if that is to be a fresh one. It may
 * wait for the feedback of earlier cases. */
bool gf_make_learnt_case(gf_draw *draw, gf_learning learning, const gf_domain *domain, gf_rng rng);

#endif
