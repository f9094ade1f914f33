/* Lines are ranked by how well running them, or taking one of their branches, tells the failing
 * cases from the passing near misses. That is Ochiai's measure. */
#include "testing/suspects.h"

#include "compare/near_misses.h"
#include "subjects/line_meter.h"
#include "support/tree.h"
#include "testing/assignments.h"

#include <math.h>

enum { MOST_FAILING = 24, MOST_PASSING = 56, MOST_SUSPECTS = 5 };
static const double seconds_for_near_misses = 0.8, seconds_in_all = 2.6, least_lead = 0.05;

typedef struct {
    gf_line_counts counts[MOST_FAILING + MOST_PASSING];
    bool fails[MOST_FAILING + MOST_PASSING];
    size_t count, failing;
} spectra;

static void spectra_free(spectra *s) {
    for (size_t i = 0; i < s->count; i++)
        gf_line_counts_free(&s->counts[i]);
}

static void measure(spectra *s, gf_line_meter *meter, const gf_case *list, size_t turn, size_t most,
                    bool fails) {
    size_t taken = gf_shorter(list->part_count, most);
    gf_error unmeasured;
    if (turn >= taken)
        return;
    /* In an order that samples the whole list, wherever time runs out. */
    size_t index = turn * 61 % taken * list->part_count / taken;
    bool ended_well = gf_line_meter_run(meter, &list->parts[index]);
    if (!gf_line_meter_take(&s->counts[s->count], meter, &unmeasured))
        return;
    if (!ended_well) {
        gf_line_counts_free(&s->counts[s->count]);
        return;
    }
    s->fails[s->count++] = fails;
    s->failing += fails;
}

static double ochiai(const spectra *s, const uint64_t *counts, uint64_t least) {
    double failing = 0;
    double all = 0;
    for (size_t i = 0; i < s->count; i++) {
        all += counts[i] >= least;
        failing += counts[i] >= least && s->fails[i];
    }
    return failing > 0 ? failing / sqrt((double)s->failing * all) : 0;
}

/* A fault may show only once its line has run often, but so many lines run more often in a larger
 * case that this counts for less. */
static double score_of(const spectra *s, const gf_line_count *place) {
    const double weight_of_a_count = 0.8;
    uint64_t counts[GF_COUNT(s->counts)];
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < s->count; i++) {
        counts[i] = gf_count_at(&s->counts[i], place);
        least = s->fails[i] && counts[i] < least ? counts[i] : least;
    }
    double at_all = ochiai(s, counts, 1);
    return least > 1 ? at_all + weight_of_a_count * (ochiai(s, counts, least) - at_all) : at_all;
}

typedef struct {
    gf_line_count place;
    double score;
} ranked;

static int by_score(const void *a, const void *b) {
    const ranked *first = a;
    const ranked *second = b;
    if (first->score != second->score)
        return first->score > second->score ? -1 : 1;
    return gf_compare_line_places(&first->place, &second->place);
}

static gf_span line_of(const gf_text *source, int number) {
    gf_span line = {"", 0};
    gf_span rest = gf_span_of(source);
    for (int i = 0; i < number; i++)
        gf_next_line(&line, &rest);
    return line;
}

/* Counts cannot tell the lines of a block apart, so a long one must not fill the list. */
static void lower_long_ties(ranked *lines, size_t count) {
    const double weight = 0.9;
    for (size_t i = count; i-- > 2;)
        if (lines[i].score == lines[i - 2].score)
            lines[i].score *= weight;
}

/* A wrong value shows only where a branch is taken on it. So the last lines to set what the first
 * suspect uses are nearly as suspect. */
static void raise_assignments(ranked *lines, size_t count, const gf_line_meter *meter) {
    const double weight = 0.95;
    const gf_line_count *first = &lines->place;
    GF_AUTO(gf_text) source = gf_line_meter_source(meter, first->file);
    for (gf_span name, rest = line_of(&source, first->line); gf_next_name(&name, &rest);) {
        ranked *last = NULL;
        for (ranked *each = lines + 1; each < lines + count; each++)
            if (each->place.file == first->file && each->place.line < first->line &&
                (!last || each->place.line > last->place.line) &&
                gf_assigns(line_of(&source, each->place.line), name))
                last = each;
        if (last) /* the nearer, the likelier */
            last->score =
                fmax(last->score, weight * lines->score - 1e-4 * (first->line - last->place.line));
    }
}

