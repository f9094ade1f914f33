/* Coverage says which values the failing cases have to do with (Ochiai's measure). Those are then
 * changed one at a time, the likeliest first. A line is suspect if a change in it mends failing
 * cases and breaks no passing ones. */
#include "explain/line_ranking.h"

#include <math.h>

enum { MOST_OF_A_KIND = 32, MOST_SAMPLES = 2 * MOST_OF_A_KIND, STEPS_OF_A_SAMPLE = 2000000 };
static const double least_seconds = 1, weight_of_coverage = 0.25, least_score = 0.04;
static const double least_share_of_the_best = 0.5, seconds_to_start_a_run = 0.002;

typedef struct {
    const gf_case *c;
    gf_result expected;
    uint64_t steps;
    bool fails;
} sample;

typedef struct {
    uint64_t number;
    int cases[2][2]; /* by its outcome, and by whether they fail */
    double lead;     /* of its Ochiai score, over that of what every case does */
} point;

typedef struct {
    gf_ranked_line tally;
    const point *point;
    size_t next; /* sample */
} candidate;

typedef struct {
    gf_mutants mutants;
    const gf_test *test;
    sample samples[MOST_SAMPLES];
    size_t sample_count, failing;
    point *points; /* that the shrunk case reaches, by their numbers until all samples are taken */
    size_t point_count;
    candidate *candidates;
    size_t candidate_count;
    double began, seconds;
    double share; /* of those, by the end of the stage in hand */
    int runs;
    double quickest; /* of the unchanged runs, which is what one takes on a quiet machine */
} ranking;

static void ranking_free(ranking *r) {
    gf_mutants_free(&r->mutants);
    for (size_t i = 0; i < MOST_SAMPLES; i++)
        gf_result_free(&r->samples[i].expected);
    free(r->points);
    free(r->candidates);
}

/* A busy machine makes it take longer, and not do less than the least. */
static bool has_time(const ranking *r) {
    double work = r->runs * (seconds_to_start_a_run + r->quickest);
    return !gf_stop_signal &&
           (gf_now() < r->began + r->share * r->seconds || work < r->share * least_seconds);
}

static int by_number(const void *a, const void *b) {
    uint64_t first = ((const point *)a)->number;
    uint64_t second = ((const point *)b)->number;
    return (first > second) - (first < second);
}

static void note_points(ranking *r, bool fails) {
    size_t count = gf_count_reached(&r->mutants);
    for (size_t i = 0; r->sample_count == 0 && i < count; i++)
        GF_APPEND(r->points, r->point_count)->number = gf_reached_point(&r->mutants, i)->point;
    if (r->point_count == 0)
        return;
    if (r->sample_count == 0)
        qsort(r->points, r->point_count, sizeof *r->points, by_number);
    for (size_t i = 0; i < count; i++) {
        const struct gf_reached_point *reached = gf_reached_point(&r->mutants, i);
        point key = {.number = reached->point};
        point *s = bsearch(&key, r->points, r->point_count, sizeof key, by_number);
        uint64_t outcomes =
            gf_kind_of_point(key.number) == GF_POINT_CONDITION ? reached->outcomes : 1;
        for (int outcome = 0; s && outcome < 2; outcome++)
            s->cases[outcome][fails] += (int)(outcomes >> outcome & 1);
    }
}

static bool answers_rightly(ranking *r, gf_mutant mutant, const sample *s, uint64_t most_steps) {
    bool has_ended = gf_run_mutant(&r->mutants, mutant, s->c, most_steps);
    r->runs++;
    if (mutant.change == GF_UNCHANGED)
        r->quickest = fmin(r->quickest, r->mutants.result.seconds);
    return has_ended && gf_agree(&r->test->comparator, &s->expected, &r->mutants.result);
}

/* In an order that samples the whole list, wherever time runs out. */
static void take_sample(ranking *r, const gf_case *list, size_t turn, bool fails) {
    size_t taken = gf_shorter(list->part_count, MOST_OF_A_KIND);
    if (turn >= taken)
        return;
    sample *s = &r->samples[r->sample_count];
    s->c = &list->parts[turn * 61 % taken * list->part_count / taken];
    s->fails = fails;
    gf_execute(r->test->shipped_reference, &s->expected, s->c, GF_RUN_WARM);
    uint64_t most_steps =
        r->sample_count == 0 ? UINT64_MAX : STEPS_OF_A_SAMPLE + 2 * r->samples->steps;
    if (s->expected.ending.kind != GF_PASS ||
        answers_rightly(r, (gf_mutant){0}, s, most_steps) == fails ||
        r->mutants.result.ending.kind != GF_PASS)
        return;
    s->steps = r->mutants.shared->steps;
    note_points(r, fails);
    r->failing += fails;
    r->sample_count++;
}

static int by_lead(const void *a, const void *b) {
    double difference = ((const point *)b)->lead - ((const point *)a)->lead;
    return difference != 0 ? (difference > 0) - (difference < 0) : by_number(a, b);
}

static void order_points(ranking *r) {
    double baseline = sqrt((double)r->failing / (double)r->sample_count);
    for (point *s = r->points; s < r->points + r->point_count; s++) {
        s->lead = -1;
        for (int outcome = 0; outcome < 2; outcome++) {
            double failing = s->cases[outcome][true];
            double all = failing + s->cases[outcome][false];
            if (failing > 0)
                s->lead = fmax(s->lead, failing / sqrt((double)r->failing * all) - baseline);
        }
    }
    qsort(r->points, r->point_count, sizeof *r->points, by_lead);
}

