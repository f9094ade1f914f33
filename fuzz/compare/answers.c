#include "compare/answers.h"

#include "compare/diagnosis.h"
#include "compare/pinned.h"
#include "compare/tolerance.h"
#include "compare/views_text.h"

void gf_outcome_route(gf_outcome *outcome, const char *route, const char *answer, size_t size) {
    bool agrees = gf_span_equal((gf_span){answer, size}, gf_span_of(&outcome->answer));
    if (!agrees && outcome->route.size == 0) {
        gf_text_puts(&outcome->route, route);
        gf_text_add(&outcome->route_answer, answer, size);
    }
}

bool gf_same_step(const gf_span label[2], const gf_span lines[2]) {
    return gf_span_equal(label[0], label[1]) && gf_span_equal(lines[0], lines[1]);
}

bool gf_same_layout(const gf_result *expected, const gf_result *actual) {
    gf_span rest[2] = {gf_span_trim_end(gf_span_of(&expected->outcome.answer)),
                       gf_span_trim_end(gf_span_of(&actual->outcome.answer))};
    gf_span line[2];
    while (gf_next_line(&line[0], &rest[0]) + gf_next_line(&line[1], &rest[1]) > 0)
        if (!gf_span_equal(gf_span_trim_end(line[0]), gf_span_trim_end(line[1])))
            return false;
    return true;
}

/* The number, from 1, of the first pair of tokens that differ, which is left in `token`; or 0. */
static size_t first_difference(gf_span token[2], const gf_text *expected, const gf_text *actual,
                               double tolerance) {
    if (gf_text_equal(expected, actual))
        return 0;
    gf_span rest[2] = {gf_span_of(expected), gf_span_of(actual)};
    for (size_t number = 1;
         gf_next_token(&token[0], &rest[0]) + gf_next_token(&token[1], &rest[1]) > 0; number++)
        if (!gf_span_equal(token[0], token[1]) &&
            !(tolerance > 0 && gf_is_near(token[0], token[1], tolerance)))
            return number;
    return 0;
}

static bool same_tokens(const gf_text *expected, const gf_text *actual, double tolerance) {
    gf_span token[2];
    return first_difference(token, expected, actual, tolerance) == 0;
}

static gf_agreement compare_steps(gf_failure *difference, gf_span expected, gf_span actual) {
    gf_span label[2];
    gf_span lines[2];
    while (expected.size + actual.size > 0) {
        gf_next_step(&label[0], &lines[0], &expected);
        gf_next_step(&label[1], &lines[1], &actual);
        if (!gf_same_step(label, lines)) {
            gf_diagnose_step(difference, label, lines);
            return GF_DIFFERENT;
        }
    }
    return GF_SAME;
}

static gf_agreement compare_exact(gf_failure *difference, const gf_result *expected,
                                  const gf_result *actual) {
    const gf_outcome *want = &expected->outcome;
    const gf_outcome *got = &actual->outcome;
    if (got->steps.size > 0 && !gf_text_equal(&want->steps, &got->steps) &&
        compare_steps(difference, gf_span_of(&want->steps), gf_span_of(&got->steps)) != GF_SAME)
        return GF_DIFFERENT;
    gf_span answer = gf_span_of(&want->answer);
    if (!gf_text_equal(&want->answer, &got->answer))
        gf_diagnose_part(difference, gf_span_of_string("answer"), answer, gf_span_of(&got->answer));
    else if (got->route.size > 0)
        gf_diagnose_part(difference, gf_span_of(&got->route), answer,
                         gf_span_of(&got->route_answer));
    else
        return GF_SAME;
    return GF_DIFFERENT;
}

static gf_agreement compare_printed(gf_failure *difference, const gf_comparator *comparator,
                                    const gf_result *expected, const gf_result *actual) {
    enum { SHOWN = 40 };
    const char *reference = comparator->reference_name;
    gf_span token[2];
    size_t number = first_difference(token, &expected->outcome.answer, &actual->outcome.answer,
                                     comparator->tolerance);
    if (number == 0)
        return GF_SAME;
    gf_diagnose_printed(difference, reference, expected, actual);
    if (comparator->tolerance > 0) /* or it might name a difference that is forgiven */
        gf_format(difference->summary, sizeof difference->summary,
                  "token %zu is '%.*s' where %s has '%.*s', which is not within %g", number,
                  (int)gf_shorter(token[1].size, SHOWN), token[1].data,
                  reference ? reference : "the reference", (int)gf_shorter(token[0].size, SHOWN),
                  token[0].data, comparator->tolerance);
    return GF_DIFFERENT;
}

