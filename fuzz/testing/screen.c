#include "testing/screen.h"

#include "compare/views_situations.h"

enum { CASES_OBSERVED_IN_FULL = 1024, SAMPLE_ODDS = 32 };

static bool play(gf_referee *self, gf_case *c, gf_rng *rng) {
    gf_screen *s = (gf_screen *)self;
    gf_failure why;
    s->game.changed_moves = false;
    if (gf_legality_for(&s->judge, &why, c) != GF_LEGAL)
        return true; /* asked again, it says why */
    gf_put_in_hand(s->game.hand, &s->domain, c);
    return gf_referee_game(&s->game, &s->reference, s->expected, c, rng);
}

bool gf_screen_open(gf_screen *s, const gf_setup *setup, gf_case_in_hand *hand,
                    gf_screen_counts counts, gf_error *error) {
    if (!gf_subject_set_open(&s->set, setup, error))
        return false;
    s->referee.play = play;
    s->domain = s->set.domain;
    s->domain.referee = s->domain.referee ? &s->referee : NULL;
    s->judge.validator = s->set.models.users_validator;
    s->comparison = gf_comparison_of(&s->set.test.comparator, gf_code_name(&setup->subject));
    s->counts = counts;
    s->expected = gf_shared_memory(0, sizeof *s->expected);
    s->actual = gf_shared_memory(0, sizeof *s->actual);
    hand = hand ? hand : gf_shared_memory(0, gf_case_in_hand_size(&s->domain));
    gf_game_init(&s->game, &s->domain, hand);
    return gf_observer_init(&s->observer, &s->domain, error);
}

void gf_screen_load(gf_screen *s) {
    const gf_setup *setup = s->set.setup;
    gf_case_in_hand *hand = s->game.hand;
    if (setup->reference.is_model)
        s->reference = gf_load_module(setup->reference.builds->plain.items, GF_THE_REFERENCE, hand);
    for (size_t i = 0; i < setup->subject.build_count; i++)
        s->builds[i] =
            gf_load_module(setup->subject.builds[i].plain.items, GF_FIRST_BUILD + (int)i, hand);
}

int gf_screen_case(gf_screen *s, gf_failure *failure, const gf_case *c) {
    if (!s->domain.referee)
        gf_put_in_hand(s->game.hand, &s->domain, c);
    if (!s->domain.referee && s->reference.start)
        gf_run_game(&s->game, &s->reference, s->expected, c);
    for (size_t i = 0; i < s->set.test.subject_count; i++) {
        gf_run_game(&s->game, &s->builds[i], s->actual, c);
        if (gf_views_differ(failure, &s->comparison, gf_recorded_views(s->expected),
                            gf_recorded_views(s->actual)))
            return (int)i;
    }
    return GF_NONE;
}

gf_edge_counters gf_screen_edges(const gf_screen *s) {
    return s->builds[0].edges ? *s->builds[0].edges : (gf_edge_counters){0};
}

static bool note_edge(uint8_t *known, uint8_t count) {
    uint8_t magnitude = (uint8_t)(count ? 1U << (31 - __builtin_clz(count)) : 0);
    bool is_new = magnitude & ~*known;
    if (is_new)
        *known |= magnitude;
    return is_new;
}

/* Most counters are zero, so they are looked at a word at a time. */
static bool take_edges(gf_screen *s) {
    gf_edge_counters edges = gf_screen_edges(s);
    uint8_t *known = s->counts.known_edges;
    bool is_new = false;
    size_t at = 0;
    for (uint64_t word = 0; at + sizeof word <= edges.count; at += sizeof word) {
        memcpy(&word, edges.counters + at, sizeof word);
        if (word)
            memset(edges.counters + at, 0, sizeof word);
        while (word) {
            int shift = __builtin_ctzll(word) / 8 * 8;
            is_new |= note_edge(&known[(at + (size_t)shift / 8) % GF_KNOWN_EDGES],
                                (uint8_t)(word >> shift));
            word &= ~((uint64_t)UINT8_MAX << shift);
        }
    }
    for (; at < edges.count; edges.counters[at++] = 0)
        is_new |= note_edge(&known[at % GF_KNOWN_EDGES], edges.counters[at]);
    return is_new;
}

bool gf_screen_count(gf_screen *s, const gf_case *c, bool in_full) {
    bool is_new = take_edges(s);
    gf_extent *largest = s->counts.largest;
    largest->steps = gf_max(largest->steps, s->game.hand->step);
    s->cases++;
    if (!in_full && !is_new && s->cases > CASES_OBSERVED_IN_FULL && s->cases % SAMPLE_ODDS != 0)
        return false;
    gf_observe(&s->observer, c, &(gf_outcome){0});
    gf_observe_views(&s->observer, gf_recorded_views(s->reference.start ? s->expected : s->actual));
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
