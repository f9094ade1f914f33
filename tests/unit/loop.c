/* The run loop, on solvers in this process. */
#include "unit.h"

#include "loop/death_odds.h"
#include "loop/seeded_source.h"
#include "support/mapping.h"

enum { CASES = 3000 };

static int slow_runs;
static bool is_slow_one_wrong;

static void count_cells(gf_outcome *outcome, const gf_case *c) {
    gf_text_printf(&outcome->answer, "%zu\n", marked_cells(c) / 16);
}

static void count_slowly(gf_outcome *outcome, const gf_case *c) {
    slow_runs++;
    count_cells(outcome, c);
    gf_text_puts(&outcome->answer, is_slow_one_wrong ? "!" : "");
}

/* Returns how many cases have passed. */
static int search_with_a_slow_subject(void) {
    gf_domain domain = domain_of("puyo", GF_SCOPE_OWN, NULL);
    gf_simulation plain = {.name = "plain"};
    plain.repair = domain.sim->repair;
    domain.sim = &plain;
    gf_executor reference = gf_solver_executor("reference", count_cells);
    gf_executor subjects[] = {gf_solver_executor("quick", count_cells),
                              gf_solver_executor("slow", count_slowly)};
    subjects[1].is_slow = true;
    GF_AUTO(gf_loop) loop = {.test = gf_test_of(&domain, &reference)};
    loop.test.subjects = subjects;
    loop.test.subject_count = GF_COUNT(subjects);
    gf_search_plan plan = {.seed = 1, .count = CASES, .length = CASES};
    gf_seeded_place place = {0};
    gf_seeded_source seeded = gf_seeded_source_of(
        gf_begin_search(gf_map_zeros(gf_search_size(&plan)), &plan), &place, &domain);
    gf_error error;
    int passed = 0;
    assert_true(gf_loop_open(&loop, &error));
    while (gf_run_next(&loop, &seeded.source, &error) == GF_CASE_PASSES)
        passed++;
    return passed;
}

TEST(a_slow_subject_gets_only_what_is_new) {
    assert_int_equal(search_with_a_slow_subject(), CASES);
    assert_between(slow_runs, 20, CASES / 5);
    is_slow_one_wrong = true;
    assert_int_equal(search_with_a_slow_subject(), 0);
}

TEST(values_that_mostly_die_are_seldom_tried_but_not_never) {
    static gf_death_odds odds;
    gf_domain domain = domain_of("bomberman", GF_SCOPE_JUDGE, "R=8 C=8 N=8");
    GF_AUTO(gf_case) c = {0};
    gf_rng rng = {1};
    int tried[2] = {0};
    for (int i = 0; i < CASES; i++) {
        gf_generate_at(&c, &rng, &domain, GF_FULL_SCALE);
        bool dies = c.columns % 2;
        if (gf_is_best_avoided(&odds, &c, &domain, &rng))
            continue;
        tried[dies]++;
        odds.deaths += dies;
        if (!dies)
            gf_note_survival(&odds, &c, &domain);
    }
    assert_between(tried[false], CASES / 4, CASES);
    assert_between(tried[true], 50, CASES / 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_subject_gets_only_what_is_new),
        cmocka_unit_test(values_that_mostly_die_are_seldom_tried_but_not_never),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
