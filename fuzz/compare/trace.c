#include "compare/trace.h"

#include "compare/case_drawing.h"
#include "compare/tolerance.h"
#include "input/codec.h"
#include <inttypes.h>

enum { EARLIER_TIMES = 9, SECONDS_FOR_EARLIER_TIMES = 3, MOST_FRAMES = 62 };

static void add_frame(gf_trace *trace, gf_span label, gf_span expected, const gf_span *actual,
                      bool wrong) {
    if (wrong && trace->first_wrong == 0)
        trace->first_wrong = trace->count;
    gf_frame *frame = GF_APPEND(trace->frames, trace->count);
    frame->label = gf_namef("%.*s", (int)label.size, label.data);
    gf_text_add(&frame->expected, expected.data, expected.size);
    frame->has_actual = actual != NULL;
    if (actual)
        gf_text_add(&frame->actual, actual->data, actual->size);
    frame->wrong = wrong;
}

/* Shows the answer or, if that is right, a route that is not. */
static void add_answers(gf_trace *trace, const char *label, const gf_test *test,
                        const gf_result *expected, const gf_result *actual) {
    const gf_outcome *got = &actual->outcome;
    bool right = gf_same_answer(&test->comparator, expected, actual);
    bool shows_route = right && got->route.size > 0;
    gf_span shown = gf_span_of(shows_route ? &got->route_answer : &got->answer);
    add_frame(trace, shows_route ? gf_span_of(&got->route) : gf_span_of_string(label),
              gf_span_of(&expected->outcome.answer), &shown, shows_route || !right);
}

/* A side that has run out of steps keeps showing its last. */
static void add_steps(gf_trace *trace, const gf_outcome *expected, const gf_outcome *actual) {
    gf_span rest[2] = {gf_span_of(&expected->steps), gf_span_of(&actual->steps)};
    gf_span label[2] = {{"", 0}, {"", 0}};
    gf_span lines[2] = {{"", 0}, {"", 0}};
    bool shown = actual->steps.size > 0;
    while (rest[0].size + rest[1].size > 0) {
        for (int side = 0; side < 2; side++)
            if (rest[side].size > 0)
                gf_next_step(&label[side], &lines[side], &rest[side]);
        bool wrong = shown && !gf_same_step(label, lines);
        /* The last place is kept for a wrong step. */
        if (trace->count + !wrong < MOST_FRAMES)
            add_frame(trace, label[0], lines[0], shown ? &lines[1] : NULL, wrong);
    }
}

gf_name gf_time_label(const gf_domain *domain, const gf_case *c) {
    return gf_namef("%s = %" PRId64, domain->limits[domain->layout.clock].name,
                    *gf_clock_of(c, domain));
}

int64_t gf_visit_earlier_times(const gf_domain *domain, const gf_case *c, int64_t most,
                               gf_time_visitor *visit, void *context) {
    if (domain->layout.clock == GF_NONE)
        return 0;
    GF_AUTO(gf_case) earlier = {0};
    int64_t first = domain->limits[domain->layout.clock].min;
    int64_t end = gf_min(*gf_clock_of(c, domain), first + most);
    for (int64_t time = first; time < end; time++) {
        gf_case_copy(&earlier, c);
        *gf_clock_of(&earlier, domain) = time;
        /* The clock may also count a list's rounds, or have limits of its own. */
        if (domain->layout.is_shape ||
            (gf_try_to_fit(&earlier, domain) && *gf_clock_of(&earlier, domain) == time))
            visit(context, &earlier, gf_time_label(domain, &earlier).s);
    }
    return *gf_clock_of(c, domain) - end;
}

typedef struct {
    gf_trace *trace;
    const gf_test *test;
    gf_subject *subject;
    double deadline;
} tracing;

static void add_earlier_time(void *context, const gf_case *earlier, const char *label) {
    const tracing *t = context;
    if (gf_stop_signal || gf_now() > t->deadline)
        return;
    GF_AUTO(gf_result) expected = {0};
    GF_AUTO(gf_result) actual = {0};
    gf_solve(t->test->reference, &expected, earlier, GF_RUN_WARM);
    gf_solve(t->subject, &actual, earlier, GF_RUN_WARM);
    if (expected.ending.kind == GF_PASS && actual.ending.kind == GF_PASS)
        add_answers(t->trace, label, t->test, &expected, &actual);
}

/* So that only the numbers that are too far off are marked. */
static void hide_rounding(gf_trace *trace, gf_frame *frame, double tolerance) {
    gf_text shown = {0};
    gf_span rest[2] = {gf_span_of(&frame->expected), gf_span_of(&frame->actual)};
    const char *copied = rest[1].data;
    for (gf_span token[2];
         gf_next_token(&token[0], &rest[0]) && gf_next_token(&token[1], &rest[1]);) {
        if (gf_span_equal(token[0], token[1]) || !gf_is_near(token[0], token[1], tolerance))
            continue;
        gf_text_add(&shown, copied, (size_t)(token[1].data - copied));
        gf_text_add(&shown, token[0].data, token[0].size);
        copied = token[1].data + token[1].size;
        trace->hides_rounding = true;
    }
    gf_text_add(&shown, copied, frame->actual.size - (size_t)(copied - gf_string(&frame->actual)));
    gf_text_free(&frame->actual);
    frame->actual = shown;
}

void gf_make_trace(gf_trace *trace, const gf_test *test, const gf_verdict *verdict) {
    const gf_domain *domain = test->domain;
    const gf_case *c = &verdict->failing_case;
    GF_AUTO(gf_text) grid = {0};
    gf_encode_grid(&grid, domain, c);
    add_frame(trace, gf_span_of_string("start"), gf_span_of(&grid), NULL, false);
    gf_draw_case(&trace->drawing, domain, c);
    if (verdict->failure.kind != GF_MISMATCH)
        return;
    gf_visit_earlier_times(
        domain, c, EARLIER_TIMES, add_earlier_time,
        &(tracing){trace, test, verdict->subject, gf_now() + SECONDS_FOR_EARLIER_TIMES});
    add_steps(trace, &verdict->expected.outcome, &verdict->actual.outcome);
    gf_name label = domain->layout.clock != GF_NONE ? gf_time_label(domain, c) : gf_namef("answer");
    add_answers(trace, label.s, test, &verdict->expected, &verdict->actual);
    for (size_t i = 0; test->comparator.tolerance > 0 && i < trace->count; i++)
        hide_rounding(trace, &trace->frames[i], test->comparator.tolerance);
}

void gf_trace_free(gf_trace *trace) {
    for (size_t i = 0; i < trace->count; i++) {
        gf_text_free(&trace->frames[i].expected);
        gf_text_free(&trace->frames[i].actual);
    }
    free(trace->frames);
    gf_text_free(&trace->drawing);
    *trace = (gf_trace){0};
}
