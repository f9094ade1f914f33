#include "loop/climb.h"

#include "support/hashset.h"

/* A measure that has risen this often is taken for one that can go on rising. */
enum { TELLING_GAINS = 4 };

void gf_count_attempt(gf_climb *climb, int aim) {
    climb->records[aim].failures += climb->records[aim].failures < INT32_MAX;
}

bool gf_take_readings(gf_climb *climb, const gf_reading *readings, size_t count, int aim,
                      int32_t holder) {
    bool holds_any = false;
    for (const gf_reading *each = readings; each < readings + count; each++) {
        struct gf_record *record = &climb->records[each->measure];
        uint64_t rank = gf_rank_of(GF_INT64, (gf_bits)each->value);
        if (rank > record->rank) {
            if (record->gains++ == 0)
                climb->known[climb->known_count++] = each->measure;
            record->rank = rank;
            record->failures = 0;
            record->history = record->history * 0x9E3779B97F4A7C15 + (uint64_t)holder + 1;
        } else if (rank == record->rank && each->measure == aim &&
                   record->tied_in != climb->plan_count) {
            record->tied_in = climb->plan_count;
        } else {
            continue;
        }
        record->ascent = (gf_ascent){each->measure, each->step, holder, 0};
        holds_any = true;
    }
    return holds_any;
}

/* It falls with the square of the attempts since the last gain. What a user has chosen to show or
 * to limit counts for more than the code's inner counts do. */
static int32_t weight_of(const struct gf_record *record) {
    int measure = record->ascent.measure;
    bool is_shown = measure < GF_MEASURES_OF_GAPS;
    bool is_highest = (measure - GF_MEASURES_OF_ITEMS) % GF_WAYS_TO_MEASURE == GF_HIGHEST;
    double patience = measure < GF_MEASURES_OF_ITEMS || (is_shown && is_highest) ? 400 : 120;
    if (record->rank == gf_rank_of(GF_INT64, GF_UNBEATABLE))
        return 0;
    double hope = patience / (patience + record->failures);
    double proof = (double)gf_min(record->gains - 1, TELLING_GAINS) / TELLING_GAINS;
    return (int32_t)(GF_FULL_WEIGHT * patience / 400 * hope * hope * proof * proof);
}

static void add_ascent(struct gf_climbing_plan *plan, gf_ascent ascent) {
    int32_t place = plan->count;
    if (plan->count < GF_MOST_ASCENTS) {
        plan->ascents[plan->count++].weight = 0;
    } else {
        place = 0;
        for (int32_t i = 1; i < plan->count; i++)
            place = plan->ascents[i].weight < plan->ascents[place].weight ? i : place;
    }
    if (ascent.weight <= plan->ascents[place].weight)
        return;
    plan->total_weight += ascent.weight - plan->ascents[place].weight;
    plan->ascents[place] = ascent;
}

/* Measures that have always risen together, as the edges of one loop do, count as the first of
 * them. */
void gf_plan_climb(gf_climb *climb, int64_t from) {
    struct gf_climbing_plan *plan = &climb->plans[climb->plan_count % GF_PLANS_KEPT];
    GF_AUTO(gf_hashset) histories = {0};
    plan->from = from;
    plan->count = plan->total_weight = 0;
    for (int32_t i = 0; i < climb->known_count; i++) {
        const struct gf_record *record = &climb->records[climb->known[i]];
        gf_ascent ascent = record->ascent;
        ascent.weight = weight_of(record);
        bool is_first =
            record->gains > 1 &&
            gf_hashset_add(&histories, gf_hash(&record->history, sizeof record->history));
        if (is_first && ascent.weight > 0)
            add_ascent(plan, ascent);
    }
    climb->plan_count++;
}

const struct gf_climbing_plan *gf_plan_before(const gf_climb *climb, int64_t horizon) {
    int64_t count = climb->plan_count;
    for (int64_t i = count - 1; i >= gf_max(0, count - GF_PLANS_KEPT / 2); i--)
        if (climb->plans[i % GF_PLANS_KEPT].from <= horizon)
            return &climb->plans[i % GF_PLANS_KEPT];
    return NULL;
}

gf_ascent gf_pick_ascent(const struct gf_climbing_plan *plan, gf_rng *rng) {
    const gf_ascent *ascent = plan->ascents;
    for (int roll = gf_below(rng, plan->total_weight); roll >= ascent->weight; ascent++)
        roll -= ascent->weight;
    return *ascent;
}