static gf_agreement compare_pinned(gf_failure *difference, const gf_comparator *comparator,
                                   const gf_result *expected, const gf_result *actual) {
    const gf_text *answer = &expected->outcome.answer;
    if (same_tokens(&actual->outcome.answer, answer, comparator->tolerance))
        return GF_SAME;
    GF_AUTO(gf_text) tidy = gf_tidy_pinned(comparator->domain, &actual->outcome.answer, answer);
    if (same_tokens(&tidy, answer, comparator->tolerance))
        return GF_SAME;
    gf_set_failure(difference, GF_MISMATCH, "pinned answer",
                   "the pinned answer is not the one that %s gives",
                   comparator->reference_name ? comparator->reference_name : "the reference");
    return GF_DIFFERENT;
}

static gf_agreement compare_views(gf_failure *difference, const gf_comparator *comparator,
                                  const gf_result *expected, const gf_result *actual) {
    gf_view_comparison how = gf_comparison_of(comparator, actual->outcome.solver);
    gf_span views[] = {expected->views, actual->views};
    if (gf_views_differ(difference, &how, views[0], views[1]))
        return GF_DIFFERENT;
    if (gf_count_views(views[0]) == gf_count_views(views[1]))
        return GF_SAME;
    if (gf_count_views(views[1]) < gf_count_views(views[0])) {
        gf_set_failure(difference, GF_MISMATCH, GF_SITE_LEGAL,
                       "the move is legal in %s, and not in %s", how.names[0], how.names[1]);
        gf_set_step(difference, gf_count_views(views[1]));
        return GF_DIFFERENT;
    }
    gf_set_failure(difference, GF_MISMATCH, "the number of steps",
                   "it took another number of steps");
    return GF_DIFFERENT;
}

/* A model's views against a file's text. */
static gf_agreement compare_as_text(gf_failure *difference, const gf_comparator *comparator,
                                    const gf_result *expected, const gf_result *actual) {
    gf_result texts[] = {*expected, *actual};
    for (int i = 0; i < 2; i++) {
        texts[i].outcome.answer = gf_answer_text(comparator->domain, &texts[i]);
        texts[i].form = texts[i].form == GF_FORM_VIEWS ? GF_FORM_PRINTED : texts[i].form;
    }
    gf_agreement agreement = gf_compare(difference, comparator, &texts[0], &texts[1]);
    for (int i = 0; i < 2; i++)
        gf_text_free(&texts[i].outcome.answer);
    return agreement;
}

gf_agreement gf_compare(gf_failure *difference, const gf_comparator *comparator,
                        const gf_result *expected, const gf_result *actual) {
    gf_failure unwanted;
    difference = difference ? difference : &unwanted;
    const gf_result *silent = expected->ending.kind != GF_PASS ? expected : actual;
    if (silent->ending.kind != GF_PASS) {
        *difference = silent->ending;
        return GF_COMPARISON_BROKEN;
    }
    gf_answer_form form = actual->form > expected->form ? actual->form : expected->form;
    const gf_text *input = expected->input.size > 0 ? &expected->input : &actual->input;
    if (form == GF_FORM_NONE)
        return GF_SAME;
    if (expected->form == GF_FORM_VIEWS || actual->form == GF_FORM_VIEWS)
        return (form == GF_FORM_VIEWS ? compare_views : compare_as_text)(difference, comparator,
                                                                         expected, actual);
    if (comparator->checker && input->size > 0) {
        /* A pinned answer is the jury's, and the reference's output is held to it. */
        bool is_pinned = actual->form == GF_FORM_PINNED;
        return comparator->checker->ask(comparator->checker, difference, input,
                                        &(is_pinned ? expected : actual)->outcome.answer,
                                        &(is_pinned ? actual : expected)->outcome.answer);
    }
    switch (form) {
    case GF_FORM_EXACT:
        return compare_exact(difference, expected, actual);
    case GF_FORM_PRINTED:
        return compare_printed(difference, comparator, expected, actual);
    default:
        return compare_pinned(difference, comparator, expected, actual);
    }
}

bool gf_same_answer(const gf_comparator *comparator, const gf_result *expected,
                    const gf_result *actual) {
    gf_result answer_alone = {
        .outcome = {.solver = actual->outcome.solver, .answer = actual->outcome.answer},
        .views = actual->views,
        .form = actual->form,
        .input = actual->input,
        .ending = actual->ending};
    return gf_agree(comparator, expected, &answer_alone);
}
