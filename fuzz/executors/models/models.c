#include "executors/models/models.h"

#include "description/description.h"
#include "executors/models/contract.h"
#include "executors/sanitizers.h"
#include "input/generate.h"
#include "input/moves.h"
#include "loop/environment.h"

#include <sys/mman.h>

enum {
    OTHER_CASES = 48,
    SIZE_OF_OTHERS = 1 << 19,
    SECONDS_FOR_OTHERS = 3,
    DEATHS_AMONG_OTHERS = 3
};

#define OWNER_OF(member) ((gf_models *)((char *)self - offsetof(gf_models, member)))

static gf_models *owner_of(const gf_executor *executor) {
    return ((gf_hosted *)executor->context)->owner;
}

/* The filter has found the case legal, so if it now goes back on that, its state has leaked. */
static void solve(gf_executor *model, gf_result *result, const gf_case *c, gf_run_mode mode) {
    const gf_models *all = owner_of(model);
    const gf_domain *domain = all->channels->domain;
    gf_solve_in_host(model, result, c, mode);
    const gf_claims *claims = &all->channels->views->claims;
    if (model->id != GF_REFERENCE_ID)
        gf_end_by_rejection(result, claims);
    else if (domain->move_filter && result->ending.kind == GF_PASS &&
             gf_count_views(result->views) <=
                 (gf_has_steps(&domain->layout) ? gf_count_steps(domain, c) : 0))
        gf_set_failure(&result->ending, GF_LEAK, "",
                       "state leaks from one case into the next: the same %s legal after "
                       "some cases, and not after others",
                       claims->is_rejected ? "start is" : "moves are");
    gf_end_by_claims(result, claims, model->id == GF_REFERENCE_ID ? NULL : all->ignored_items);
}

static const char *rejection_of(gf_models *all) {
    gf_claims *claims = &all->channels->views->claims;
    claims->why[sizeof claims->why - 1] = '\0';
    return claims->is_rejected ? claims->why : NULL;
}

/* If the filter dies, the case ends with the move that it died of, for a test to show. */
static bool play(gf_move_filter *self, gf_case *c, gf_filtering how, gf_rng *rng) {
    gf_models *all = OWNER_OF(move_filter);
    const gf_domain *domain = all->channels->domain;
    GF_AUTO(gf_result) result = {0};
    gf_failure why;
    gf_host_request request = {.task = GF_MAKE_LEGAL, .filtering = (int32_t)how};
    self->rejection = NULL;
    self->has_died = false;
    if (all->users_validator &&
        all->users_validator->ask(all->users_validator, &why, c) != GF_LEGAL)
        return true; /* asked again, it says why */
    if (rng)
        request.rng = *rng;
    bool is_legal = gf_ask_host(all->filter, &result, c, GF_RUN_WARM, request);
    if (result.ending.kind == GF_BROKEN)
        return true;
    gf_get_current_input(c, all->channels->current, domain);
    self->has_died = result.ending.kind != GF_PASS;
    if (self->has_died)
        return gf_try_to_fit(c, domain);
    self->rejection = rejection_of(all);
    all->has_last_legal = is_legal;
    gf_case_copy(&all->last_legal, c);
    return is_legal;
}

/* A case that the filter dies of is one to test. */
static int64_t count_legal_moves(gf_move_filter *self, const gf_case *c) {
    gf_models *all = OWNER_OF(move_filter);
    GF_AUTO(gf_result) result = {0};
    gf_failure why;
    int64_t steps = gf_count_steps(all->channels->domain, c);
    if (all->users_validator &&
        all->users_validator->ask(all->users_validator, &why, c) != GF_LEGAL)
        return steps;
    gf_ask_host(all->filter, &result, c, GF_RUN_WARM, (gf_host_request){.task = GF_RUN_CASE});
    if (result.ending.kind != GF_PASS)
        return steps;
    return rejection_of(all) ? -1 : gf_count_views(result.views) - 1;
}

