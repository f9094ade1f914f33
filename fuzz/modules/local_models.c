/* Models' modules, as executors in this process. */
#include "modules/local_set.h"

#include "input/generate.h"
#include "input/moves.h"
#include "modules/contract.h"
#include "modules/heap.h"
#include "modules/move_filter.h"
#include "support/mapping.h"

#include <string.h>

static bool play(gf_move_filter *self, gf_case *c, gf_filtering how, gf_rng *rng) {
    gf_local_set *set = (gf_local_set *)self;
    gf_recording *views = set->references_views;
    gf_failure why;
    gf_set_current_input(set->current, &set->domain, c);
    set->current_case = c;
    self->rejection = NULL;
    if (gf_legality_for(&set->reference, &why, c) != GF_LEGAL)
        return true; /* asked again, it says why */
    bool is_legal = gf_filter_moves(&set->game, &set->filter->module, views, c, how, rng);
    set->played_serial = set->current->serial;
    self->rejection = views->claims.is_rejected ? views->claims.why : NULL;
    return is_legal;
}

/* A game's moves are read from the current input. The filter need not play one twice. */
static void run(gf_local_model *model, gf_result *result, const gf_case *c) {
    gf_local_set *set = model->set;
    if (set->domain.move_filter && c != set->current_case)
        gf_set_current_input(set->current, &set->domain, c);
    set->current_case = c;
    bool has_played = model == set->filter && set->domain.move_filter &&
                      set->played_serial == set->current->serial;
    const gf_recording *views = has_played ? set->references_views : model->views;
    if (!has_played)
        gf_run_game(&set->game, &model->module, model->views, c);
    result->views = gf_recorded_views(views);
    if (views->claims.is_rejected && model != set->filter)
        gf_end_by_rejection(result, &views->claims);
    if (views->claims.broken_count > 0 && !views->claims.is_rejected)
        gf_end_by_claims(
            result, &views->claims,
            model->module.role == GF_THE_REFERENCE ? NULL : set->test.comparator.ignored_items);
}

static void run_reference(gf_executor *self, gf_result *result, const gf_case *c,
                          gf_run_mode mode) {
    (void)mode;
    run(self->context, result, c);
}

/* The allowance doubles each time, so that a cache that fills costs few audits. */
static bool has_kept_more(gf_local_model *model, int64_t blocks) {
    model->blocks_kept += blocks;
    if (model->blocks_kept <= model->blocks_allowed)
        return false;
    model->blocks_kept = 0;
    model->blocks_allowed = 2 * model->blocks_allowed + 1;
    return true;
}

static void run_subject(gf_executor *self, gf_result *result, const gf_case *c, gf_run_mode mode) {
    gf_local_model *model = self->context;
    (void)mode;
    if (self->comparisons)
        memset(&model->set->comparisons, 0, offsetof(gf_comparisons, operands));
    int64_t held_before = gf_blocks_held();
    run(model, result, c);
    result->has_kept_memory = has_kept_more(model, gf_blocks_held() - held_before);
    self->edges = gf_counts_in_words(model->module.edges->counters, model->module.edges->count);
}

static gf_recording *views_for(gf_local_set *set, bool is_reference) {
    gf_recording **views = is_reference ? &set->references_views : &set->subjects_views;
    if (!*views)
        *views = gf_map_zeros(sizeof **views);
    return *views;
}

static gf_model_functions functions_of(const gf_module *m) {
    return (gf_model_functions){m->legal != NULL, m->step != NULL, m->show != NULL,
                                m->moves != NULL, m->undo != NULL, m->move_name != NULL};
}

static void take_part(gf_local_set *set, gf_local_model *model, gf_model_file file) {
    const gf_layout *layout = &set->domain.layout;
    gf_model_functions own = functions_of(&model->module);
    gf_model_functions references = functions_of(&set->models->module);
    bool has_reference = !file.is_reference && set->models->set;
    gf_error lapse;
    if (!gf_check_functions(own, layout, &lapse) ||
        (has_reference && !gf_check_sides(own, references, &lapse)))
        gf_refuse_model(set->current, "%s", lapse.message);
    if (has_reference) {
        set->current->checks.compares_legality = gf_compares_legality(own, references, layout);
        return;
    }
    views_for(set, true);
    set->filter = model;
    set->move_filter.play = play;
    set->domain.move_filter = layout->moves || file.filters ? &set->move_filter : NULL;
}

/* So that forks inherit what is compiled, and no case is charged for that. */
static void warm_up(gf_local_set *set, gf_local_model *model) {
    enum { CASES = 16 };
    gf_property_counts before = set->current->properties;
    GF_AUTO(gf_case) c = {0};
    GF_AUTO(gf_result) result = {0};
    model->module.warm_up(true);
    for (int i = 0; i < CASES; i++) {
        gf_rng rng = gf_rng_of(0, (uint64_t)i);
        gf_generate_at(&c, &rng, &set->domain, i);
        gf_set_current_input(set->current, &set->domain, &c);
        if (gf_make_legal(&c, &set->domain, &rng))
            run(model, &result, &c);
    }
    model->module.warm_up(false);
    set->current->properties = before;
    set->current_case = NULL;
    set->played_serial = 0;
}

gf_executor *gf_add_model(gf_local_set *set, gf_model_file file) {
    gf_test *test = &set->test;
    size_t place = file.is_reference ? 0 : 1 + test->subject_count;
    gf_local_model *model = &set->models[place];
    gf_game_init(&set->game, &set->domain, set->current);
    *model = (gf_local_model){
        set, gf_load_module(file.module, file.folder, GF_THE_REFERENCE + (int)place, set->current),
        .views = views_for(set, file.is_reference)};
    model->module.is_instrumented = file.is_instrumented;
    take_part(set, model, file);
    gf_executor *executor =
        file.is_reference ? &set->reference : GF_APPEND(test->subjects, test->subject_count);
    *executor = (gf_executor){.id = file.is_reference ? GF_REFERENCE_ID : 0,
                              .name = file.name,
                              .build = file.build,
                              .form = GF_FORM_VIEWS,
                              .is_opaque = true,
                              .shares_process = true,
                              .solve = file.is_reference ? run_reference : run_subject,
                              .context = model};
    if (file.traces_comparisons && model->module.comparisons)
        executor->comparisons = *model->module.comparisons = &set->comparisons;
    if (model->module.warm_up)
        warm_up(set, model);
    return executor;
}
