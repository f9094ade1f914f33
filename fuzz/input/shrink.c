#include "input/shrink.h"

#include "input/numbers.h"

/* What makes cells less simple, the most telling first. The sum of their weights takes two words.
 * Only numbers count as changing, so that many of them become one before any is lowered. */
enum { MARKED, CHANGES, WEIGHT_HIGH, WEIGHT_LOW, NEGATIVE, DISTANCE, MEASURES };

static void weigh(uint64_t measures[MEASURES], const gf_case *c) {
    gf_element element = (gf_element)c->element;
    gf_bits last = 0;
    for (int row = 0; row < c->rows; row++) {
        for (int column = 0; column < c->columns; column++) {
            gf_bits cell = gf_cell_at(c, gf_index_of(c, row, column));
            if (cell == 0)
                continue;
            measures[MARKED]++;
            measures[CHANGES] += element != GF_CODES && cell != last;
            measures[WEIGHT_HIGH] += __builtin_add_overflow(
                measures[WEIGHT_LOW], gf_weight_of(element, cell), &measures[WEIGHT_LOW]);
            measures[NEGATIVE] += gf_is_negative(element, cell);
            measures[DISTANCE] += (uint64_t)(c->rows - row + column); /* from the bottom left */
            last = cell;
        }
    }
    for (size_t i = 0; i < c->part_count; i++)
        weigh(measures, &c->parts[i]);
}

static int compare_values(const gf_case *a, const gf_case *b) {
    for (int i = 0; i < GF_MAX_HEADER; i++)
        if (a->header[i] != b->header[i])
            return llabs(a->header[i]) < llabs(b->header[i]) ? -1 : 1;
    int order = (a->part_count > b->part_count) - (a->part_count < b->part_count);
    for (size_t i = 0; order == 0 && i < a->part_count; i++)
        order = compare_values(&a->parts[i], &b->parts[i]);
    return order;
}

/* A strict order with no endless descent, which is why shrinking ends. */
bool gf_is_simpler(const gf_case *a, const gf_case *b) {
    int64_t growth = gf_case_size(a) - gf_case_size(b);
    int order = growth ? (growth < 0 ? -1 : 1) : compare_values(a, b);
    if (order != 0)
        return order < 0;
    uint64_t of_a[MEASURES] = {0};
    uint64_t of_b[MEASURES] = {0};
    weigh(of_a, a);
    weigh(of_b, b);
    for (int i = 0; i < MEASURES; i++)
        if (of_a[i] != of_b[i])
            return of_a[i] < of_b[i];
    return false;
}

bool gf_may_go_on(gf_shrinker *s) {
    s->out_of_time = s->out_of_time || gf_stop_signal || s->work_left < 0 || gf_now() > s->deadline;
    return !s->out_of_time;
}

bool gf_try_case(gf_shrinker *s, gf_case *c) {
    s->work_left -= GF_WORK_OF_A_RUN + gf_case_size(c);
    if (!s->still_fails(s->context, c))
        return false;
    if (gf_is_simpler(c, s->best)) {
        gf_case_copy(s->best, c);
        s->improvements++;
    }
    return true;
}

bool gf_offer(gf_shrinker *s, const gf_case *candidate) {
    if (!gf_may_go_on(s))
        return false;
    int64_t before = s->improvements;
    gf_case_copy(&s->fitted, candidate);
    return gf_try_to_fit(&s->fitted, s->domain) && gf_is_simpler(&s->fitted, s->best) &&
           gf_hashset_add(&s->tried, gf_case_hash(&s->fitted)) &&
           gf_make_legal(&s->fitted, s->domain, NULL) && gf_is_simpler(&s->fitted, s->best) &&
           gf_try_case(s, &s->fitted) && s->improvements > before;
}

static bool find_instance(gf_instance *instance, const gf_shrinker *s, const gf_case *c) {
    const gf_case *block = gf_find_block(&s->domain->layout, c, s->section, s->block);
    if (block)
        *instance = gf_instance_of(s->domain, s->section, block);
    return block != NULL;
}

bool gf_best_instance(gf_instance *instance, const gf_shrinker *s) {
    return !s->out_of_time && find_instance(instance, s, s->best);
}

bool gf_draft_instance(gf_instance *instance, gf_shrinker *s) {
    gf_case_copy(&s->draft, s->best);
    return find_instance(instance, s, &s->draft);
}

static bool ask_simulation(gf_shrinker *s) {
    GF_AUTO(gf_case) current = {0};
    gf_case_copy(&current, s->best);
    return s->domain->sim->simplify && s->domain->sim->simplify(s, &current);
}

static bool run_stage(gf_shrinker *s, gf_shrink_stage stage) {
    const gf_layout *layout = &s->domain->layout;
    bool shrunk = stage == GF_SHRINK_OWN && ask_simulation(s);
    gf_instance instance;
    for (s->section = 1; s->section < layout->section_count; s->section++) {
        bool (*moves)(gf_shrinker *) = layout->sections[s->section].kind->shrink[stage];
        for (s->block = 0; moves && gf_best_instance(&instance, s); s->block++)
            shrunk |= moves(s);
    }
    return shrunk;
}

bool gf_shrink(gf_case *c, const gf_domain *domain, gf_still_fails *still_fails, void *context,
               gf_shrink_budget budget) {
    gf_shrinker s = {.domain = domain,
                     .still_fails = still_fails,
                     .context = context,
                     .deadline = gf_now() + budget.seconds,
                     .work_left = budget.work,
                     .best = c};
    /* Cheapest first. Any success starts over, so the result resists every stage. */
    for (int stage = 0; stage < GF_SHRINK_STAGES && !s.out_of_time;)
        stage = run_stage(&s, (gf_shrink_stage)stage) ? 0 : stage + 1;
    gf_case_free(&s.draft);
    gf_case_free(&s.fitted);
    gf_hashset_free(&s.tried);
    return !s.out_of_time;
}
