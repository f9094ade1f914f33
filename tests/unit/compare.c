/* The comparator, traces, and confirming a failure. */
#include "fake.h"

#include "compare/confirm.h"
#include "compare/remarks.h"
#include "compare/trace.h"

static gf_result answer_of(const char *text, gf_answer_form form) {
    return (gf_result){.outcome.answer = gf_textf("%s", text), .form = form};
}

TEST(the_looser_form_decides_how_much_counts) {
    static const struct {
        const char *actual;
        gf_answer_form strictest_that_differs;
    } rows[] = {{"O. \r\n.O", GF_FORM_EXACT},
                {"Sample output\no .\n. o\n", GF_FORM_PRINTED},
                {"O.\nOO\n", GF_FORM_PINNED}};
    gf_domain domain = domain_of("bomberman", GF_SCOPE_JUDGE, NULL);
    gf_comparator comparator = {.domain = &domain};
    GF_AUTO(gf_result) expected = answer_of("O.\n.O\n", GF_FORM_EXACT);
    for (size_t i = 0; i < GF_COUNT(rows); i++) {
        for (gf_answer_form form = GF_FORM_EXACT; form <= GF_FORM_PINNED; form++) {
            if (form == GF_FORM_VIEWS) /* which are no text */
                continue;
            GF_AUTO(gf_result) actual = answer_of(rows[i].actual, form);
            assert_int_equal(gf_compare(NULL, &comparator, &expected, &actual),
                             form <= rows[i].strictest_that_differs ? GF_DIFFERENT : GF_SAME);
        }
    }
}

TEST(a_side_with_no_answer_breaks_the_comparison) {
    GF_AUTO(gf_result) fine = answer_of("1\n", GF_FORM_PRINTED);
    GF_AUTO(gf_result) dead = answer_of("1\n", GF_FORM_PRINTED);
    gf_set_failure(&dead.ending, GF_CRASH, "main", "died");
    gf_failure difference;
    assert_int_equal(gf_compare(NULL, &(gf_comparator){0}, &dead, &fine), GF_COMPARISON_BROKEN);
    assert_int_equal(gf_compare(&difference, &(gf_comparator){0}, &fine, &dead),
                     GF_COMPARISON_BROKEN);
    assert_string_equal(difference.summary, "died");
}

TEST(a_wrong_step_or_route_is_placed_though_the_answer_is_right) {
    GF_AUTO(gf_result) expected = answer_of("2\n", GF_FORM_EXACT);
    GF_AUTO(gf_result) stepped = answer_of("2\n", GF_FORM_EXACT);
    GF_AUTO(gf_result) routed = answer_of("2\n", GF_FORM_EXACT);
    gf_outcome_step(&expected.outcome, "fall 1", "#.\n", 3);
    gf_outcome_step(&stepped.outcome, "fall 1", "..\n", 3);
    gf_outcome_route(&routed.outcome, "batch of 8", "3\n", 2);
    gf_failure difference;
    assert_int_equal(gf_compare(&difference, &(gf_comparator){0}, &expected, &stepped),
                     GF_DIFFERENT);
    assert_string_equal(difference.site, "fall missing cells");
    assert_int_equal(gf_compare(&difference, &(gf_comparator){0}, &expected, &routed),
                     GF_DIFFERENT);
    assert_string_equal(difference.summary, "batch of 8 is too high");
    assert_true(gf_same_answer(&(gf_comparator){0}, &expected, &routed));
}

TEST(a_failure_stands_is_flaky_or_is_excused_and_counted) {
    static const struct {
        const char *warm, *plain;
        gf_kind kind;
        int64_t excused[GF_EXCUSES];
    } rows[] = {{NULL, ".", GF_PASS, {0}},
                {NULL, "w", GF_MISMATCH, {0}},
                {NULL, "c", GF_CRASH, {0}},
                {NULL, "h", GF_HANG, {0}},
                {NULL, "w.", GF_FLAKY, {0}},
                {NULL, "w.w", GF_FLAKY, {0}},
                {NULL, "h.", GF_PASS, {[GF_EXCUSED_TIMEOUT] = 1}},
                {NULL, "k.", GF_PASS, {[GF_EXCUSED_KILL] = 1}},
                {NULL, "h.w", GF_MISMATCH, {[GF_EXCUSED_TIMEOUT] = 1}},
                {"w", ".", GF_PASS, {[GF_EXCUSED_WARM_ONLY] = 1}},
                {"w.", ".", GF_FLAKY, {0}},
                {"www.", ".", GF_FLAKY, {0}},
                {".", "w", GF_MISMATCH, {0}},
                {"c", "w", GF_MISMATCH, {0}},
                {NULL, "wb", GF_BROKEN, {0}}};
    for (size_t i = 0; i < GF_COUNT(rows); i++) {
        GF_AUTO(fake) f = {0};
        GF_AUTO(gf_verdict) verdict = {0};
        GF_AUTO(gf_remarks) remarks = {0};
        fake_open(&f, (fake_behaviour){.warm = rows[i].warm, .plain = rows[i].plain});
        assert_int_equal(gf_examine(&verdict, &f.set.test, &f.input, GF_AUDIT_SHIPPED, &why),
                         rows[i].kind != GF_BROKEN);
        if (verdict.failure.kind != rows[i].kind)
            fail_msg("row %zu gives %s", i, gf_kind_name(verdict.failure.kind));
        assert_ok(gf_remarks_read(&remarks, f.config.remarks.s, &why));
        assert_memory_equal(remarks.excused, rows[i].excused, sizeof remarks.excused);
    }
}

TEST(a_trace_starts_with_the_grid_and_marks_the_wrong_answer) {
    GF_AUTO(fake) f = {0};
    GF_AUTO(gf_verdict) verdict = {0};
    GF_AUTO(gf_trace) trace = {0};
    fake_open(&f, (fake_behaviour){.plain = "w"});
    assert_false(gf_run_test(&verdict, &f.set.test, &f.input));
    gf_make_trace(&trace, &f.set.test, &verdict);
    assert_int_equal(trace.first_wrong, 1);
    assert_string_equal(trace.frames[0].expected.data, "#.#\n###\n.#.\n");
    assert_string_equal(trace.frames[1].actual.data, "7\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_looser_form_decides_how_much_counts),
        cmocka_unit_test(a_side_with_no_answer_breaks_the_comparison),
        cmocka_unit_test(a_wrong_step_or_route_is_placed_though_the_answer_is_right),
        cmocka_unit_test(a_failure_stands_is_flaky_or_is_excused_and_counted),
        cmocka_unit_test(a_trace_starts_with_the_grid_and_marks_the_wrong_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
