#include "run/gen.h"

#include "compare/views_situations.h"
#include "compare/views_text.h"
#include "input/codec.h"
#include "input/generate.h"
#include "run/draw.h"

#include <sys/mman.h>

typedef struct {
    gf_learning learning;
    gf_observer observer;
    gf_feedback feedback;
} learner;

static void learner_free(learner *l) {
    if (l->learning.learnt)
        munmap(l->learning.learnt, gf_learnt_size());
}

static void learn(learner *l, const gf_executor_set *set, int64_t index, const gf_case *c,
                  const gf_result *answer) {
    gf_observe(&l->observer, c, &answer->outcome);
    if (answer->form == GF_FORM_VIEWS)
        gf_observe_views(&l->observer, gf_span_of(&answer->views));
    gf_collect_feedback(&l->feedback, &l->observer, &set->test, answer);
    gf_learn(l->learning, index, c, &set->domain, &l->feedback);
}

static bool make_case(gf_case *c, const gf_gen_plan *plan, gf_draws *draws,
                      const gf_executor *reference, int64_t index, gf_error *error) {
    const gf_domain *domain = draws->domain;
    gf_rng rng = gf_rng_of(plan->seed, (uint64_t)index);
    if (plan->chains < 0)
        return gf_draw(c, draws, reference, index, error);
    if (reference->validator)
        return gf_fail(error, "--chains cannot be used with a validator");
    if (!domain->sim->make_chain)
        return gf_fail(error, "--chains: %s has no chains", domain->sim->name);
    return domain->sim->make_chain(c, &rng, domain, (int)plan->chains) ||
           gf_fail(error, "--chains %lld: no such case could be built within the limits",
                   (long long)plan->chains);
}

static bool emit(const gf_gen_plan *plan, const gf_domain *domain, const gf_case *c,
                 const gf_result *answer, int64_t index, gf_error *error) {
    GF_AUTO(gf_text) text = {0};
    gf_encode(&text, domain, c);
    if (!plan->out)
        return fprintf(plan->stream, "%s%s", index > 0 ? "\n" : "", text.data) >= 0;
    int digits = (int)gf_max(4, snprintf(NULL, 0, "%lld", (long long)plan->count));
    gf_path path = gf_pathf("%s/%0*lld.in", plan->out, digits, (long long)index + 1);
    if (!gf_write_scratch(path.s, &text, error))
        return false;
    if (!answer)
        return true;
    if (answer->ending.kind != GF_PASS)
        return gf_fail(error, "%s: the reference gives no answer: %s", path.s,
                       answer->ending.summary);
    GF_AUTO(gf_text) printed = gf_answer_text(domain, answer);
    return gf_write_scratch(gf_with_extension(path.s, ".out").s, &printed, error);
}

bool gf_gen(gf_config *config, const gf_gen_plan *plan, gf_error *error) {
    gf_domain domain;
    if (!gf_domain_init(&domain, config->sim, GF_SCOPE_JUDGE, gf_string(&config->limits), error) ||
        !gf_config_build_code(config, error) || (plan->out && !gf_make_folders(plan->out, error)))
        return false;
    GF_AUTO(gf_executor_set) set = {0};
    GF_AUTO(gf_case) c = {0};
    gf_executor_set_open_reference(&set, config, &domain);
    gf_executor *reference = set.test.reference;
    GF_AUTO(gf_result) answer = {0};
    GF_AUTO(learner) l = {0};
    l.learning.learnt = gf_begin_learning(gf_shared_memory(0, gf_learnt_size()), plan->count);
    if (!gf_observer_init(&l.observer, &set.domain, error))
        return false;
    gf_draws draws = {&set.domain, plan->seed, plan->count, .learning = l.learning};
    bool needs_answers = gf_has_reference(config) && (plan->out || plan->count > 1);
    for (int64_t i = 0; i < plan->count; i++) {
        if (!make_case(&c, plan, &draws, reference, i, error))
            return false;
        if (needs_answers)
            gf_execute(reference, &answer, &c, GF_RUN_WARM);
        learn(&l, &set, i, &c, &answer);
        if (!emit(plan, &domain, &c, needs_answers ? &answer : NULL, i, error))
            return false;
    }
    return true;
}
