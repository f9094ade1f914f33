#include "run/gen.h"

#include "compare/views_situations.h"
#include "compare/views_text.h"
#include "executors/named_code.h"
#include "input/codec.h"
#include "input/generate.h"
#include "pool/pool.h"

/* Cases of one length of chain, which a simulation builds itself. */
static bool make_chain(gf_loop *loop, const gf_gen_plan *plan, int64_t number, gf_error *error) {
    const gf_domain *domain = loop->test.domain;
    gf_rng rng = gf_rng_of(plan->seed, (uint64_t)number);
    if (loop->test.reference->validator)
        return gf_fail(error, "--chains cannot be used with a validator");
    if (!domain->sim->make_chain)
        return gf_fail(error, "--chains: %s has no chains", domain->sim->name);
    if (!domain->sim->make_chain(&loop->draw.c, &rng, domain, (int)plan->chains))
        return gf_fail(error, "--chains %lld: no such case could be built within the limits",
                       (long long)plan->chains);
    return gf_run_case(loop, NULL, error) != GF_LOOP_BROKEN;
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
        !gf_take_subject_for_reference(config, error) || !gf_config_build_code(config, error) ||
        (plan->out && !gf_make_folders(plan->out, error)))
        return false;
    GF_AUTO(gf_executor_set) set = {0};
    GF_AUTO(gf_target) target = {0};
    GF_AUTO(gf_stand_in) no_answers = {0};
    gf_executor_set_open_reference(&set, config, &domain);
    gf_target_open(&target, config,
                   &(gf_search_plan){plan->seed, 0, plan->count, plan->count, NULL, NULL});

    /* A lone case that is only printed needs no answer, not even to learn from. */
    bool needs_answers = gf_has_reference(config) && (plan->out || plan->count > 1);
    gf_executor reference =
        needs_answers ? *set.test.reference : gf_stand_in_executor(&no_answers, NULL);
    reference.validator = set.test.reference->validator;
    reference.may_vary = false;
    GF_AUTO(gf_loop) loop = {.test = gf_test_of(&set.domain, &reference)};
    gf_seeded_place place = {0};
    gf_seeded_source seeded = gf_seeded_source_of(target.search, &place, &set.domain);
    bool ok = gf_loop_open(&loop, error);
    for (int64_t i = 0; ok && i < plan->count; i++)
        ok = (plan->chains < 0 ? gf_run_next(&loop, &seeded.source, error) != GF_LOOP_BROKEN
                               : make_chain(&loop, plan, i, error)) &&
             emit(plan, &set.domain, &loop.draw.c, needs_answers ? &loop.verdict.expected : NULL, i,
                  error);
    return ok;
}
