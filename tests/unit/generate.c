/* Generators and mutators: inside the domain, the same everywhere, and reaching every situation. */
#include "unit.h"

#include "compare/verdict.h"
#include "input/situations.h"
#include "puyo/puyo.h"
#include "support/hashset.h"

static const char *const sims[] = {"bomberman", "puyo"};

static uint64_t digest(const char *sim) {
    gf_domain domain = domain_of(sim, GF_SCOPE_OWN, NULL);
    gf_case c = {0};
    uint64_t sum = 0;
    for (int64_t index = 0; index < 400; index++) {
        gf_generate(&c, &domain, 1, index, GF_LONG_RUN);
        sum = sum * 3 + gf_case_hash(&c);
    }
    gf_case_free(&c);
    return sum;
}

/* The numbers change with any change to a generator, but never with the compiler or the machine. */
TEST(a_seed_makes_the_same_cases_everywhere) {
    assert_int_equal(digest("bomberman"), 0x554ad416e9b143a8);
    assert_int_equal(digest("puyo"), 0xbe4a5c3331cacb0f);
}

static void assert_settled_in_three_colours(const gf_case *c) {
    for (size_t i = 0; i < gf_area(c); i++) {
        assert_between(c->cells[i], 0, 3);
        assert_true(i < 6 || c->cells[i] != 0 || c->cells[i - 6] == 0);
    }
}

static void assert_narrow(const gf_case *c) {
    assert_between(c->rows, 1, 200);
    assert_between(c->columns, 1, 7);
    assert_int_equal(c->header[0], c->rows);
    assert_int_equal(c->header[1], c->columns);
    assert_between(c->header[2], 1, 200);
}

static void walk(const gf_domain *domain, void (*assert_valid)(const gf_case *)) {
    gf_rng rng = {1};
    gf_case c = {0};
    gf_case other = {0};
    for (int64_t index = 0; index < 500; index++) {
        gf_generate(&c, domain, 2, index, GF_LONG_RUN);
        assert_valid(&c);
        for (int i = 0; i < 8; i++) {
            gf_case_copy(&other, &c);
            gf_mutate(&c, &rng, domain);
            assert_valid(&c);
            gf_cross(&other, &c, &rng, domain);
            assert_valid(&other);
        }
    }
    gf_case_free(&c);
    gf_case_free(&other);
}

TEST(users_subjects_get_only_what_their_limits_allow) {
    gf_domain puyo = domain_of("puyo", GF_SCOPE_JUDGE, "colours=3");
    gf_domain bomberman = domain_of("bomberman", GF_SCOPE_JUDGE, "C=7");
    walk(&puyo, assert_settled_in_three_colours);
    walk(&bomberman, assert_narrow);
}

TEST(small_cases_come_first) {
    gf_domain domain = domain_of("bomberman", GF_SCOPE_OWN, NULL);
    gf_case c = {0};
    for (int64_t index = 0; index < 20; index++) {
        gf_generate(&c, &domain, 3, index, GF_LONG_RUN);
        assert_between(gf_area(&c), 1, 16);
    }
    gf_case_free(&c);
}

TEST(every_depth_can_be_built_in_many_ways) {
    gf_domain domain = domain_of("puyo", GF_SCOPE_JUDGE, NULL);
    gf_executor reference = gf_solver_executor("reference", domain.sim->reference);
    gf_rng rng = {4};
    gf_case c = {0};
    gf_result result = {0};
    gf_hashset seen = {0};
    for (int i = 0; i < 19 * 20; i++) {
        assert_true(puyo_make_chain(&c, &rng, &domain, i / 20));
        gf_execute(&reference, &result, &c, GF_RUN_WARM);
        assert_int_equal(strtol(result.outcome.answer.data, NULL, 10), i / 20);
        assert_true(gf_contains(&domain, &c));
        gf_hashset_add(&seen, gf_case_hash(&c));
    }
    assert_between(seen.count, 375, 380);
    gf_hashset_free(&seen);
    gf_result_free(&result);
    gf_case_free(&c);
}

static void assert_all_reached(const gf_observer *observer, const gf_tally *tally) {
    for (int i = 0; i < observer->feature_count; i++)
        for (int slot = observer->first_slot[i]; slot < observer->first_slot[i + 1]; slot++)
            if (!observer->features[i].hidden && tally->hits[slot] == 0)
                fail_msg("missed: %s, value %d", observer->features[i].name,
                         slot - observer->first_slot[i]);
}

TEST(the_generators_reach_every_situation) {
    static gf_observer observer;
    static gf_tally tallies[GF_COUNT(sims)];
    gf_case c = {0};
    gf_result result = {0};
    gf_error error;
    for (size_t i = 0; i < GF_COUNT(sims); i++) {
        gf_domain domain = domain_of(sims[i], GF_SCOPE_OWN, NULL);
        gf_executor reference = gf_solver_executor("reference", domain.sim->reference);
        assert_true(gf_observer_init(&observer, &domain, &error));
        for (int64_t index = 0; index < 6000; index++) {
            gf_generate(&c, &domain, 5, index, GF_LONG_RUN);
            gf_execute(&reference, &result, &c, GF_RUN_WARM);
            gf_observe(&observer, &c, &result.outcome);
            gf_tally_add(&tallies[i], &observer);
        }
        assert_all_reached(&observer, &tallies[i]);
    }
    gf_result_free(&result);
    gf_case_free(&c);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_makes_the_same_cases_everywhere),
        cmocka_unit_test(users_subjects_get_only_what_their_limits_allow),
        cmocka_unit_test(small_cases_come_first),
        cmocka_unit_test(every_depth_can_be_built_in_many_ways),
        cmocka_unit_test(the_generators_reach_every_situation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
