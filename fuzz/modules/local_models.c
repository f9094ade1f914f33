/* Models' modules, as executors in this process. The case that they are given must be the current
 * input, which is where they read its moves. */
#include "modules/local_set.h"

#include "modules/contract.h"
#include "modules/heap.h"
#include "support/mapping.h"

#include <string.h>

static bool play(gf_move_filter *self, gf_case *c, gf_rng *rng) {
    gf_local_set *set = (gf_local_set *)self;
    gf_failure why;
    gf_set_current_input(set->current, &set->domain, c);
    if (gf_legality_for(&set->reference, &why, c) != GF_LEGAL)
        return true; /* asked again, it says why */
    bool is_legal = gf_filter_moves(&set->game, &set->filter->module, set->filter->views, c, rng);
    set->played_serial = set->current->serial;
    return is_legal;
}

/* Its views stop before a move that is not legal. */
static void run_reference(gf_executor *self, gf_result *result, const gf_case *c,
                          gf_run_mode mode) {
    gf_local_model *model = self->context;
    gf_local_set *set = model->set;
    (void)mode;
    if (!set->domain.move_filter)
        gf_run_game(&set->game, &model->module, model->views, c);
    else if (set->played_serial != set->current->serial)
        gf_run_legal_moves(&set->game, &model->module, model->views, c);
    result->views = gf_recorded_views(model->views);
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
        memset(self->closeness.items, 0, self->closeness.count);
    int64_t held_before = gf_blocks_held();
    if (model->module.legal && model->set->domain.layout.moves)
        gf_run_legal_moves(&model->set->game, &model->module, model->views, c);
    else
        gf_run_game(&model->set->game, &model->module, model->views, c);
    result->views = gf_recorded_views(model->views);
    result->has_kept_memory = has_kept_more(model, gf_blocks_held() - held_before);
    self->edges = (gf_counts){model->module.edges->counters, model->module.edges->count};
}

static gf_recording *views_for(gf_local_set *set, bool is_reference) {
    gf_recording **views = is_reference ? &set->references_views : &set->subjects_views;
    if (!*views)
        *views = gf_map_zeros(sizeof **views);
    return *views;
}

gf_executor *gf_add_model(gf_local_set *set, gf_model_file file) {
    gf_test *test = &set->test;
    size_t place = file.is_reference ? 0 : 1 + test->subject_count;
    gf_local_model *model = &set->models[place];
    gf_error lapse;
    gf_game_init(&set->game, &set->domain, set->current);
    *model = (gf_local_model){
        set, gf_load_module(file.module, file.folder, GF_THE_REFERENCE + (int)place, set->current),
        .views = views_for(set, file.is_reference)};
    if (!gf_check_steps(model->module.step != NULL, &set->domain.layout, &lapse))
        gf_refuse_model(set->current, "%s", lapse.message);
    bool has_reference = set->models->set != NULL;
    if (!file.is_reference && has_reference && set->domain.layout.moves)
        set->current->move_checks.of_legality = model->module.legal != NULL;
    if ((file.is_reference || !has_reference) && set->domain.layout.moves) {
        set->filter = model;
        set->move_filter.play = play;
        set->domain.move_filter = &set->move_filter;
    }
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
    if (file.traces_comparisons && model->module.comparisons) {
        executor->comparisons = *model->module.comparisons = &set->comparisons;
        executor->closeness = (gf_counts){set->comparisons.closeness, GF_COMPARISON_SLOTS};
    }
    return executor;
}
