/* The case that a model is running, and how far it has come. It lies in memory that processes
 * share: that is how a probe gets its case, and how a case outlives the process that it has
 * crashed. */
#ifndef GRIDFUZZ_CASE_IN_HAND_H
#define GRIDFUZZ_CASE_IN_HAND_H

#include "input/domain.h"

/* Who is running: nobody, the reference, or a subject's build, from the first on. */
enum { GF_NOBODY, GF_THE_REFERENCE, GF_FIRST_BUILD };
enum { GF_STEP_OF_SETUP = -1 };

typedef struct {
    volatile int32_t running;
    volatile int32_t process; /* that screens it */
    volatile int64_t step;
    char misuse[1024]; /* why the set-up is broken, if it is */
    size_t packed_words, move_count;
    int64_t words[]; /* the case without its moves, and then those */
} gf_case_in_hand;

/* With room for any case that the domain's files may hold. */
size_t gf_case_in_hand_size(const gf_domain *domain);

static inline int64_t *gf_moves_in_hand(gf_case_in_hand *hand) {
    return hand->words + hand->packed_words;
}

void gf_put_in_hand(gf_case_in_hand *hand, const gf_domain *domain, const gf_case *c);
/* Whatever a crash has made of it, this is a case; but it is only sure to fit once it is fitted. */
void gf_take_from_hand(gf_case *c, const gf_case_in_hand *hand, const gf_domain *domain);

/* The CPU time that subjects have spent on the case in hand. It starts as zeros with each case. */
typedef struct {
    double seconds;
    double last_reading; /* 0 if no subject was running */
} gf_cpu_watch;

/* To be called now and then, by another process. */
void gf_watch_cpu(gf_cpu_watch *watch, const gf_case_in_hand *hand);

#endif
