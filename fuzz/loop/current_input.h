/* The case that a model is running, and how far it has come. It lies in memory that processes
 * share: that is how a probe gets its case, and how a case outlives the process that it has
 * crashed. */
#ifndef GRIDFUZZ_CURRENT_INPUT_H
#define GRIDFUZZ_CURRENT_INPUT_H

#include "input/domain.h"

/* Who is running: nobody, the reference, or a subject's build, from the first on. */
enum { GF_NOBODY, GF_THE_REFERENCE, GF_FIRST_BUILD };
enum { GF_STEP_OF_SETUP = -1 };

typedef struct {
    volatile int32_t running;
    volatile int32_t process; /* that screens it */
    volatile int64_t step;
    char misuse[1024]; /* why the configuration is broken, if it is */
    size_t packed_words, move_count;
    int64_t words[]; /* the case without its moves, and then those */
} gf_current_input;

/* With room for any case that the domain's files may hold. */
size_t gf_current_input_size(const gf_domain *domain);

static inline int64_t *gf_current_moves(gf_current_input *current) {
    return current->words + current->packed_words;
}

void gf_set_current_input(gf_current_input *current, const gf_domain *domain, const gf_case *c);
/* Whatever a crash has made of it, this is a case; but it is only sure to fit once it is fitted. */
void gf_get_current_input(gf_case *c, const gf_current_input *current, const gf_domain *domain);

/* The CPU time that subjects have spent on the current input. It starts as zeros with each case. */
typedef struct {
    double seconds;
    double last_reading; /* 0 if no subject was running */
} gf_cpu_watch;

/* To be called now and then, by another process. */
void gf_watch_cpu(gf_cpu_watch *watch, const gf_current_input *current);

#endif