static void add_suspect(gf_leads *leads, const char *file, const gf_text *source, int number) {
    gf_span line = line_of(source, number);
    gf_span_take(&line, gf_shorter(strspn(line.data, " \t"), line.size), 0);
    line = gf_span_trim_end(line);
    *GF_APPEND(leads->suspects, leads->suspect_count) =
        (struct gf_suspect){gf_strdup(gf_relative(file).s), number,
                            gf_strdupf("%.*s", (int)gf_shorter(line.size, 400), line.data)};
}

/* Only what the shrunk case ran can be at fault. A line that every case runs is the baseline. */
static void rank(gf_leads *leads, const spectra *s, const gf_line_meter *meter) {
    const gf_line_counts *own = &s->counts[0];
    double baseline = sqrt((double)s->failing / (double)s->count);
    ranked *lines = NULL;
    size_t count = 0;
    for (const gf_line_count *place = own->items; place && place < own->items + own->count;
         place++) {
        if (place->count == 0)
            continue;
        if (count == 0 || lines[count - 1].place.line != place->line ||
            lines[count - 1].place.file != place->file)
            *GF_APPEND(lines, count) = (ranked){*place, 0};
        lines[count - 1].score = fmax(lines[count - 1].score, score_of(s, place));
    }
    if (count > 1) {
        qsort(lines, count, sizeof *lines, by_score);
        lower_long_ties(lines, count);
        raise_assignments(lines, count, meter);
        qsort(lines, count, sizeof *lines, by_score);
    }
    bool stands_out = count > 0 && lines->score > baseline + least_lead;
    for (size_t i = 0; stands_out && i < count && lines[i].score > baseline &&
                       leads->suspect_count < MOST_SUSPECTS;
         i++) {
        GF_AUTO(gf_text) source = gf_line_meter_source(meter, lines[i].place.file);
        gf_span text = line_of(&source, lines[i].place.line);
        if (gf_next_name(&(gf_span){0}, &text)) /* a closing brace has a count too */
            add_suspect(leads, meter->files.items[lines[i].place.file], &source,
                        lines[i].place.line);
    }
    leads->are_lines_ranked = true;
    free(lines);
}

static void rank_lines(gf_leads *leads, const gf_subject_set *set, const gf_near_misses *near,
                       double deadline) {
    GF_AUTO(gf_line_meter) meter = {0};
    GF_AUTO(spectra) s = {0};
    gf_error unranked_then;
    if (!gf_line_meter_open(&meter, set->setup, &set->domain, &unranked_then))
        return;
    deadline =
        fmax(deadline, gf_now() + seconds_for_near_misses); /* however long it took to build */
    for (size_t turn = 0; turn < MOST_PASSING && !gf_stop_signal && gf_now() < deadline; turn++) {
        measure(&s, &meter, &near->failing, turn, MOST_FAILING, true);
        if (s.failing == 0)
            return;
        measure(&s, &meter, &near->passing, turn, MOST_PASSING, false);
    }
    if (s.failing > 0)
        rank(leads, &s, &meter);
}

/* A sanitizer's report ends in "(FILE:LINE:COLUMN)". */
static void take_place_of_death(gf_leads *leads, const gf_code *code, const gf_verdict *verdict) {
    const char *place = strstr(verdict->failure.summary, " in ");

    GF_AUTO(gf_list) files = {0};
    gf_error none_then;
    gf_list_tree(&files, gf_snapshot_path(code, "/").s, &none_then);
    for (size_t i = 0; place && i < files.count && leads->suspect_count == 0; i++) {
        gf_path file = gf_join("/", files.items[i]);
        gf_name opening = gf_namef("(%s:", gf_base_name(file.s));
        GF_AUTO(gf_text) source = {0};
        if (strstr(place, opening.s) &&
            gf_read_file(&source, gf_snapshot_path(code, file.s).s, &none_then))
            add_suspect(leads, file.s, &source,
                        (int)strtol(strstr(place, opening.s) + strlen(opening.s), NULL, 10));
    }
}

void gf_find_leads(gf_leads *leads, const gf_subject_set *set, const gf_verdict *verdict) {
    const gf_code *code =
        verdict->subject->id == GF_REFERENCE_ID ? &set->setup->reference : &set->setup->subject;
    GF_AUTO(gf_near_misses) near = {0};
    double deadline = gf_now() + seconds_in_all;
    if (gf_is_death(verdict->failure.kind) && gf_can_count_lines(code))
        take_place_of_death(leads, code, verdict);
    if (verdict->failure.kind != GF_MISMATCH || verdict->subject->id < 0 ||
        !gf_has_reference(set->setup))
        return;
    gf_find_near_misses(&near, &set->test, verdict, seconds_for_near_misses);
    gf_text_copy(&leads->masked_case, &near.masked);
    if (gf_can_count_lines(code))
        rank_lines(leads, set, &near, deadline);
}
