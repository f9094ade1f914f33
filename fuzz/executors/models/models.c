#include "executors/models/models.h"

#include "input/generate.h"
#include "input/moves.h"

#include <sys/mman.h>

enum { OTHER_CASES = 48, SECONDS_FOR_OTHERS = 3, DEATHS_AMONG_OTHERS = 3 };

#define OWNER_OF(member) ((gf_models *)((char *)self - offsetof(gf_models, member)))

static bool open_probe(gf_model_probe *probe, gf_model *model, gf_result *result) {
    gf_models *all = model->all;
    gf_error error;
    if (!gf_probe_channels_open(&all->channels, &error)) {
        gf_set_failure(&result->ending, GF_BROKEN, "", "%s", error.message);
        return false;
    }
    if (!all->views) {
        all->views_file = gf_memory_file();
        all->views = gf_shared_memory(all->views_file, sizeof *all->views);
    }
    if (probe->channels)
        return true;
    *probe = (gf_model_probe){&all->channels, .results_file = all->views_file,
                              .only_writable = model->build->only_writable};
    gf_list_add_all(&probe->command, &model->build->plain);
    gf_list_add_all(&probe->environment, &model->build->environment);
    gf_list_add(&probe->command, "--serve");
    gf_list_add(&probe->command, gf_string(&all->config->limits));
    return true;
}

/* Fills the result's views and ending. Returns what the task did, or false after an ending. */
static bool run(gf_model *model, gf_result *result, const gf_case *c, gf_run_mode mode,
                gf_model_request request) {
    gf_models *all = model->all;
    gf_model_probe *probe = mode == GF_RUN_PLAIN ? &model->plain : &model->warm;
    gf_model_reply reply = {0};
    if (!open_probe(probe, model, result))
        return false;
    double seconds = gf_model_time_limit(&all->channels, c);
    if (mode == GF_RUN_SHORT && 0.1 + 3 * model->slowest < seconds)
        seconds = 0.1 + 3 * model->slowest;
    gf_set_current_input(all->channels.current, all->channels.domain, c);
    all->views->size = 0;
    bool ok = gf_send_request(probe, result, request, mode == GF_RUN_PLAIN);
    double began = gf_now();
    ok = ok && gf_await_reply(&reply, probe, result, seconds);
    if (ok && gf_now() - began > model->slowest)
        model->slowest = gf_now() - began;
    gf_span views = gf_recorded_views(all->views);
    gf_text_add(&result->views, views.data, views.size);
    if (result->ending.kind == GF_BROKEN)
        gf_set_failure(&result->ending, GF_BROKEN, "", "%s %s", gf_code_name(model->code),
                       result->ending.summary);
    return ok && reply.result;
}

/* The reference is asked about each move again, since it may die of that. */
static void run_case(gf_model *model, gf_result *result, const gf_case *c, gf_run_mode mode,
                     bool is_last) {
    const gf_domain *domain = model->all->channels.domain;
    bool filters_moves = model == &model->all->reference && domain->move_filter;
    run(model, result, c, mode,
        (gf_model_request){.task = filters_moves ? GF_FIND_ILLEGAL : GF_RUN_MOVES,
                           .is_last = is_last});
    if (filters_moves && result->ending.kind == GF_PASS &&
        gf_count_views(gf_span_of(&result->views)) <= gf_count_steps(domain, c))
        gf_set_failure(&result->ending, GF_LEAK, "",
                       "state leaks from one case into the next: the same moves are legal after "
                       "some cases, and not after others");
}

static void solve(gf_executor *self, gf_result *result, const gf_case *c, gf_run_mode mode) {
    run_case(self->context, result, c, mode, mode == GF_RUN_PLAIN);
    result->was_warm = mode != GF_RUN_PLAIN;
}

/* If the reference dies, the case ends with the move that it died of, for a test to show. */
static bool play(gf_move_filter *self, gf_case *c, gf_rng *rng) {
    gf_models *all = OWNER_OF(move_filter);
    const gf_domain *domain = all->channels.domain;
    GF_AUTO(gf_result) result = {0};
    gf_failure why;
    gf_model_request request = {.task = rng ? GF_REDRAW_ILLEGAL : GF_DROP_ILLEGAL};
    if (all->users_validator &&
        all->users_validator->ask(all->users_validator, &why, c) != GF_LEGAL)
        return true; /* asked again, it says why */
    if (rng)
        request.rng = *rng;
    bool is_legal = run(&all->reference, &result, c, GF_RUN_WARM, request);
    if (result.ending.kind == GF_BROKEN)
        return true;
    gf_get_current_input(c, all->channels.current, domain);
    if (result.ending.kind != GF_PASS)
        return gf_try_to_fit(c, domain);
    all->has_last_legal = is_legal;
    gf_case_copy(&all->last_legal, c);
    return is_legal;
}

