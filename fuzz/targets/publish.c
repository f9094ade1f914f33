#include "targets/publish.h"

#include "compare/confirm.h"
#include "input/codec.h"

bool gf_publisher_open(gf_publisher *p, const gf_domain *domain, gf_error *error) {
    p->longest_text = gf_longest_text(domain);
    return gf_map_worker_shared(&p->shared, error);
}

/* Engines are told the longest text as their limit. */
void gf_publish_case_in_hand(const gf_publisher *p, const void *data, size_t size) {
    p->shared->size_in_hand = gf_shorter(size, p->longest_text);
    if (size > 0)
        memcpy(gf_shared_text(p->shared, p->longest_text, GF_TEXT_IN_HAND), data,
               p->shared->size_in_hand);
    p->shared->busy = true;
}

static uint64_t bucket_of(const gf_verdict *verdict, const gf_simulation *sim) {
    bool by_phase = sim->phase && !verdict->subject->is_opaque;
    GF_AUTO(gf_text)
    name = gf_textf("%d %d %s %s", verdict->failure.kind, verdict->subject->id,
                    verdict->failure.site, by_phase ? sim->phase(&verdict->failing_case) : "");
    return gf_hash(name.data, name.size);
}

/* A bucket that takes another's place starts from zero, so none is mistaken for a known one. */
static uint64_t *count_of(gf_worker_shared *shared, uint64_t bucket) {
    size_t place = bucket % GF_SHARED_BUCKETS;
    if (shared->buckets[place].bucket != bucket) {
        shared->buckets[place].bucket = bucket;
        shared->buckets[place].count = 0;
    }
    return &shared->buckets[place].count;
}

static void fill_next_place(const gf_publisher *p, const gf_domain *domain, const gf_case *c,
                            gf_shared_failure failure) {
    size_t place = p->shared->failures_written % GF_SHARED_FAILURES;
    GF_AUTO(gf_text) text = {0};
    gf_encode(&text, domain, c);
    failure.size = gf_shorter(text.size, p->longest_text);
    memcpy(gf_shared_text(p->shared, p->longest_text, place), text.data, failure.size);
    if (failure.failure.kind == GF_BROKEN) /* triage will meet it again, and end the run */
        failure.failure.kind = GF_PASS;
    p->shared->failures[place] = failure;
}

static void fill_with_verdict(const gf_publisher *p, const gf_verdict *verdict, const gf_test *test,
                              uint64_t bucket, bool confirmed) {
    fill_next_place(
        p, test->domain, &verdict->failing_case,
        (gf_shared_failure){verdict->failure, verdict->subject->id, confirmed, bucket, 0});
}

static void wait_for_room(const gf_worker_shared *shared) {
    while (shared->failures_written - shared->failures_read == GF_SHARED_FAILURES)
        gf_sleep(0.01);
}

void gf_publish_death(const gf_publisher *p, const gf_domain *domain, const gf_case *c) {
    gf_shared_failure failure = gf_death_in_hand(p->shared);
    uint64_t count = (*count_of(p->shared, failure.bucket))++;
    if ((count & (count + 1)) != 0)
        return;
    wait_for_room(p->shared);
    fill_next_place(p, domain, c, failure);
    p->shared->failures_written++;
}

/* Of each bucket only the 1st, 2nd, 4th, 8th... are published, so none drowns the others. One that
 * may yet be excused says nothing of the next, so those all are. */
void gf_publish_failure(const gf_publisher *p, gf_verdict *verdict, const gf_test *test) {
    gf_worker_shared *shared = p->shared;
    uint64_t bucket = bucket_of(verdict, test->domain->sim);
    uint64_t *count = count_of(shared, bucket);
    bool is_excusable = gf_may_be_excused(&verdict->failure);
    if (!is_excusable && (*count & (*count + 1)) != 0) {
        ++*count;
        return;
    }
    wait_for_room(shared);
    fill_with_verdict(p, verdict, test, bucket, false);
    /* Only the process that has a program warm can tell what that did, and must cool it down. A
     * first time-out is left to triage, which would have to wait for it again anyway. */
    if (verdict->subject->cool_down && (!is_excusable || *count > 0)) {
        gf_error broken;
        shared->confirming = true;
        gf_confirm(verdict, test, &broken);
        if (!gf_passed(verdict))
            fill_with_verdict(p, verdict, test, bucket, true);
    }
    if (!gf_passed(verdict)) {
        ++*count;
        shared->failures_written++;
    }
    shared->confirming = false;
}
