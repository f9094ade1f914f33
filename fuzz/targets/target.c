#include "targets/target.h"

#include <unistd.h>

_Noreturn void gf_target_give_up(const char *message) {
    fprintf(stderr, "gridfuzz: %s\n", message);
    _exit(GF_EXIT_TROUBLE);
}

void gf_feed_no_case(void) {
    gf_engine_feed(GF_MAX_SLOTS - 1, 1);
}

void gf_feed_case(const gf_observer *observer, const uint8_t *counters, size_t count) {
    for (int i = 0; observer && i < observer->slot_count; i++)
        gf_engine_feed(observer->slots[i], 1);
    for (size_t i = 0; i < count; i++)
        if (counters[i])
            gf_engine_feed(GF_MAX_SLOTS + i % GF_COVERAGE_SIZE, counters[i]);
}
