/* The numbers that a search climbs on. Each is to be made as large as it can be, since that is
 * where a counter wraps, a table fills and a bounded loop ends. */
#ifndef GRIDFUZZ_MEASURES_H
#define GRIDFUZZ_MEASURES_H

#include "compare/executor.h"
#include "runtime/protocol.h"

/* Of one item over a case's views. For a grid, a value is its highest cell, and a change is how
 * many cells have changed. */
typedef enum {
    GF_HIGHEST,
    GF_LOWEST,
    GF_LARGEST_CHANGE,
    GF_RUN_OF_CHANGES,
    GF_RUN_OF_RESTS,
    GF_RUN_OF_NONZERO, /* or, for a grid, the most cells that were not as at the start */
    GF_WAYS_TO_MEASURE,
} gf_way_to_measure;

enum { GF_MEASURED_ITEMS = 32, GF_MEASURED_EDGES = 8192 };

enum {
    GF_NO_MEASURE,
    GF_MEASURE_TIME,
    GF_MEASURE_FULLNESS,
    GF_MEASURE_STEPS,
    GF_MEASURES_OF_ITEMS, /* each way, for each item of a view or each number of a short answer */
    GF_MEASURES_OF_GAPS = GF_MEASURES_OF_ITEMS + GF_MEASURED_ITEMS * GF_WAYS_TO_MEASURE,
    GF_MEASURES_OF_EDGES = GF_MEASURES_OF_GAPS + GF_COMPARISON_SLOTS,
    GF_MEASURES = GF_MEASURES_OF_EDGES + GF_MEASURED_EDGES,
};

typedef struct {
    int32_t measure;
    int32_t step; /* at which it had that value, or 0 */
    int64_t value;
} gf_reading;

#define GF_UNBEATABLE INT64_MAX /* the value of a run that is as long as a game can be */

/* One case's, but for those of edges, which its signals hold. */
typedef struct {
    size_t count;
    gf_reading items[GF_MEASURES_OF_EDGES];
} gf_readings;

static inline void gf_add_reading(gf_readings *readings, gf_reading reading) {
    if (readings->count < GF_COUNT(readings->items))
        readings->items[readings->count++] = reading;
}

/* The numbers of an answer that is nothing but a few of them. Returns how many it has, or 0. */
enum { GF_MOST_ANSWER_NUMBERS = 8 };
int gf_numbers_of_answer(int64_t numbers[GF_MOST_ANSWER_NUMBERS], const gf_result *result);

/* Of what the case has shown or printed. */
void gf_measure_result(gf_readings *readings, const gf_result *result, int64_t most_steps);

/* How far apart the two sides of each comparison have been. */
void gf_measure_gaps(gf_readings *readings, const gf_comparisons *comparisons);

#endif
