#include "compare/trace.h"

#include "compare/case_drawing.h"
#include "compare/move_sets.h"
#include "compare/tolerance.h"
#include "compare/views_text.h"
#include "compare/views_trace.h"
#include "input/codec.h"

#include <inttypes.h>

enum { EARLIER_TIMES = 9, SECONDS_FOR_EARLIER_TIMES = 3 };

/* Shows the answer or, if that is right, a route that is not. */
static void add_answers(gf_trace *trace, const char *label, const gf_test *test,
                        const gf_result *expected, const gf_result *actual) {
    const gf_outcome *got = &actual->outcome;
    bool right = gf_same_answer(&test->comparator, expected, actual);
    bool shows_route = right && got->route.size > 0;
    GF_AUTO(gf_text) wanted = gf_answer_text(test->domain, expected);
    GF_AUTO(gf_text) given = gf_answer_text(test->domain, actual);
    gf_span shown = gf_span_of(shows_route ? &got->route_answer : &given);
    gf_add_frame(trace, shows_route ? gf_span_of(&got->route) : gf_span_of_string(label),
                 gf_span_of(&wanted), &shown, shows_route || !right);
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
        if (trace->count + !wrong < GF_MOST_FRAMES)
            gf_add_frame(trace, label[0], lines[0], shown ? &lines[1] : NULL, wrong);
    }
}

gf_name gf_time_label(const gf_domain *domain, const gf_case *c) {
    return gf_namef("%s = %" PRId64, domain->limits[domain->layout.clock].name,
                    *gf_clock_of(c, domain));
}

int64_t gf_visit_earlier_times(const gf_domain *domain, const gf_case *c, int64_t most,
                               gf_time_visitor *visit, void *context) {
    if (domain->layout.clock == GF_NONE || domain->layout.moves)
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
    gf_executor *subject;
    double deadline;
} tracing;

static void add_earlier_time(void *context, const gf_case *earlier, const char *label) {
    const tracing *t = context;
    if (gf_stop_signal || gf_now() > t->deadline)
        return;
    GF_AUTO(gf_result) expected = {0};
    GF_AUTO(gf_result) actual = {0};
    gf_execute(t->test->reference, &expected, earlier, GF_RUN_WARM);
    gf_execute(t->subject, &actual, earlier, GF_RUN_WARM);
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

static void add_answers_over_time(gf_trace *trace, const gf_test *test, const gf_verdict *verdict) {
    const gf_domain *domain = test->domain;
    const gf_case *c = &verdict->failing_case;
    bool goes_by_clock = domain->layout.clock != GF_NONE && verdict->expected.views.size == 0;
    if (goes_by_clock)
        gf_visit_earlier_times(
            domain, c, EARLIER_TIMES, add_earlier_time,
            &(tracing){trace, test, verdict->subject, gf_now() + SECONDS_FOR_EARLIER_TIMES});
    add_steps(trace, &verdict->expected.outcome, &verdict->actual.outcome);
    gf_name label = goes_by_clock ? gf_time_label(domain, c) : gf_namef("answer");
    add_answers(trace, label.s, test, &verdict->expected, &verdict->actual);
}

void gf_make_trace(gf_trace *trace, const gf_test *test, const gf_verdict *verdict) {
    GF_AUTO(gf_text) grid = {0};
    gf_encode_grid(&grid, test->domain, &verdict->failing_case);
    gf_add_frame(trace, gf_span_of_string("start"), gf_span_of(&grid), NULL, false);
    GF_AUTO(gf_list) names = gf_names_of_moves(verdict->expected.views, verdict->actual.views);
    gf_draw_case(&trace->drawing, test->domain, &verdict->failing_case, &names);
    if (verdict->failure.has_step && verdict->failure.kind != GF_LEAK)
        gf_trace_views(trace, test, verdict);
    else if (verdict->failure.kind == GF_MISMATCH)
        add_answers_over_time(trace, test, verdict);
    for (size_t i = 0; test->comparator.tolerance > 0 && !trace->of_views && i < trace->count; i++)
        hide_rounding(trace, &trace->frames[i], test->comparator.tolerance);
}
