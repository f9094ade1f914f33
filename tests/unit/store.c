/* What is stored comes back as it was, and adds up. */
#include "fake.h"

#include "store/finding_json.h"
#include "store/merge.h"
#include "store/sync_log.h"

#define FINDING_JSON                                                                               \
    "{\"version\":1,\"id\":\"a-1\",\"sim\":\"a\",\"target\":\"a.2\",\"kind\":\"hang\","            \
    "\"summary\":\"s\",\"signature\":\"g\",\"subject\":\"b\",\"role\":\"subject\",\"differing\":[" \
    "\"b\",\"c\"],"                                                                                \
    "\"build\":\"asan\",\"fully_shrunk\":true,\"engine\":\"afl\","                                 \
    "\"seed\":\"18446744073709551615\",\"machine\":\"m\",\"found_at\":7,\"cpu\":\"c\","            \
    "\"gridfuzz\":\"0.1.0\",\"code\":\"ffff00000000abcd\", \"blamed_code\": "                      \
    "\"00000000000000ab\",\"url\":\"u\",\"setup\":{\"sim\":\"a\","                                 \
    "\"subject\":{\"kind\":\"source\",\"words\":[[47,255]]},\"reference\":{\"kind\":\"own\","      \
    "\"words\":[]},\"limits\":\"R=2\",\"allowance\":{\"seconds\":1.5,\"memory\":2,\"output\":3}}," \
    "\"leads\":{\"suspect_lines\":[{\"file\":\"f\",\"line\":3,\"text\":\"t\"}],\"masked_case\":"   \
    "\"?\"},"                                                                                      \
    "\"story\":{\"top\":1,\"left\":2,\"frames\":[{\"label\":\"l\",\"wrong\":true,"                 \
    "\"expected\":[\"e\"],\"actual\":[]}]}}"

TEST(every_field_of_a_finding_survives) {
    json_auto_t *stored = json_loads(FINDING_JSON, 0, NULL);
    GF_AUTO(gf_finding) finding = {0};
    gf_finding_from_json(&finding, stored);
    assert_int_equal(finding.kind, GF_HANG);
    assert_string_equal(finding.config.subject.words.items[0], "/\xFF");
    json_auto_t *again = gf_finding_to_json(&finding, false);
    assert_true(json_equal(stored, again));
}

TEST(a_later_finding_is_told_from_a_damaged_one) {
    static const struct {
        const char *json;
        gf_read_status status;
    } rows[] = {{FINDING_JSON, GF_READ},
                {"{\"version\":99}", GF_TOO_NEW},
                {"{\"version\":1}", GF_DAMAGED},
                {"{", GF_DAMAGED}};
    gf_path folder;
    assert_ok(gf_scratch_folder(&folder, "test", &why));
    put_file(folder.s, "case.in", "");
    for (size_t i = 0; i < GF_COUNT(rows); i++) {
        GF_AUTO(gf_finding) finding = {0};
        put_file(folder.s, "finding.json", rows[i].json);
        assert_int_equal(gf_finding_read(&finding, folder.s, &why), rows[i].status);
    }
}

TEST(a_target_goes_by_what_is_tested_and_not_by_its_resources) {
    GF_AUTO(fake) f = {0};
    fake_open(&f, (fake_behaviour){0});
    gf_name target = gf_config_target(&f.config);
    f.config.resources.seconds = 9;
    assert_string_equal(gf_config_target(&f.config).s, target.s);
    gf_list_add(&f.config.subject.words, "--fast");
    assert_string_not_equal(gf_config_target(&f.config).s, target.s);
}

static void run_machine(const char *dir, const char *label, int64_t cases) {
    GF_AUTO(gf_machine) machine = {0};
    assert_ok(gf_machine_open(&machine, dir, "m", &why));
    gf_target_counts *target = gf_target_named(&machine.state.targets, "t");
    gf_add_worker_counts(target, &(gf_worker_counts){{"afl"}, {"asan"}, .cases = cases});
    gf_count_situation(&target->situations, "rows", label, 1);
    gf_count_situation(&target->situations, "columns", "few", 1);
    machine.state.cases += cases;
    assert_ok(gf_machine_save(&machine, false, &why));
}

TEST(counts_add_up_over_runs_and_over_merges) {
    gf_path dirs[2];
    for (int i = 0; i < 2; i++)
        assert_ok(gf_scratch_folder(&dirs[i], "test", &why));
    run_machine(dirs[0].s, "few", 1);
    run_machine(dirs[0].s, "few", 20);
    run_machine(dirs[1].s, "many", 300);
    for (int again = 0; again < 2; again++) {
        GF_AUTO(gf_summary) summary = {0};
        assert_ok(gf_merge_campaign(dirs[0].s, dirs[1].s, &why));
        assert_ok(gf_summarize(&summary, dirs[0].s, NULL, &why));
        assert_int_equal(summary.cases, 321);
        assert_int_equal(summary.machine_count, 2);
        const gf_situation_counts *situations = &summary.targets.items[0].situations;
        assert_string_equal(situations->items[1].label, "many"); /* beside its group */
        assert_int_equal(situations->items[2].cases, 3);
    }
}

TEST(a_history_stays_short_and_keeps_its_ends) {
    GF_AUTO(gf_history) history = {0};
    for (int i = 0; i <= 5000; i++)
        gf_history_add(&history, (gf_point){.cases = i});
    assert_between(history.count, 100, 240);
    assert_int_equal(history.points[0].cases, 0);
    assert_int_equal(history.points[history.count - 1].cases, 5000);
}

TEST(a_case_that_one_machine_stores_reaches_another_once) {
    GF_AUTO(fake) f = {0};
    GF_AUTO(gf_sync_log_cursors) cursors = {0};
    GF_AUTO(gf_text) found = gf_textf("2 5\n##..#\n#.#.#\n");
    static gf_machine machines[2];
    static gf_seeds seeds[2];
    fake_open(&f, (fake_behaviour){0});
    for (int i = 0; i < 2; i++)
        assert_ok(gf_machine_open(&machines[i], f.dir.s, i ? "b" : "a", &why) &&
                  gf_seeds_open(&seeds[i], f.dir.s, &f.config, NULL, &why));
    assert_ok(gf_sync_log_cursors_open(&cursors, f.dir.s, &why));
    assert_ok(gf_seeds_offer(&seeds[0], &found, false, &why));
    for (int again = 0; again < 2; again++) {
        assert_ok(gf_sync_log_publish(&machines[0], &seeds[0], 1, &why));
        assert_ok(gf_sync_log_read(&cursors, &machines[1], &seeds[1], 1, &why));
        assert_int_equal(seeds[1].imported, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_of_a_finding_survives),
        cmocka_unit_test(a_later_finding_is_told_from_a_damaged_one),
        cmocka_unit_test(a_target_goes_by_what_is_tested_and_not_by_its_resources),
        cmocka_unit_test(counts_add_up_over_runs_and_over_merges),
        cmocka_unit_test(a_history_stays_short_and_keeps_its_ends),
        cmocka_unit_test(a_case_that_one_machine_stores_reaches_another_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
