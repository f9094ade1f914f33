#include "targets/target.h"

#include "loop/environment.h"

#include <unistd.h>

_Noreturn void gf_target_give_up(const char *message) {
    fprintf(stderr, "gridfuzz: %s\n", message);
    _exit(GF_EXIT_TROUBLE);
}

/* An engine gives up if none of its seeds shows anything, so every input has one counter. */
void gf_feed_case(const gf_feedback *feedback) {
    static size_t end;
    if (!end)
        end = getenv(GF_ENV_MERGES) ? GF_REFERENCES_EDGES : GF_FEEDBACK_SIZE;
    gf_engine_feed(GF_MAX_SLOTS - 1, 1);
    for (size_t i = 0; i < gf_shorter(feedback->count, GF_FEEDBACK_SIZE); i++)
        if (feedback->signals[i].counter < end)
            gf_engine_feed(feedback->signals[i].counter,
                           (uint8_t)gf_min(feedback->signals[i].count, UINT8_MAX));
}
