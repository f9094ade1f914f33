#include "run/screen.h"

#include "compare/views_situations.h"

enum { CASES_OBSERVED_IN_FULL = 8192, SAMPLE_ODDS = 32 };

static bool play(gf_move_filter *self, gf_case *c, gf_rng *rng) {
    gf_screen *s = (gf_screen *)self;
    gf_failure why;
    s->game.changed_moves = false;
    if (gf_legality_for(&s->judge, &why, c) != GF_LEGAL)
        return true; /* asked again, it says why */
    gf_set_current_input(s->game.current, &s->domain, c);
    return gf_filter_moves(&s->game, &s->reference, s->expected, c, rng);
}

bool gf_screen_open(gf_screen *s, const gf_config *config, gf_current_input *current,
                    gf_screen_counts counts, gf_error *error) {
    if (!gf_executor_set_open(&s->set, config, error))
        return false;
    s->move_filter.play = play;
    s->domain = s->set.domain;
    s->domain.move_filter = s->domain.move_filter ? &s->move_filter : NULL;
    s->judge.validator = s->set.models.users_validator;
    s->comparison = gf_comparison_of(&s->set.test.comparator, gf_code_name(&config->subject));
    s->counts = counts;
    s->expected = gf_shared_memory(0, sizeof *s->expected);
    s->actual = gf_shared_memory(0, sizeof *s->actual);
    current = current ? current : gf_shared_memory(0, gf_current_input_size(&s->domain));
    gf_game_init(&s->game, &s->domain, current);
    return gf_observer_init(&s->observer, &s->domain, error);
}

void gf_screen_load(gf_screen *s) {
    const gf_config *config = s->set.config;
    gf_current_input *current = s->game.current;
    if (config->reference.is_model)
        s->reference =
            gf_load_module(config->reference.builds->plain.items, GF_THE_REFERENCE, current);
    for (size_t i = 0; i < config->subject.build_count; i++)
        s->builds[i] =
            gf_load_module(config->subject.builds[i].plain.items, GF_FIRST_BUILD + (int)i, current);
}

int gf_screen_case(gf_screen *s, gf_failure *failure, const gf_case *c) {
    if (!s->domain.move_filter)
        gf_set_current_input(s->game.current, &s->domain, c);
    if (!s->domain.move_filter && s->reference.start)
        gf_run_game(&s->game, &s->reference, s->expected, c);
    for (size_t i = 0; i < s->set.test.subject_count; i++) {
        gf_run_game(&s->game, &s->builds[i], s->actual, c);
        if (gf_views_differ(failure, &s->comparison, gf_recorded_views(s->expected),
                            gf_recorded_views(s->actual)))
            return (int)i;
    }
    return GF_NONE;
}

static gf_edge_counters edges_of(const gf_screen *s) {
    return s->builds[0].edges ? *s->builds[0].edges : (gf_edge_counters){0};
}

void gf_screen_forget(gf_screen *s) {
    gf_edge_counters edges = edges_of(s);
    if (edges.count > 0)
        memset(edges.counters, 0, edges.count);
}

bool gf_screen_count(gf_screen *s, const gf_case *c, int64_t number) {
    gf_feedback *feedback = &s->feedback;
    gf_extent *largest = s->counts.largest;
    gf_clear_feedback(feedback);
    gf_add_subjects_edges(feedback, (gf_counts){edges_of(s).counters, edges_of(s).count});
    gf_screen_forget(s);
    bool is_new = gf_make_known(s->counts.known_signals, feedback->signals, feedback->count) !=
                  GF_NOTHING_NEW;
    bool is_sampled = number < CASES_OBSERVED_IN_FULL || number % SAMPLE_ODDS == 0;
    largest->steps = gf_max(largest->steps, s->game.current->step);
    if (!is_sampled && !is_new)
        return false;
    gf_observe(&s->observer, c, &(gf_outcome){0});
    gf_observe_views(&s->observer, gf_recorded_views(s->reference.start ? s->expected : s->actual));
    if (is_sampled)
        gf_add_situations(feedback, &s->observer);
    gf_tally_add(s->counts.tally, &s->observer);
    gf_extent_add(largest, gf_extent_of(c));
    return gf_tally_add(s->counts.known, &s->observer) > 0 || is_new;
}

bool gf_audit_screened(gf_verdict *verdict, const gf_test *test, const gf_case *c,
                       gf_audit_depth depth) {
    gf_test plain = *test;
    if (depth == GF_AUDIT_NOTHING)
        return true;
    if (depth == GF_AUDIT_SHIPPED && test->subject_count > 0)
        plain = gf_narrow(test, &test->subjects[test->subject_count - 1], GF_MISMATCH);
    plain.mode = GF_RUN_PLAIN;
    plain.seeks_leaks = depth == GF_AUDIT_EVERY_BUILD;
    return gf_run_test(verdict, &plain, c);
}
