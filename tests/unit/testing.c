/* Triage, rechecking and stored cases, with a fake subject. */
#include "fake.h"

#include "explain/agreement.h"
#include "run/promote.h"
#include "run/reproduce.h"
#include "run/totals.h"
#include "triage/recheck.h"
#include "triage/triage.h"

static gf_triage_result triage(fake *f) {
    GF_AUTO(gf_text) text = {0};
    gf_encode(&text, &f->set.domain, &f->input);
    gf_pending_failure seen = {.input = text};
    gf_set_failure(&seen.failure, GF_MISMATCH, "wrong answer", "wrong");
    gf_triage_result result;
    assert_ok(gf_triage(&result, &f->set, &seen,
                        &(gf_triage_plan){f->dir.s, gf_budget_of(100), NULL}, &why));
    return result;
}

static void say_nothing(const char *id, const char *news) {
    (void)id, (void)news;
}

static gf_rechecked recheck(fake *f) {

    gf_rechecked result = {0};
    assert_ok(gf_recheck_all(&result, &f->set, &(gf_recheck_plan){f->dir.s, say_nothing}, &why));
    return result;
}

TEST(a_failure_is_shrunk_and_stored_once) {
    GF_AUTO(fake) f = {0};
    fake_open(&f, (fake_behaviour){.plain = "w", .least_marked = 2});
    gf_triage_result first = triage(&f);
    gf_triage_result second = triage(&f);
    assert_true(first.is_new && !second.is_new);
    assert_string_equal(first.id.s, second.id.s);
    gf_path folder = gf_finding_path(f.dir.s, first.id.s);
    assert_file_holds(folder.s, "case.out", "2\n");
    assert_file_holds(folder.s, "output.txt", "3\n");
    assert_file_holds(folder.s, "original.in", "3 3\n#.#\n###\n.#.\n");
}

TEST(a_finding_is_fixed_and_comes_back) {
    GF_AUTO(fake) f = {0};
    fake_open(&f, (fake_behaviour){.plain = "w"});
    triage(&f);
    static const struct {
        const char *plain;
        size_t open, newly_fixed;
    } runs[] = {{"w", 1, 0}, {".", 0, 1}, {".", 0, 0}, {"w", 1, 0}};
    for (size_t i = 0; i < GF_COUNT(runs); i++) {
        f.behaviour.plain = runs[i].plain;
        GF_AUTO(gf_rechecked) result = recheck(&f);
        assert_int_equal(result.open.count, runs[i].open);
        assert_int_equal(result.newly_fixed.count, runs[i].newly_fixed);
    }
}

TEST(a_flaky_finding_stays_open_until_the_code_changes) {
    GF_AUTO(fake) f = {0};
    fake_open(&f, (fake_behaviour){.plain = "w."});
    triage(&f);
    GF_AUTO(gf_rechecked) before = recheck(&f);
    f.config.subject.command_hash++;
    GF_AUTO(gf_rechecked) after = recheck(&f);
    assert_int_equal(before.open.count, 1);
    assert_int_equal(after.newly_fixed.count, 1);
}

TEST(a_damaged_finding_is_set_aside) {
    GF_AUTO(fake) f = {0};
    fake_open(&f, (fake_behaviour){.plain = "w"});
    gf_path folder = gf_finding_path(f.dir.s, triage(&f).id.s);
    put_file(folder.s, "case.in", "no grid");
    GF_AUTO(gf_rechecked) result = recheck(&f);
    assert_int_equal(result.open.count, 0);
    assert_false(gf_exists(folder.s));
    assert_true(gf_is_folder(gf_join(f.dir.s, "damaged").s));
}

