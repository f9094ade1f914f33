#include "loop/runner.h"

#include "input/generate.h"

/* In a host, audits wait for a pause, so that they hold up no finding that the loop can make. */
enum { MOST_AUDITS_DUE = 512, CASES_BETWEEN_PAUSES = 1 << 16 };

bool gf_runner_open(gf_runner *r, const gf_test *test, void *file, gf_search *search) {
    gf_engine_link *link = file;
    gf_worker_block *block = r->block = gf_block_in(file);
    gf_loop_counts *counts = &block->counts;
    r->domain = *test->domain;
    r->loop.test = *test;
    r->loop.test.domain = &r->domain;
    r->loop.audits = true;
    r->loop.counts = counts;
    r->loop.known = &search->known;
    r->loop.current = gf_current_input_of(block);
    r->seeded = gf_seeded_source_of(search, &block->place, &r->domain);
    r->engine = gf_engine_source_of(link, &block->odds, &r->loop.test,
                                    counts->earlier_cases + counts->cases, block->seed);
    r->source = link->longest_text > 0 ? &r->engine.source : &r->seeded.source;
    if (link->longest_text > 0)
        gf_narrow_for_engines(&r->domain);
    gf_clear_log(gf_history_of(block, false));
    gf_clear_log(gf_history_of(block, true));
    return gf_loop_open(&r->loop, &block->error);
}

void gf_runner_free(gf_runner *r) {
    gf_loop_free(&r->loop);
    gf_engine_source_free(&r->engine);
}

uint64_t gf_hash_of_answer(const gf_result *result) {
    const gf_outcome *outcome = &result->outcome;
    return gf_hash(result->views.data, result->views.size) +
           3 * gf_hash(outcome->answer.data, outcome->answer.size) +
           5 * gf_hash(outcome->steps.data, outcome->steps.size);
}

static void add_to_history(gf_runner *r) {
    gf_worker_block *block = r->block;
    if (gf_log_is_full(gf_history_of(block, true))) {
        block->newer_history = !block->newer_history;
        gf_clear_log(gf_history_of(block, true));
    }
    gf_log_case(gf_history_of(block, true), r->loop.current, &r->domain, (gf_log_note){0});
}

static void post_failure(gf_runner *r) {
    const gf_verdict *verdict = &r->loop.verdict;
    const gf_test *test = &r->loop.test;
    r->block->failure = verdict->failure;
    r->block->has_died = false;
    r->block->failed_in = verdict->subject->id == GF_REFERENCE_ID
                              ? GF_THE_REFERENCE
                              : GF_FIRST_SUBJECT + (int32_t)(verdict->subject - test->subjects);
    r->block->expected_hash = gf_hash_of_answer(&verdict->expected);
    gf_set_current_input(r->loop.current, &r->domain, &verdict->failing_case);
}

static bool is_time_to_pause(gf_runner *r, int64_t cases) {
    const gf_case_log *audits = gf_audits_of(r->block);
    if (r->block->has_grown || gf_log_is_full(audits))
        return true;
    return audits->count > 0 && (!r->loop.shares_process ||
                                 (r->loop.draw.ends_batch && (audits->count >= MOST_AUDITS_DUE ||
                                                              cases >= CASES_BETWEEN_PAUSES)));
}

gf_loop_result gf_run_cases(gf_runner *r) {
    gf_loop *loop = &r->loop;
    for (int64_t cases = 1;; cases++) {
        gf_loop_result result = gf_run_next(loop, r->source, &r->block->error);
        if (result == GF_NO_MORE_CASES || result == GF_LOOP_BROKEN)
            return result;
        if (r->block->keeps_history)
            add_to_history(r);
        if (result == GF_CASE_FAILS) {
            post_failure(r);
            return result;
        }
        if (loop->audit != GF_AUDIT_NOTHING) {
            gf_set_current_input(loop->current, &r->domain, &loop->draw.c);
            gf_log_case(gf_audits_of(r->block), loop->current, &r->domain,
                        (gf_log_note){loop->draw.number, loop->audit});
        }
        if (is_time_to_pause(r, cases))
            return result;
    }
}

gf_loop_result gf_run_case_again(gf_runner *r) {
    gf_loop *loop = &r->loop;
    gf_get_current_input(&loop->draw.c, loop->current, &r->domain);
    /* Twice, so that each side runs after the other. */
    for (int i = 0; i < 2; i++)
        if (!gf_run_test(&loop->verdict, &loop->test, &loop->draw.c))
            return GF_CASE_FAILS;
    return GF_CASE_PASSES;
}
