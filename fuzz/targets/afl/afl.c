/* Feedback, the way AFL++ takes it. Its mutator is a library of its own: afl_mutator.c. */
#include "targets/target.h"

extern uint8_t *__afl_area_ptr;
void __sanitizer_cov_trace_pc_guard_init(uint32_t *start, uint32_t *stop);

static uint32_t places[GF_FEEDBACK_SIZE];

/* Asks for room in the map as instrumented code does, so no counter lands on an edge. */
__attribute__((constructor(2))) static void reserve_places(void) {
    __sanitizer_cov_trace_pc_guard_init(places, places + GF_FEEDBACK_SIZE);
}

void gf_engine_feed(size_t counter, uint8_t value) {
    __afl_area_ptr[places[counter]] = value;
}