static gf_legality ask(gf_validator *self, gf_failure *why, const gf_case *c) {
    gf_models *all = OWNER_OF(validator);
    const gf_domain *domain = all->channels->domain;
    gf_legality legality =
        all->users_validator ? all->users_validator->ask(all->users_validator, why, c) : GF_LEGAL;
    if (legality != GF_LEGAL || !domain->move_filter ||
        (all->has_last_legal && gf_case_equal(c, &all->last_legal)))
        return legality;
    GF_AUTO(gf_result) result = {0};
    gf_ask_host(all->filter, &result, c, GF_RUN_WARM, (gf_host_request){.task = GF_RUN_CASE});
    if (result.ending.kind != GF_PASS)
        return GF_LEGAL; /* so that the test shows how the filter dies */
    if (rejection_of(all) && (all->filter->id == GF_REFERENCE_ID || !all->has_pinned_answer)) {
        gf_set_failure(why, GF_BROKEN, "", "%s rejects it: %s", all->filter->name,
                       rejection_of(all));
        return GF_REFUSED;
    }
    /* A subject's word on moves would do away with the very cases that it is wrong on. */
    int64_t legal_moves = gf_count_views(result.views) - 1;
    if (all->filter->id == GF_REFERENCE_ID && legal_moves < gf_count_steps(domain, c)) {
        gf_set_failure(why, GF_BROKEN, "", "%s is not legal, says %s",
                       gf_step_label(domain, c, legal_moves + 1).s, all->filter->name);
        return GF_REFUSED;
    }
    all->has_last_legal = true;
    gf_case_copy(&all->last_legal, c);
    return GF_LEGAL;
}

/* They are the same in every run, so that a leak is a fact about one stored case. */
static void make_others(gf_models *all) {
    gf_domain *affordable = gf_alloc(sizeof *affordable);
    GF_AUTO(gf_case) c = {0};
    *affordable = *all->channels->domain;
    gf_narrow_for_engines(affordable);
    for (int i = 0; i < OTHER_CASES && gf_case_size(&all->others) < SIZE_OF_OTHERS; i++) {
        gf_rng rng = gf_rng_of(0, (uint64_t)i);
        gf_failure why;
        gf_generate_at(&c, &rng, affordable, (int)gf_min(4 * i, GF_FULL_SCALE));
        if (!gf_make_legal(&c, affordable, &rng) || ask(&all->validator, &why, &c) != GF_LEGAL)
            continue;
        gf_case_set_parts(&all->others, all->others.part_count + 1);
        gf_case_copy(&all->others.parts[all->others.part_count - 1], &c);
    }
    free(affordable);
}

static bool goes_otherwise(gf_failure *leak, const gf_executor *model, const gf_result *first,
                           const gf_result *again, bool after_itself, bool was_quick) {
    const gf_config *config = owner_of(model)->config;
    gf_view_comparison how = {&owner_of(model)->channels->domain->layout,
                              {"the first run", "the second"},
                              strtod(config->tolerance.s, NULL),
                              NULL};
    gf_failure difference = again->ending;
    if (!gf_views_differ(&difference, &how, first->views, again->views) &&
        (difference.kind == GF_PASS ||
         (gf_may_be_excused(&difference) && !(was_quick && difference.kind == GF_HANG))))
        return false;
    gf_set_failure(leak, GF_LEAK, "",
                   "state leaks from one case into the next, so gridfuzz_start does not set all of "
                   "it. When this case runs again%s: %s",
                   after_itself ? "" : ", after another", difference.summary);
    leak->has_step = difference.has_step;
    leak->step = difference.step;
    return true;
}

static void seek_lost_memory(gf_executor *model, gf_result *result, const gf_case *c) {
    gf_executor patient = *model;
    patient.extra_seconds += GF_SECONDS_TO_REPORT + 3 * model->slowest;
    gf_ask_host(&patient, result, c, GF_RUN_PLAIN,
                (gf_host_request){.task = GF_SEEK_LOST_MEMORY, .is_last = true});
}

/* In one new process: the case, the case again, and then each of the others with the case after it.
 */
