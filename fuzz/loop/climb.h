/* Hill climbing on many measures at once, as PerfFuzz does. Each measure has the case that holds
 * its record, and gets new cases made from that one for as long as they bring gains. */
#ifndef GRIDFUZZ_CLIMB_H
#define GRIDFUZZ_CLIMB_H

#include "compare/measures.h"

#include <stdatomic.h>

/* What to make a case from, and what for. */
typedef struct {
    int32_t measure, step; /* as in the holder's reading */
    int32_t holder;        /* the learner's number for that case */
    int32_t weight;
} gf_ascent;

enum { GF_MOST_ASCENTS = 128, GF_PLANS_KEPT = 16, GF_FULL_WEIGHT = 1 << 14 };

/* It starts as zeros, and holds no pointer. One process at a time takes readings in. The others go
 * by plans, which that one makes now and then, so that what they see does not depend on timing. */
typedef struct {
    struct gf_record {
        _Atomic uint64_t rank; /* of its value, or 0 */
        gf_ascent ascent;
        int32_t gains, failures; /* in all, and since the last gain */
        uint64_t history;        /* a hash of the cases that have brought its gains */
        int64_t tied_in;         /* the last plan, from 1, during which a tie has taken it over */
    } records[GF_MEASURES];
    int32_t known[GF_MEASURES], known_count; /* the measures that have a record */
    struct gf_climbing_plan {
        int64_t from; /* the first case that it knows nothing of */
        int32_t count, total_weight;
        gf_ascent ascents[GF_MOST_ASCENTS];
    } plans[GF_PLANS_KEPT];
    _Atomic int64_t plan_count;
} gf_climb;

/* Whether a reading may yet count when its case is taken in. Any process may ask. */
static inline bool gf_may_count(const gf_climb *climb, gf_reading reading, int aim) {
    uint64_t rank = gf_rank_of(GF_INT64, (gf_bits)reading.value);
    uint64_t record =
        atomic_load_explicit(&climb->records[reading.measure].rank, memory_order_relaxed);
    return rank > record || (rank == record && reading.measure == aim);
}

/* For each case that was made for a measure, before its readings. */
void gf_count_attempt(gf_climb *climb, int aim);

/* Returns true if the case, which is then to be kept as `holder`, has taken a record over. A tie
 * does so only for `aim`, since a climb crosses long plateaus. */
bool gf_take_readings(gf_climb *climb, const gf_reading *readings, size_t count, int aim,
                      int32_t holder);

void gf_plan_climb(gf_climb *climb, int64_t from);

/* The latest that knows nothing of this case or later ones; or NULL. */
const struct gf_climbing_plan *gf_plan_before(const gf_climb *climb, int64_t horizon);
gf_ascent gf_pick_ascent(const struct gf_climbing_plan *plan, gf_rng *rng);

#endif
