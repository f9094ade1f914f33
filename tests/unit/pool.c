/* The schedule, the watchdog and the triage queue, on a clock that the tests turn. */
#include "unit.h"

#include "campaign/schedule.h"
#include "pool/triage_queue.h"
#include "pool/watchdog.h"

/* Adds readings, a tenth of a second apart, of code that gets this share of a core. */
static void run_for(gf_stopwatch *watch, double seconds, double share, gf_activity activity) {
    if (!watch->has_reading)
        gf_stopwatch_read(watch, (gf_usage){0, activity}, 0);
    for (int tenth = 0; tenth < 10 * seconds; tenth++)
        gf_stopwatch_read(watch, (gf_usage){watch->last_cpu + share / 10, activity},
                          watch->last_time + 0.1);
}

TEST(waiting_for_a_core_is_not_charged) {
    gf_stopwatch watch = {0};
    run_for(&watch, 10, 0.1, GF_RUNNABLE);
    assert_float_equal(gf_charged_seconds(&watch), 1, 0.01);
    run_for(&watch, 0.9, 0, GF_STOPPED);
    assert_false(gf_is_overdue(&watch, 2));
    run_for(&watch, 1.1, 1, GF_RUNNABLE);
    assert_true(gf_is_overdue(&watch, 2));
}

TEST(a_process_that_stays_stopped_is_asleep) {
    gf_stopwatch watch = {0};
    run_for(&watch, 7.5, 0, GF_STOPPED);
    assert_true(gf_is_overdue(&watch, 2));
}

TEST(sleep_has_a_backstop_and_threads_count_once) {
    gf_stopwatch asleep = {0};
    gf_stopwatch threads = {0};
    run_for(&asleep, 5.8, 0, GF_ASLEEP);
    assert_false(gf_is_overdue(&asleep, 2));
    run_for(&asleep, 0.4, 0, GF_ASLEEP);
    assert_true(gf_is_overdue(&asleep, 2));
    run_for(&threads, 1, 8, GF_RUNNABLE);
    assert_float_equal(gf_charged_seconds(&threads), 1, 0.01);
}

TEST(a_sleeping_laptop_makes_no_hang) {
    gf_stopwatch watch = {0};
    run_for(&watch, 0.1, 0, GF_ASLEEP);
    gf_stopwatch_read(&watch, (gf_usage){0, GF_ASLEEP}, 3600);
    assert_false(gf_is_overdue(&watch, 2));
}

TEST(the_deadline_cuts_off_only_a_long_run) {
    gf_stopwatch watch = {0};
    gf_set_run_deadline(1);
    run_for(&watch, 2, 1, GF_RUNNABLE);
    assert_false(gf_is_overdue(&watch, 60) || gf_has_cut_off_a_run());
    run_for(&watch, 1, 1, GF_RUNNABLE);
    assert_true(gf_is_overdue(&watch, 60) && watch.is_cut_off && gf_has_cut_off_a_run());
    gf_set_run_deadline(GF_FOREVER);
    assert_false(gf_is_overdue(&watch, 60));
}

TEST(progress_ends_a_stall) {
    gf_watchdog watchdog = {0};
    assert_false(gf_watchdog_sees_stall(&watchdog, 1));
    assert_true(gf_watchdog_sees_stall(&watchdog, 1));
    run_for(&watchdog.stall, 3, 1, GF_RUNNABLE);
    assert_false(gf_watchdog_sees_stall(&watchdog, 2));
    assert_float_equal(gf_own_seconds(&watchdog.stall), 0, 0);
    assert_float_equal(watchdog.longest, 3, 0.01);
}

TEST(a_large_case_may_take_longer) {
    assert_true(gf_looks_like_a_hang(5, 0.1, 1));
    assert_false(gf_looks_like_a_hang(5, 0.1, 10));
    assert_false(gf_looks_like_a_hang(5, 2, 1));
    assert_false(gf_looks_like_a_hang(1, 0, 1));
}

TEST(a_shared_process_is_renewed_before_its_limit) {
    assert_int_equal(gf_judge_memory(20, 100), GF_MEMORY_IS_FINE);
    assert_int_equal(gf_judge_memory(30, 100), GF_MEMORY_HAS_GROWN);
    assert_int_equal(gf_judge_memory(120, 100), GF_MEMORY_HAS_GROWN);
    assert_int_equal(gf_judge_memory(130, 100), GF_MEMORY_IS_SPENT);
}

TEST(essential_roles_get_twice_the_time) {
    gf_role roles[] = {{.essential = true}, {.essential = false}};
    gf_schedule schedule = {roles, GF_COUNT(roles), 0};
    gf_schedule_fit(&schedule, 900);
    for (double now = 0; now < 900;) {
        gf_schedule_next(&schedule, false)->given += schedule.slice;
        now += schedule.slice;
    }
    assert_float_equal(roles[0].given, 600, 0);
    assert_float_equal(roles[1].given, 300, 0);
}