static gf_legality ask(gf_validator *self, gf_failure *why, const gf_case *c) {
    gf_models *all = OWNER_OF(validator);
    const gf_domain *domain = all->channels.domain;
    gf_legality legality =
        all->users_validator ? all->users_validator->ask(all->users_validator, why, c) : GF_LEGAL;
    if (legality != GF_LEGAL || !domain->move_filter ||
        (all->has_last_legal && gf_case_equal(c, &all->last_legal)))
        return legality;
    GF_AUTO(gf_result) result = {0};
    run(&all->reference, &result, c, GF_RUN_WARM, (gf_model_request){.task = GF_FIND_ILLEGAL});
    if (result.ending.kind != GF_PASS)
        return GF_LEGAL; /* so that the test shows how the reference dies */
    int64_t legal_moves = gf_count_views(gf_span_of(&result.views)) - 1;
    if (legal_moves < gf_count_steps(domain, c)) {
        gf_set_failure(why, GF_BROKEN, "", "%s is not legal, says %s",
                       gf_step_label(domain, c, legal_moves + 1).s,
                       gf_code_name(all->reference.code));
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
    *affordable = *all->channels.domain;
    gf_narrow_for_engines(affordable);
    for (int i = 0; i < OTHER_CASES; i++) {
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

static bool goes_otherwise(gf_failure *leak, const gf_model *model, const gf_result *first,
                           const gf_result *again, bool after_itself, bool was_quick) {
    const gf_config *config = model->all->config;
    gf_view_comparison how = {&model->all->channels.domain->layout,
                              {"the first run", "the second"},
                              strtod(config->tolerance.s, NULL),
                              NULL};
    gf_failure difference = again->ending;
    if (!gf_views_differ(&difference, &how, gf_span_of(&first->views), gf_span_of(&again->views)) &&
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

/* In one new process: the case, the case again, and then each of the others with the case after it.
 */
static bool leaks(gf_executor *self, gf_failure *leak, const gf_case *c) {
    gf_model *model = self->context;
    const gf_case *others = &model->all->others;
    GF_AUTO(gf_result) first = {0};
    GF_AUTO(gf_result) later = {0};
    double deadline = gf_now() + SECONDS_FOR_OTHERS;
    bool found = false;
    if (others->part_count == 0)
        make_others(model->all);
    double began = gf_now();
    run_case(model, &first, c, GF_RUN_PLAIN, false);
    bool was_quick = gf_now() - began < gf_model_time_limit(&model->all->channels, c) / 10;
    for (size_t i = 0, deaths = 0;
         first.ending.kind == GF_PASS && !found && i <= others->part_count &&
         deaths < DEATHS_AMONG_OTHERS && (i == 0 || gf_now() < deadline);
         i++) {
        gf_result_clear(&later);
        if (i > 0)
            run_case(model, &later, &others->parts[i - 1], GF_RUN_PLAIN, false);
        deaths += later.ending.kind != GF_PASS;
        gf_result_clear(&later);
        run_case(model, &later, c, GF_RUN_PLAIN, false);
        found = goes_otherwise(leak, model, &first, &later, i == 0, was_quick);
    }
    run(model, &later, c, GF_RUN_PLAIN, (gf_model_request){.task = GF_DO_NOTHING, .is_last = true});
    return found;
}

void gf_models_init(gf_models *all, const gf_config *config, gf_domain *domain,
                    gf_validator *users_validator) {
    *all = (gf_models){.validator = {ask},
                       .users_validator = users_validator,
                       .move_filter = {play},
                       .config = config,
                       .channels = {.domain = domain, .resources = config->resources},
                       .reference = {all, &config->reference, .build = config->reference.builds}};
    for (size_t i = 0; i < GF_MAX_BUILDS; i++)
        all->builds[i] = (gf_model){all, &config->subject, .build = &config->subject.builds[i]};
    if (config->reference.is_model && domain->layout.moves)
        domain->move_filter = &all->move_filter;
}

static void free_model(gf_model *model) {
    gf_model_probe_free(&model->warm);
    gf_model_probe_free(&model->plain);
}

void gf_models_free(gf_models *all) {
    free_model(&all->reference);
    for (size_t i = 0; i < GF_MAX_BUILDS; i++)
        free_model(&all->builds[i]);
    gf_probe_channels_free(&all->channels);
    if (all->views)
        munmap(all->views, sizeof *all->views);
    gf_close(&all->views_file);
    gf_case_free(&all->last_legal);
    gf_case_free(&all->others);
}

gf_executor gf_model_subject(gf_model *model) {
    return (gf_executor){.name = gf_code_name(model->code),
                         .build = model == &model->all->reference ? "" : model->build->name.s,
                         .form = GF_FORM_VIEWS,
                         .is_opaque = true,
                         .is_instrumented = model->build->is_instrumented,
                         .solve = solve,
                         .leaks = leaks,
                         .context = model};
}

gf_model *gf_model_of(const gf_executor *subject) {
    return subject->solve == solve ? subject->context : NULL;
}
