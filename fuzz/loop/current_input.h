/* The case that is running, and how far it has come. It lies in memory that processes share: that
 * is how a host gets its case, and how a case outlives the process that it has crashed. */
#ifndef GRIDFUZZ_CURRENT_INPUT_H
#define GRIDFUZZ_CURRENT_INPUT_H

#include "compare/failure.h"
#include "compare/property_counts.h"
#include "input/domain.h"

/* Who is running: nobody, the reference, or the test's subjects, from the first on. */
enum { GF_NOBODY, GF_THE_REFERENCE, GF_FIRST_SUBJECT };
enum { GF_STEP_OF_SETUP = -1, GF_NO_STEP = -2 };

/* Its words follow it: the case without its moves, and then those. */
typedef struct {
    size_t word_count; /* without the moves */
    size_t move_count;
} gf_packed_case;

/* What a model's run needs to know of the whole test. */
typedef struct {
    bool compares_legality; /* so each side is asked which of all moves it allows */
    double tolerance;       /* for a view after an undo */
} gf_model_checks;

typedef struct {
    volatile int32_t running;
    volatile int32_t process; /* that it runs in */
    volatile int64_t step;
    gf_other_move other_move;
    volatile uint64_t serial; /* changes with the case */
    char misuse[1024];        /* why the configuration is broken, if it is */
    char stray_access[256];   /* which of a call's grids it has died beside, if any */
    size_t room;              /* for words */
    gf_model_checks checks;
    gf_property_counts properties;
    gf_packed_case packed;
    int64_t words[];
} gf_current_input;

/* For any case of the domain. */
size_t gf_most_packed_words(const gf_domain *domain);
size_t gf_current_input_size(const gf_domain *domain);

/* In zeroed memory of that size. */
gf_current_input *gf_place_current_input(void *memory, const gf_domain *domain);

static inline int64_t *gf_current_moves(gf_current_input *current) {
    return current->words + current->packed.word_count;
}

void gf_set_current_input(gf_current_input *current, const gf_domain *domain, const gf_case *c);

/* Whatever a crash has made of it, this is a case; but it is only sure to fit once it is fitted. */
void gf_get_current_input(gf_case *c, const gf_current_input *current, const gf_domain *domain);

/* The same for a copy elsewhere. At most `room` words are read. */
size_t gf_packed_words(const gf_domain *domain, const gf_case *c);
gf_packed_case gf_pack_case(int64_t *words, const gf_domain *domain, const gf_case *c);
void gf_unpack_case(gf_case *c, gf_packed_case packed, const int64_t *words, size_t room,
                    const gf_domain *domain);

#endif