TEST(overtime_is_only_for_what_is_owed) {
    gf_target targets[2];
    gf_role roles[] = {{&targets[0], .essential = true, .cases = 1, .given = 1},
                       {&targets[1], .essential = true},
                       {&targets[1], .essential = false}};
    gf_schedule schedule = {roles, GF_COUNT(roles), 3};
    assert_ptr_equal(gf_schedule_next(&schedule, true), &roles[1]);
    /* A start is no part of a time slice, however long it takes. */
    assert_false(gf_slice_is_over(&schedule, &roles[1], 0, true));
    assert_true(gf_slice_is_over(&schedule, &roles[2], 0, true));
    assert_true(gf_slice_is_over(&schedule, &roles[0], 1, true));
    assert_false(gf_slice_is_over(&schedule, &roles[0], 1, false));
    assert_true(gf_slice_is_over(&schedule, &roles[0], 3, false));
    gf_schedule_give_up(&schedule, &targets[1]);
    assert_null(gf_schedule_next(&schedule, true));
}

TEST(an_engine_that_hardly_ran_makes_no_pass) {
    gf_target target = {.config = &(gf_config){.sim = &(gf_simulation){.name = "marks"}}};
    gf_role roles[] = {{&target, .engine = &gf_engines[0], .given = 9, .cases = 9000},
                       {&target, .engine = &gf_engines[1], .waited = 2},
                       {&target, .engine = &gf_engines[1], .given = 2, .cases = 9}};
    gf_schedule schedule = {roles, GF_COUNT(roles), 3};
    gf_error error;
    assert_true(gf_have_engines_run(&schedule, &target, 60, &error));
    roles[2].given = 3;
    assert_false(gf_have_engines_run(&schedule, &target, 60, &error));
    assert_non_null(strstr(error.message, "afl ran only 9 cases in 5 s"));
    assert_true(gf_have_engines_run(&schedule, &target, 4, &error));
    roles[1].cases = 1;
    assert_true(gf_have_engines_run(&schedule, &target, 60, &error));
}

static void add(gf_triage_queue *queue, uint64_t bucket, gf_kind kind) {
    static const gf_config config;
    gf_queued_failure failure = {.seen.failure.kind = kind, .config = &config, .bucket = bucket};
    gf_triage_queue_add(queue, &failure);
}

TEST(a_new_bucket_goes_first_and_always) {
    GF_AUTO(gf_triage_queue) queue = {0};
    for (int i = 0; i < 1000; i++)
        add(&queue, 1, GF_CRASH);
    assert_between(queue.count, 2, 100);
    assert_true(gf_triage_queue_take(&queue));
    gf_triage_queue_conclude(&queue, GF_NEW_FINDING, 100);
    assert_true(gf_triage_queue_take(&queue));
    gf_triage_queue_conclude(&queue, GF_KNOWN_FINDING, 11);
    assert_false(gf_triage_queue_take(&queue));

    assert_true(gf_is_new_bucket(&queue, 2));
    add(&queue, 2, GF_MISMATCH);
    assert_true(gf_triage_queue_take(&queue));
    assert_int_equal(queue.current.bucket, 2);
    gf_triage_queue_conclude(&queue, GF_NEW_FINDING, 1);

    gf_triage_queue_earn(&queue, 100);
    queue.is_hurried = true;
    assert_false(gf_triage_queue_take(&queue));
    queue.is_hurried = false;
    assert_true(gf_triage_queue_take(&queue));
}

TEST(no_time_out_is_dropped_until_one_stands) {
    GF_AUTO(gf_triage_queue) queue = {.is_hurried = true};
    for (int i = 0; i < 100; i++)
        add(&queue, 1, GF_HANG);
    for (int i = 0; i < 99; i++) {
        assert_true(gf_triage_queue_take(&queue));
        gf_triage_queue_conclude(&queue, i < 98 ? GF_NO_FINDING : GF_NEW_FINDING, 5);
    }
    assert_int_equal(queue.count, 1);
    assert_false(gf_triage_queue_take(&queue));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waiting_for_a_core_is_not_charged),
        cmocka_unit_test(a_process_that_stays_stopped_is_asleep),
        cmocka_unit_test(sleep_has_a_backstop_and_threads_count_once),
        cmocka_unit_test(a_sleeping_laptop_makes_no_hang),
        cmocka_unit_test(the_deadline_cuts_off_only_a_long_run),
        cmocka_unit_test(progress_ends_a_stall),
        cmocka_unit_test(a_large_case_may_take_longer),
        cmocka_unit_test(a_shared_process_is_renewed_before_its_limit),
        cmocka_unit_test(essential_roles_get_twice_the_time),
        cmocka_unit_test(an_engine_that_hardly_ran_makes_no_pass),
        cmocka_unit_test(overtime_is_only_for_what_is_owed),
        cmocka_unit_test(a_new_bucket_goes_first_and_always),
        cmocka_unit_test(no_time_out_is_dropped_until_one_stands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
