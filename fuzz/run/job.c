#include "run/job.h"

#include "compare/confirm.h"

void gf_lower_atomic(_Atomic int64_t *value, int64_t to) {
    for (int64_t now = *value; to < now && !atomic_compare_exchange_weak(value, &now, to);)
        continue;
}

bool gf_take_case(gf_job *job, gf_jobs *all, int64_t batch) {
    int64_t index = job->in_hand + 1;
    if (index >= job->taken_until) {
        index = atomic_fetch_add(&all->next, batch);
        job->taken_until = index + batch;
    }
    atomic_store_explicit(&job->in_hand, index, memory_order_release);
    return index < all->stop;
}

/* It is saved before it is confirmed, since that can take long. */
bool gf_handle_failure(gf_job *j, gf_verdict *verdict, const gf_executor_set *set) {
    const gf_check_plan *plan = j->all->plan;
    gf_origin origin = {.engine = {"check"}, .seed = plan->seed};

    j->seen = gf_pending_of(verdict, &set->domain, origin);
    bool ok = verdict->failure.kind == GF_BROKEN ||
              gf_save_pending(&j->seen, plan->config, plan->dir, &j->error);
    gf_pending_failure_free(&j->seen);
    j->has_failure = *j->seen.saved.s != '\0';
    ok = ok && gf_confirm(verdict, &set->test, &j->error);
    if (!ok || gf_passed(verdict)) {
        j->has_failure = false;
        gf_drop_saved(&j->seen, plan->dir);
        return ok;
    }
    j->seen.failure = verdict->failure;
    j->seen.subject = verdict->subject->id;
    j->seen.confirmed = true;
    gf_lower_atomic(&j->all->stop, j->in_hand + 1);
    return true;
}
