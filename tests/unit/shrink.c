/* The shrinker: how far it gets, and that it keeps the failure. */
#include "unit.h"

#include "compare/same_failure.h"
#include "puyo/board.h"

enum { STARTS = 20, PATIENCE = 1000 };

static gf_solver *honest;

/* Takes the grid to come back every four seconds. */
static void gives_the_given_grid(gf_outcome *outcome, const gf_case *input) {
    if (input->header[2] % 4 == 1)
        gf_text_grid(&outcome->answer, input, ".O");
    else
        honest(outcome, input);
}

static bool is_square(cells group) {
    return group == first_cell(group) * (3 | 3 << LANE);
}

/* A group that is a 2 x 2 square stays. */
static void misses_squares(gf_outcome *outcome, const gf_case *input) {
    board b = board_of_case(input);
    for (int steps = 0;; steps++) {
        cells gone = vanishing_cells(&b);
        for (int colour = 0; colour < COLOURS; colour++) {
            for (cells rest = gone & b.colour[colour]; rest; rest &= rest - 1) {
                cells group = group_of(first_cell(rest), b.colour[colour]);
                gone &= is_square(group) ? ~group : all_cells();
            }
        }
        if (!gone) {
            gf_text_printf(&outcome->answer, "%d\n", steps);
            return;
        }
        board_clear(&b, gone);
        board_settle(&b);
    }
}

typedef struct {
    gf_domain domain;
    gf_executor reference, subject;
    gf_test test;
    gf_verdict verdict;
    int64_t next;
} fixture;

static void begin(fixture *b, const char *sim, gf_solver *faulty) {
    *b = (fixture){.domain = domain_of(sim, GF_SCOPE_JUDGE, NULL), .next = 200};
    honest = b->domain.sim->reference;
    b->reference = gf_solver_executor("reference", honest);
    b->subject = gf_solver_executor("faulty", faulty);
    b->test = gf_test_of(&b->domain, &b->reference);
    b->test.subjects = &b->subject;
    b->test.subject_count = 1;
}

static void shrink_next_failure(fixture *b, gf_kind kind) {
    gf_case c = {0};
    do {
        assert_between(b->next, 0, 100000);
        gf_generate(&c, &b->domain, 1, b->next++, GF_LONG_RUN);
    } while (gf_run_test(&b->verdict, &b->test, &c) || b->verdict.failure.kind != kind);
    assert_true(gf_shrink_verdict(&b->verdict, &b->test, gf_budget_of(PATIENCE)));
    assert_int_equal(b->verdict.failure.kind, kind);
    assert_true(gf_contains(&b->domain, &b->verdict.failing_case));
    gf_case_free(&c);
}

static void assert_no_removal_fails(const fixture *b) {
    const gf_case *shrunk = &b->verdict.failing_case;
    gf_verdict verdict = {0};
    gf_case less = {0};
    for (size_t i = 0; i < gf_area(shrunk); i++) {
        gf_case_copy(&less, shrunk);
        less.cells[i] = 0;
        gf_fit(&less, &b->domain);
        assert_true(shrunk->cells[i] == 0 || gf_run_test(&verdict, &b->test, &less));
    }
    gf_case_free(&less);
    gf_verdict_free(&verdict);
}

TEST(a_fault_that_two_cells_show_shrinks_to_two_cells) {
    fixture b;
    begin(&b, "bomberman", gives_the_given_grid);
    for (int start = 0; start < STARTS; start++) {
        shrink_next_failure(&b, GF_MISMATCH);
        assert_int_equal(gf_area(&b.verdict.failing_case), 2);
        assert_int_equal(b.verdict.failing_case.header[2], 5);
        assert_no_removal_fails(&b);
    }
    gf_verdict_free(&b.verdict);
}

TEST(a_fault_that_a_square_shows_shrinks_to_the_square) {
    fixture b;
    begin(&b, "puyo", misses_squares);
    for (int start = 0; start < STARTS; start++) {
        shrink_next_failure(&b, GF_MISMATCH);
        assert_int_equal(marked_cells(&b.verdict.failing_case), 4);
        assert_no_removal_fails(&b);
    }
    gf_verdict_free(&b.verdict);
}

static void crash_when_small(gf_executor *self, gf_result *result, const gf_case *c,
                             gf_run_mode mode) {
    (void)mode;
    if (gf_area(c) < 6)
        gf_set_failure(&result->ending, GF_CRASH, "here", "crashed");
    else
        self->solver(&result->outcome, c);
}

TEST(a_wrong_answer_never_turns_into_a_crash) {
    fixture b;
    begin(&b, "bomberman", gives_the_given_grid);
    b.subject.solve = crash_when_small;
    for (int start = 0; start < STARTS; start++) {
        shrink_next_failure(&b, GF_MISMATCH);
        assert_between(gf_area(&b.verdict.failing_case), 6, 9);
    }
    gf_verdict_free(&b.verdict);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_that_two_cells_show_shrinks_to_two_cells),
        cmocka_unit_test(a_fault_that_a_square_shows_shrinks_to_the_square),
        cmocka_unit_test(a_wrong_answer_never_turns_into_a_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
