/* Where the loop's cases come from. A new way to make cases is one of these. */
#ifndef GRIDFUZZ_SOURCE_H
#define GRIDFUZZ_SOURCE_H

#include "compare/feedback.h"

/* One case, and how the loop is to take it. */
typedef struct {
    gf_case c;
    gf_rng rng;               /* for the moves that take the place of illegal ones */
    bool drops_illegal_moves; /* and so draws none */
    int aim;                  /* the measure that it was made to raise, or GF_NO_MEASURE */
    int64_t number;           /* in its run */
    bool needs_situations;    /* even where they are otherwise sampled */
    bool is_learnt_from;      /* so its feedback must not depend on the cases before it */
    bool is_stored;           /* so it gets every property, and no sample of them */
    bool ends_batch;          /* no other worker waits for this one's next case */
} gf_draw;

/* Fails if the domain's generator does, or gives a move that is not legal. */
bool gf_draw_from_generator(gf_draw *draw, const gf_domain *domain, uint32_t seed, gf_error *error);

typedef struct gf_source gf_source;
struct gf_source {
    /* Returns false when there are no more, or with `trouble`. */
    bool (*next)(gf_source *self, gf_draw *draw);
    /* For a case that cannot be made legal. Returns false if the run cannot go on. */
    bool (*refuse)(gf_source *self, const gf_draw *draw, const gf_failure *why, gf_error *error);
    /* For any other. `is_new` says whether it has shown this worker anything. */
    void (*learn)(gf_source *self, const gf_draw *draw, const gf_feedback *feedback, bool is_new);
    gf_error trouble;
};

#endif