static bool leaks(gf_executor *model, gf_failure *leak, const gf_case *c) {
    const gf_case *others = &owner_of(model)->others;
    GF_AUTO(gf_result) first = {0};
    GF_AUTO(gf_result) later = {0};
    double deadline = gf_now() + SECONDS_FOR_OTHERS;
    bool found = false;
    if (model->is_slow) /* the other builds show as much */
        return false;
    if (others->part_count == 0)
        make_others(owner_of(model));
    model->renew(model);
    solve(model, &first, c, GF_RUN_WARM);
    bool was_quick = first.seconds <
                     gf_timeout_of(model, owner_of(model)->channels->domain, c, GF_RUN_PLAIN) / 10;
    for (size_t i = 0, deaths = 0;
         first.ending.kind == GF_PASS && !found && i <= others->part_count &&
         deaths < DEATHS_AMONG_OTHERS && (i == 0 || gf_now() < deadline);
         i++) {
        gf_result_clear(&later);
        if (i > 0)
            solve(model, &later, &others->parts[i - 1], GF_RUN_WARM);
        deaths += later.ending.kind != GF_PASS;
        gf_result_clear(&later);
        solve(model, &later, c, GF_RUN_WARM);
        found = goes_otherwise(leak, model, &first, &later, i == 0, was_quick);
    }
    model->renew(model);
    return found;
}

void gf_models_init(gf_models *all, const gf_config *config, gf_host_channels *channels,
                    gf_validator *users_validator) {
    *all = (gf_models){.validator = {ask},
                       .users_validator = users_validator,
                       .move_filter = {.play = play, .count_legal_moves = count_legal_moves},
                       .config = config,
                       .channels = channels};
    channels->checks.tolerance = strtod(config->tolerance.s, NULL);
    channels->checks.compares_legality =
        config->reference.is_model &&
        gf_compares_legality(gf_functions_of(&config->subject), gf_functions_of(&config->reference),
                             &channels->domain->layout);
}

void gf_filter_moves_by(gf_models *all, gf_executor *filter, gf_domain *domain) {
    const gf_config *config = all->config;
    bool rejects = gf_list_has(
        &(filter->id == GF_REFERENCE_ID ? &config->reference : &config->subject)->functions,
        "reject");
    all->filter = filter;
    domain->is_selective |= rejects;
    domain->move_filter =
        domain->layout.moves || rejects || config->described->symmetries ? &all->move_filter : NULL;
}

void gf_models_free(gf_models *all) {
    for (size_t i = 0; i < GF_MAX_BUILDS; i++) {
        gf_hosted_free(&all->references[i]);
        gf_hosted_free(&all->subjects[i]);
    }
    gf_case_free(&all->last_legal);
    gf_case_free(&all->others);
}

gf_executor gf_model_executor(gf_models *all, const gf_code *code, size_t build) {
    const gf_time_rates by_size = {.base = 2, .per_cell = 7e-4, .per_cell_and_step = 1e-6};
    const gf_config *config = all->config;
    const gf_executable *executable = &code->builds[build];
    bool is_reference = code == &config->reference;
    gf_hosted *hosted = &(is_reference ? all->references : all->subjects)[build];
    GF_AUTO(gf_host)
    host = {.memory_limit = config->resources.memory,
            .file_limit = config->resources.output,
            .only_writable = executable->only_writable};
    gf_list_add_all(&host.command, &executable->plain);
    gf_list_add(&host.command, is_reference ? GF_SERVE_REFERENCE : GF_SERVE_SUBJECT);
    gf_list_add_all(&host.environment, &executable->environment);
    gf_list_addf(&host.environment, GF_ENV_LIMITS "=%s", gf_string(&config->limits));
    gf_hosted_init(hosted, all->channels, &host);
    hosted->owner = all;
    hosted->needs_one_core = executable->reuse == GF_REUSE_PROCESS;

    gf_executor executor = gf_hosted_executor(hosted, is_reference ? GF_REFERENCE_ID : 0);
    executor.name = gf_code_name(code);
    executor.build = is_reference && !executable->is_instrumented ? "" : executable->name.s;
    executor.form = GF_FORM_VIEWS;
    executor.is_opaque = true;
    executor.is_one_call = code->call && !gf_has_steps(&all->channels->domain->layout);
    executor.is_instrumented = executable->is_instrumented;
    executor.stack_signal = executable->stack_signal;
    executor.is_slow = executable->is_slow;
    executor.timeout = gf_time_rates_under(config->resources, by_size);
    executor.by_hand_use = executable->is_native ? GF_DEBUG_WITH_ARGUMENT : GF_RUN_WITH_ARGUMENT;
    executor.by_hand = &executable->by_hand;
    executor.solve = solve;
    executor.leaks = leaks;
    executor.seek_lost_memory = gf_can_find_lost_memory(code, executable) ? seek_lost_memory : NULL;
    return executor;
}