static void run_next_sample(ranking *r, candidate *c) {
    const sample *s = &r->samples[c->next++];
    bool is_right = answers_rightly(r, c->tally.best, s, 4 * s->steps + 2000);
    c->tally.failing += s->fails;
    c->tally.passing += !s->fails;
    c->tally.mended += s->fails && is_right;
    c->tally.broken += !s->fails && !is_right;
}

/* Those that mend the shrunk case are candidates. Slips in operators and constants come first. */
static void try_changes(ranking *r, bool of_names) {
    static const gf_change changes[][6] = {
        [GF_POINT_CONDITION] = {GF_INVERTED, GF_ALWAYS, GF_NEVER, GF_AND_FOR_OR, GF_OR_FOR_AND},
        [GF_POINT_NUMBER] = {GF_ONE_MORE, GF_ONE_LESS, GF_NEGATED},
        [GF_POINT_MASK] = {GF_ALWAYS, GF_NEVER, GF_INVERTED, GF_DOUBLED, GF_HALVED},
        [GF_POINT_NAME] = {GF_ALWAYS},
        [GF_POINT_ENTRY] = {GF_ONE_MORE, GF_ONE_LESS, GF_NEGATED}};
    for (const point *s = r->points;
         r->mutants.is_confined && s < r->points + r->point_count && has_time(r); s++) {
        size_t kind = gf_kind_of_point(s->number);
        if (kind >= GF_COUNT(changes) || (kind == GF_POINT_NAME) != of_names)
            continue;
        for (const gf_change *change = changes[kind]; *change; change++) {
            candidate c = {.tally.best = {s->number, *change}, .point = s};
            run_next_sample(r, &c);
            if (c.tally.mended)
                *GF_APPEND(r->candidates, r->candidate_count) = c;
        }
    }
}

static int errors_of(const candidate *c) {
    return c->tally.failing - c->tally.mended + c->tally.broken;
}

/* The one with the fewest errors goes on, so that the best are known best when time runs out. */
static void race(ranking *r) {
    enum { FINALISTS = 24, ERRORS_OF_A_FINALIST = 2 };
    for (int finished = 0; has_time(r);) {
        candidate *next = NULL;
        for (candidate *c = r->candidates; c && c < r->candidates + r->candidate_count; c++)
            if (c->next < r->sample_count &&
                (!next || 8 * errors_of(c) + (int)c->next < 8 * errors_of(next) + (int)next->next))
                next = c;
        if (!next || (finished >= FINALISTS && errors_of(next) > ERRORS_OF_A_FINALIST))
            return;
        run_next_sample(r, next);
        finished += next->next == r->sample_count;
    }
}

/* Each share starts from a half, so that few runs count for little. */
static double score_of(const gf_ranked_line *tally) {
    double mends = (tally->mended + 0.5) / (tally->failing + 1);
    double keeps = (tally->passing - tally->broken + 0.5) / (tally->passing + 1);
    return mends * keeps * keeps;
}

static void offer(gf_ranked_lines *lines, gf_ranked_line line, const point *s) {
    line.file_key = s->number >> GF_FILE_SHIFT;
    line.line = (int)((s->number >> GF_LINE_SHIFT) % (1 << GF_LINE_BITS));
    line.score += weight_of_coverage * s->lead;
    if (line.score < least_score)
        return;
    gf_ranked_line *known = lines->items;
    while (known && known < lines->items + lines->count &&
           (known->file_key != line.file_key || known->line != line.line))
        known++;
    if (!known || known == lines->items + lines->count)
        known = GF_APPEND(lines->items, lines->count);
    if (line.score > known->score)
        *known = line;
}

static int by_score(const void *a, const void *b) {
    const gf_ranked_line *first = a;
    const gf_ranked_line *second = b;
    if (first->score != second->score)
        return first->score > second->score ? -1 : 1;
    return first->line - second->line;
}

static void list_lines(gf_ranked_lines *lines, ranking *r) {
    double best = 0;
    for (candidate *c = r->candidates; c && c < r->candidates + r->candidate_count; c++)
        best = fmax(best, c->tally.score = score_of(&c->tally));
    /* A change that mends a few cases says nothing beside one that mends them all. */
    for (candidate *c = r->candidates; c && c < r->candidates + r->candidate_count; c++)
        if (c->tally.score >= least_share_of_the_best * best)
            offer(lines, c->tally, c->point);
    for (const point *s = r->points; s < r->points + r->point_count; s++)
        offer(lines, (gf_ranked_line){0}, s);
    if (lines->count > 1)
        qsort(lines->items, lines->count, sizeof *lines->items, by_score);
}

bool gf_rank_lines(gf_ranked_lines *lines, const gf_executor_set *set, const gf_near_misses *near,
                   double deadline) {
    GF_AUTO(ranking) r = {.test = &set->test, .quickest = least_seconds};
    if (!gf_mutants_open(&r.mutants, set->config, GF_UNHEEDED))
        return false;
    /* What runs once in a process would seem to run only in the first sample, which fails. */
    gf_run_mutant(&r.mutants, (gf_mutant){0}, near->failing.parts, UINT64_MAX);
    r.began = gf_now();
    r.seconds = fmax(deadline - r.began, least_seconds); /* however long it took to build */
    r.share = 0.25;
    for (size_t turn = 0; turn < MOST_OF_A_KIND && (turn == 0 || has_time(&r)); turn++) {
        take_sample(&r, &near->failing, turn, true);
        if (r.point_count == 0)
            return false;
        take_sample(&r, &near->passing, turn, false);
    }
    order_points(&r);
    r.share = 0.65;
    try_changes(&r, false);
    try_changes(&r, true);
    r.share = 1;
    race(&r);
    list_lines(lines, &r);
    return true;
}

void gf_ranked_lines_free(gf_ranked_lines *lines) {
    free(lines->items);
}
