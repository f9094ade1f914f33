#include "compare/failure.h"

static const char *const kind_names[] = {"pass", "mismatch", "property", "crash", "sanitizer",
                                         "hang", "flaky",    "leak",     "slow",  "broken"};

const char *gf_kind_name(gf_kind kind) {
    return kind_names[kind];
}

gf_kind gf_kind_named(const char *name) {
    for (gf_kind kind = GF_MISMATCH; kind < GF_BROKEN; kind++)
        if (strcmp(kind_names[kind], name) == 0)
            return kind;
    return GF_PASS;
}

void gf_set_failure(gf_failure *failure, gf_kind kind, const char *site, const char *format, ...) {
    gf_failure made = {.kind = kind};
    gf_format(made.site, sizeof made.site, "%s", site);
    va_list arguments;
    va_start(arguments, format);
    gf_vformat(made.summary, sizeof made.summary, format, arguments);
    va_end(arguments);
    *failure = made;
}

void gf_set_step(gf_failure *failure, int64_t step) {
    gf_name when = step > 0 ? gf_namef("step %lld", (long long)step) : gf_namef("the start");
    gf_failure before = *failure;
    gf_format(failure->summary, sizeof failure->summary, "at %s, %s", when.s, before.summary);
    failure->has_step = true;
    failure->step = step;
}

void gf_set_step_and_move(gf_failure *failure, int64_t step, const gf_other_move *other) {
    gf_failure before = *failure;
    gf_set_step(failure, step);
    failure->other_move = *other;
    if (other->is_tried)
        gf_format(failure->summary, sizeof failure->summary,
                  "at step %lld with another legal move in its place, %s", (long long)step,
                  before.summary);
}

const char *gf_without_step(const char *summary) {
    bool has_time = gf_starts_with(summary, "at ") || gf_starts_with(summary, "before ");
    return has_time && strstr(summary, ", ") ? strstr(summary, ", ") + 2 : summary;
}

void gf_leave_out_the_start(gf_failure *failure) {
    const char *rest = gf_without_step(failure->summary);
    if (gf_starts_with(failure->summary, "at the start, "))
        memmove(failure->summary, rest, strlen(rest) + 1);
}

bool gf_may_be_excused(const gf_failure *failure) {
    return gf_is_of_time(failure->kind) ||
           (failure->kind == GF_CRASH && strcmp(failure->site, GF_SITE_KILLED) == 0);
}

void gf_call_flaky(gf_failure *failure) {
    if (failure->kind != GF_FLAKY)
        gf_set_failure(failure, GF_FLAKY, "", "failed, but not on every run: %s", failure->summary);
}
