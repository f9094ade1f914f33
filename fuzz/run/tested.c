#include "run/tested.h"

#include "executors/models/checked.h"

static const char *unit_of_size(const gf_layout *layout) {
    bool repeats = false;
    for (int id = 1; id < layout->section_count; id++)
        repeats |= layout->sections[id].kind == &gf_repeat_kind;
    if (layout->grid_count == 0)
        return layout->moves ? "moves" : "rounds";
    return !repeats ? "cells" : layout->moves ? "cells and moves" : "cells and rounds";
}

bool gf_add_tested(gf_tested_list *list, const gf_executor_set *set, gf_gathered gathered,
                   gf_error *error) {
    gf_domain domain; /* the set's own may have been widened for a file */
    if (!gf_config_domain(&domain, set->config, error))
        return false;
    gf_tested *tested = GF_APPEND(list->items, list->count);
    tested->sim = set->config->sim_name;
    tested->largest = gathered.largest;
    tested->slowest = gathered.slowest;
    tested->rejected = gathered.rejected;
    tested->exhaustion = gathered.exhaustion;
    tested->unit = unit_of_size(&set->domain.layout);
    if (gathered.properties)
        gf_merge_property_counts(&tested->properties, gathered.properties);
    if (gathered.answers)
        tested->answers = *gathered.answers;
    if (gathered.kept)
        gf_measure_coverage(&tested->coverage, set, gathered.kept, gathered.seconds);
    const gf_layout *layout = &domain.layout;
    tested->limits.cells = layout->most_size;
    tested->sections = (int64_t)layout->sections[0].part_count;
    tested->has_other_limits = set->config->limits.size > 0;
    for (int id = 0; id < layout->grid_count; id++)
        tested->has_layers |= layout->grids[id].layers_are != 0;
    for (const gf_grid_rules *grid = layout->grids; grid < layout->grids + layout->grid_count;
         grid++)
        gf_extent_add(&tested->limits,
                      (gf_extent){.rows = grid->rows.max, .columns = grid->columns.max});
    gf_list_add_all(&tested->subjects, &set->ran);
    gf_list_add_all(&tested->not_run, &set->not_run);
    gf_list_add_all(&tested->builds, &set->builds);
    gf_list_add_all(&tested->made_by, &set->config->subject.made_by);
    return gf_remarks_read(&tested->remarks, set->config->remarks.s, error);
}

static bool is_telling(const gf_target *target) {
    enum { TELLING = 20 };
    return target->cases >= TELLING || target->search->is_complete;
}

bool gf_has_moved(const gf_target *target, const gf_executor_set *set, gf_error *error) {
    gf_extent largest = target->largest;
    int64_t cases = target->cases;
    const gf_layout *layout = &set->domain.layout;
    bool has_steps = gf_has_steps(layout);
    bool shows_steps = set->test.subject_count > 0 && set->test.subjects->form == GF_FORM_VIEWS;
    if (shows_steps && set->test.ignored && is_telling(target) &&
        (has_steps ? largest.steps : largest.cells) == 0)
        return gf_fail(error,
                       "each of %lld cases ended in a failure that is ignored, or took no step",
                       (long long)cases);
    return !set->domain.move_filter || !layout->moves || largest.steps > 0 || !is_telling(target) ||
           layout->terms[layout->sections[layout->moves].count].max == 0 ||
           gf_fail(error, "%s allowed no move in %lld cases, so no step was tested",
                   set->models.filter->name, (long long)cases);
}

bool gf_has_shown_anything(const gf_target *target, gf_error *error) {
    const gf_config *config = target->config;
    const gf_variety *variety = &target->variety;
    enum { TELLING = 1000, NEARLY_ALL = 90 };
    const gf_code *code = gf_is_given(&config->reference) ? &config->reference : &config->subject;
    const char *name = gf_code_name(code);
    bool views_count = gf_are_views_checked(config);
    const char *why = views_count ? gf_why_nothing_shows(variety) : NULL;
    if (!gf_has_checked_anything(config, &target->properties, target->cases, error))
        return false;
    if (why && gf_count_different_cases(variety) > TELLING)
        return gf_fail(error,
                       "%s: in over %d different cases, %s, so the run shows nothing; see that %s",
                       name, TELLING, why,
                       code->call ? "the call writes its outputs"
                                  : "gridfuzz_show gives what the engine has computed");
    if (why)
        gf_remark(config->remarks.s, GF_WARNING "in %s, %s, so this shows little", name, why);
    for (int i = 0; views_count && !why && i < GF_WATCHED_ITEMS; i++)
        if (variety->items[i].is_seen && !variety->items[i].varies && !variety->items[i].may_stay)
            gf_remark(config->remarks.s,
                      GF_WARNING "'%s' never varied, so comparing it shows little",
                      variety->items[i].name);
    if ((variety->games > TELLING || target->search->is_complete) &&
        100 * variety->short_games > NEARLY_ALL * variety->games)
        gf_remark(config->remarks.s,
                  GF_WARNING "%lld%% of the games ended within %d moves, so this shows little",
                  (long long)(100 * variety->short_games / variety->games), GF_SHORT_GAME);
    return true;
}

gf_list gf_not_run(const gf_tested_list *list) {
    gf_list names = {0};
    for (size_t i = 0; i < list->count; i++)
        gf_list_add_missing(&names, &list->items[i].not_run);
    return names;
}

gf_line_counts gf_all_line_counts(const gf_tested_list *list) {
    gf_line_counts all = {0};
    for (size_t i = 0; i < list->count; i++)
        for (size_t k = 0; k < list->items[i].coverage.lines.count; k++)
            gf_add_line_counts(&all, &list->items[i].coverage.lines.files[k]);
    return all;
}

void gf_tested_list_free(gf_tested_list *list) {
    for (gf_tested *tested = list->items; tested && tested < list->items + list->count; tested++) {
        gf_list_free(&tested->subjects);
        gf_list_free(&tested->not_run);
        gf_list_free(&tested->builds);
        gf_list_free(&tested->made_by);
        gf_remarks_free(&tested->remarks);
        gf_line_counts_free(&tested->coverage.lines);
    }
    free(list->items);
    *list = (gf_tested_list){0};
}
