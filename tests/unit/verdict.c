/* Verdicts: each property can fail, and wrong output is named for its cause. */
#include "unit.h"

#include "compare/verdict.h"

typedef void spoiler(gf_outcome *outcome, const gf_case *input);

static gf_solver *honest;
static spoiler *spoil;

static void solve_spoilt(gf_outcome *outcome, const gf_case *input) {
    honest(outcome, input);
    if (spoil)
        spoil(outcome, input);
}

/* Whether a reference that is spoilt so breaks the property, with no subject to differ from it. */
static bool breaks(const char *name, const char *property, spoiler *how) {
    gf_domain domain = domain_of(name, GF_SCOPE_JUDGE, *name == 'b' ? "R=12 C=12" : NULL);
    gf_simulation sim = *domain.sim;
    gf_property only[2] = {0};
    for (const gf_property *each = sim.properties; each->name; each++)
        only[0] = strcmp(each->name, property) == 0 ? *each : only[0];
    sim.properties = only;
    domain.sim = &sim;
    honest = sim.reference;
    spoil = how;

    gf_executor reference = gf_solver_executor("reference", solve_spoilt);
    gf_test test = gf_test_of(&domain, &reference);
    test.properties = GF_ALL_PROPERTIES;
    gf_verdict verdict = {0};
    gf_case c = {0};
    for (int64_t index = 0; index < 500 && verdict.failure.kind == GF_PASS; index++) {
        gf_generate(&c, &domain, 1, index, GF_LONG_RUN);
        gf_run_test(&verdict, &test, &c);
    }
    gf_failure failure = verdict.failure;
    gf_verdict_free(&verdict);
    gf_case_free(&c);
    return failure.kind == GF_PROPERTY && strcmp(failure.site, property) == 0;
}

static void clear_top_right(gf_outcome *outcome, const gf_case *input) {
    outcome->answer.data[input->columns - 1] = '.';
}

static void tire(gf_outcome *outcome, const gf_case *input) {
    if (input->header[2] > 7)
        outcome->answer.data[0] = '?';
}

static void act_from_afar(gf_outcome *outcome, const gf_case *input) {
    outcome->answer.data[0] = input->cells[gf_area(input) - 1] ? 'O' : '.';
}

static void mind_red_corner(gf_outcome *outcome, const gf_case *input) {
    if (*gf_at(input, 11, 0) == 1)
        gf_text_puts(&outcome->answer, "!");
}

static void conjure(gf_outcome *outcome, const gf_case *input) {
    (void)input;
    outcome->steps.data[strcspn(outcome->steps.data, ".")] = 'Y';
}

static void stop_early(gf_outcome *outcome, const gf_case *input) {
    gf_text_truncate(&outcome->steps, 0);
    gf_text_puts(&outcome->steps, "final board\n");
    gf_text_grid(&outcome->steps, input, ".RGBPY");
    gf_text_puts(&outcome->steps, "\n");
}

TEST(each_property_holds_of_the_reference_and_catches_its_kind_of_fault) {
    static const struct {
        const char *sim, *property;
        spoiler *how;
    } faults[] = {{"bomberman", "mirror symmetry", clear_top_right},
                  {"bomberman", "transpose symmetry", clear_top_right},
                  {"bomberman", "periodicity", tire},
                  {"bomberman", "locality", act_from_afar},
                  {"puyo", "mirror symmetry", mind_red_corner},
                  {"puyo", "colour permutation", mind_red_corner},
                  {"puyo", "conservation of cells", conjure},
                  {"puyo", "nothing pops on the final board", stop_early}};
    for (size_t i = 0; i < GF_COUNT(faults); i++) {
        assert_false(breaks(faults[i].sim, faults[i].property, NULL));
        if (!breaks(faults[i].sim, faults[i].property, faults[i].how))
            fail_msg("%s: '%s' caught nothing", faults[i].sim, faults[i].property);
    }
}

/* "" if the answers agree. */
static gf_failure diagnose(const char *expected, const char *actual) {
    gf_result results[2] = {0};
    gf_failure failure = {0};
    gf_text_puts(&results[0].outcome.answer, expected);
    gf_text_puts(&results[1].outcome.answer, actual);
    results[1].form = GF_FORM_PRINTED;
    bool agree = gf_compare(&failure, &(gf_comparator){0}, &results[0], &results[1]) == GF_SAME;
    assert_int_equal(agree, failure.kind == GF_PASS);
    gf_result_free(&results[0]);
    gf_result_free(&results[1]);
    return failure;
}

TEST(programs_are_compared_as_a_judge_would) {
    static const char *const rows[][3] = {
        {"O.\n.O\n", "\nO. \r\n.O", ""},
        {"3\n", "4\n", "it printed 4, but the answer is 3"},
        {"3\n", "33\n", "it printed 33, but the answer is 3"},
        {"3\n", "", "it printed nothing"},
        {"3\n", "steps: 3\n", "the answer is right, but other text is printed around it"},
        {"O.\n", "o.\n", "the answer is right, but in the wrong letter case"},
        {"O.\n.O\n", "O.\n", "the answer is wrong"}};
    for (size_t i = 0; i < GF_COUNT(rows); i++) {
        gf_failure failure = diagnose(rows[i][0], rows[i][1]);
        assert_string_equal(failure.summary, rows[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_property_holds_of_the_reference_and_catches_its_kind_of_fault),
        cmocka_unit_test(programs_are_compared_as_a_judge_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