TEST(a_pinned_case_holds_the_reference_to_its_answer) {
    GF_AUTO(fake) f = {0};
    fake_open(&f, (fake_behaviour){.plain = "."});
    gf_path path = gf_join(f.dir.s, "a.in");
    assert_ok(gf_pin_case(path.s, &f.set, &f.input, &why));
    assert_file_holds(f.dir.s, "a.out", "6\n");
    for (int spoilt = 0; spoilt < 2; spoilt++) {
        GF_AUTO(gf_case_file) file = {0};
        GF_AUTO(gf_verdict) verdict = {0};
        assert_ok(gf_case_file_read(&file, path.s, &f.config, &why));
        assert_ok(gf_examine_file(&verdict, &f.set, &file, GF_AUDIT_NOTHING, &why));
        assert_int_equal(verdict.failure.kind, spoilt ? GF_MISMATCH : GF_PASS);
        put_file(f.dir.s, "a.out", "5\n");
    }
    f.input.cells[0] = 0;
    assert_false(gf_pin_case(path.s, &f.set, &f.input, &why));
}

static bool runs_unless_last(const char *name) {
    return strcmp(name, "last") != 0;
}

TEST(any_number_of_implementations_is_run_or_listed_as_not_run) {
    enum { MANY = 50 };
    static gf_name names[MANY];
    static gf_implementation implementations[MANY + 1];
    gf_simulation sim = *gf_registered(0);
    for (int i = 0; i < MANY; i++) {
        names[i] = i + 1 < MANY ? gf_namef("variant%d", i) : gf_namef("last");
        implementations[i] =
            (gf_implementation){names[i].s, sim.reference, .runs_here = runs_unless_last};
    }
    sim.implementations = implementations;
    GF_AUTO(gf_config) config = {0};
    GF_AUTO(gf_executor_set) set = {0};
    gf_config_use(&config, &sim);
    assert_ok(gf_executor_set_open(&set, &config, &why));
    assert_int_equal(set.test.subject_count, (MANY - 1) * set.builds.count);
    assert_int_equal(gf_test_of_subject(&set, MANY - 2).subject_count, set.builds.count);
    assert_string_equal(set.not_run.items[0], "last");
}

TEST(a_peer_that_cannot_be_run_is_not_said_to_agree) {
    GF_AUTO(fake) f = {0};
    GF_AUTO(gf_verdict) verdict = {0};
    GF_AUTO(gf_text) sentence = {0};
    GF_AUTO(gf_list) differing = {0};
    GF_AUTO(gf_list) passing = {0};
    fake_open(&f, (fake_behaviour){.plain = "w"});
    assert_false(gf_run_test(&verdict, &f.set.test, &f.input));
    gf_config peers[] = {f.config, f.config};
    peers[0].peers = peers;
    peers[0].peer_count = GF_COUNT(peers);
    peers[1].subject.label = (gf_name){"other"};
    peers[1].limits = (gf_text){(char[]){"unknown=1"}, strlen("unknown=1"), 0};
    f.set.config = peers;
    gf_ask_peers(&sentence, &differing, &passing, &f.set, &verdict);
    f.set.config = &f.config;
    assert_int_equal(passing.count + differing.count, 0);
    assert_non_null(strstr(sentence.data, "No answer: other."));
}

TEST(testing_nothing_is_no_pass) {
    assert_int_equal(gf_exit_code((gf_totals){.cases = 1}, &why), 0);
    assert_int_equal(gf_exit_code((gf_totals){.findings = 1}, &why), 1);
    assert_int_equal(gf_exit_code((gf_totals){0}, &why), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_is_shrunk_and_stored_once),
        cmocka_unit_test(a_finding_is_fixed_and_comes_back),
        cmocka_unit_test(a_flaky_finding_stays_open_until_the_code_changes),
        cmocka_unit_test(a_damaged_finding_is_set_aside),
        cmocka_unit_test(a_pinned_case_holds_the_reference_to_its_answer),
        cmocka_unit_test(any_number_of_implementations_is_run_or_listed_as_not_run),
        cmocka_unit_test(a_peer_that_cannot_be_run_is_not_said_to_agree),
        cmocka_unit_test(testing_nothing_is_no_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
