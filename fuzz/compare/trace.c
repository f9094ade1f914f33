#include "compare/trace.h"

#include "compare/case_drawing.h"
#include "compare/tolerance.h"
#include "compare/views_text.h"
#include "input/codec.h"
#include "input/moves.h"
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
    GF_AUTO(gf_text) wanted = gf_answer_text(test->domain, expected);
    GF_AUTO(gf_text) given = gf_answer_text(test->domain, actual);
    gf_span shown = gf_span_of(shows_route ? &got->route_answer : &given);
    add_frame(trace, shows_route ? gf_span_of(&got->route) : gf_span_of_string(label),
              gf_span_of(&wanted), &shown, shows_route || !right);
}

typedef struct {
    gf_trace *trace;
    const gf_domain *domain;
    gf_view_comparison how;
    gf_name label;
    bool has_actual;
} viewing;

static void add_item(const viewing *v, const char *name, const gf_text texts[2], bool wrong) {
    gf_span actual = gf_span_of(&texts[1]);
    add_frame(v->trace, gf_span_of_string(v->label.s), gf_span_of(&texts[0]),
              v->has_actual ? &actual : NULL, wrong && v->has_actual);
    v->trace->frames[v->trace->count - 1].item = gf_namef("%s", name);
}

static void add_view(const viewing *v, gf_span view[2]) {
    gf_text values[2] = {{0}};
    bool values_differ = false;
    for (;;) {
        const gf_item *items[] = {gf_next_compared_item(&v->how, &view[0]),
                                  gf_next_compared_item(&v->how, &view[1])};
        const gf_item *either = items[0] ? items[0] : items[1];
        gf_text rows[2] = {{0}};
        if (!either)
            break;
        bool is_value = either->type == GF_SHOWN_VALUE;
        bool differs = gf_item_differs(&v->how, items[0], items[1]);
        for (int side = 0; side < 2; side++) {
            if (items[side] && is_value)
                gf_text_printf(&values[side], "%s = ", items[side]->name);
            if (items[side])
                gf_text_item(is_value ? &values[side] : &rows[side], v->domain, items[side]);
        }
        values_differ |= is_value && differs;
        if (!is_value)
            add_item(v, either->name, rows, differs);
        gf_text_free(&rows[0]);
        gf_text_free(&rows[1]);
    }
    if (values[0].size + values[1].size > 0)
        add_item(v, "", values, values_differ);
    gf_text_free(&values[0]);
    gf_text_free(&values[1]);
}

/* The steps up to the one that failed, or as many of the last of them as there is room for. */
static void add_views(gf_trace *trace, const gf_test *test, const gf_verdict *verdict) {
    viewing v = {trace, test->domain, .how = gf_comparison_of(&test->comparator, "")};
    gf_span rest[] = {verdict->expected.views, verdict->actual.views};
    if (rest[0].size == 0) { /* there is no reference */
        rest[0] = rest[1];
        rest[1].size = 0;
    }
    int64_t last = verdict->failure.step;
    gf_span view[2];
    trace->of_views = true;
    for (int64_t step = 0; step <= last && gf_next_shown_view(&view[0], &rest[0]); step++) {
        view[1] = (gf_span){"", 0};
        v.has_actual = gf_next_shown_view(&view[1], &rest[1]);
        v.label = gf_step_label(test->domain, &verdict->failing_case, step);
        if (step > last - MOST_FRAMES)
            add_view(&v, view);
    }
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
    add_frame(trace, gf_span_of_string("start"), gf_span_of(&grid), NULL, false);
    gf_draw_case(&trace->drawing, test->domain, &verdict->failing_case);
    if (verdict->failure.has_step && verdict->failure.kind != GF_LEAK)
        add_views(trace, test, verdict);
    else if (verdict->failure.kind == GF_MISMATCH)
        add_answers_over_time(trace, test, verdict);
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
