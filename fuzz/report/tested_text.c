/* What a run covered, and what it forgave. */
#include "report/text.h"

static void add_sizes(gf_text *out, const gf_tested *tested) {
    const gf_extent *largest = &tested->largest;
    const gf_extent *limits = &tested->limits;
    if (largest->cells == 0 || strcmp(tested->unit, "moves") == 0) /* the steps say as much */
        return;
    if (tested->has_layers || limits->cells != limits->rows * limits->columns) {
        gf_text_printf(out, "  Size, in %s: up to %s", tested->unit,
                       gf_with_commas(largest->cells - tested->sections).s);
        gf_text_printf(out, tested->has_other_limits ? ".\n" : "; the limits allow at most %s.\n",
                       gf_with_commas(limits->cells - tested->sections).s);
        return;
    }
    if (largest->cells == limits->cells) {
        gf_text_printf(out, "  Grids: up to the full %lld x %lld.\n", (long long)limits->rows,
                       (long long)limits->columns);
        return;
    }
    gf_text_printf(
        out, "  Grids: up to %lld rows, %lld columns and %s cells; the limits allow %lld x %lld.\n",
        (long long)largest->rows, (long long)largest->columns, gf_with_commas(largest->cells).s,
        (long long)limits->rows, (long long)limits->columns);
}

static void add_exhaustion(gf_text *out, const gf_tested *tested) {
    const gf_exhaustion *done = &tested->exhaustion;
    if (done->is_complete) {
        gf_text_puts(out, "  Complete: every legal case was run, once each.\n");
    } else if (done->cases > 1) {
        gf_text_printf(out, "  Small cases: all %s ", gf_with_commas(done->cases).s);
        if (done->size > 1)
            gf_text_printf(out, "with up to %lld %s", (long long)done->size, tested->unit);
        else
            gf_text_puts(out, "of the smallest size");
        gf_text_printf(out,
                       done->has_few_values ? ", taking only the lowest %d values of each number.\n"
                                            : ".\n",
                       GF_FEW_VALUES);
    }
}

static void add_builds(gf_text *out, const gf_tested *tested) {
    const gf_list *ways = tested->made_by.count > 0 ? &tested->made_by : &tested->builds;
    for (size_t i = 0; i < ways->count; i++) {
        gf_text_puts(out, i > 0 ? "; " : tested->builds.count > 0 ? "  Builds: " : "  Run by: ");
        gf_add_plain(out, ways->items[i]);
    }
    gf_text_puts(out, ways->count > 0 ? ".\n" : "");
}

static void add_answers(gf_text *out, const gf_answer_spread *spread) {
    enum { TELLING = 20, NEARLY_ALL = 90, COMMON = 5 };
    if (spread->cases < TELLING)
        return;
    const gf_counted_answer *commonest = gf_commonest_answer(spread);
    int64_t percent = 100 * commonest->count / spread->cases;
    gf_text_printf(out, "  Answers: %s%d different", spread->has_more ? "over " : "",
                   gf_different_answers(spread));
    if (percent >= COMMON) {
        gf_text_printf(out, "; %lld%% are \"", (long long)percent);
        gf_add_plain(out, commonest->text);
        gf_text_puts(out, "\"");
    }
    gf_text_puts(out, percent >= NEARLY_ALL
                          ? ". Warning: nearly all are the same, so this shows little.\n"
                          : ".\n");
}

/* As "fast.c:3-5, 9". A run of lines goes on over those that hold no code. `runs` counts the runs
 * of lines so far, of all files. */
static void add_missed_lines(gf_text *out, const gf_counted_file *file, int *runs) {
    enum { MOST_RUNS = 24 };
    const gf_line_count *end = file->lines + file->line_count;
    int before = *runs;
    for (const gf_line_count *line = file->lines; line < end && *runs <= MOST_RUNS; line++) {
        const gf_line_count *first = line;
        if (line->count > 0)
            continue;
        if (++*runs > MOST_RUNS) {
            gf_text_puts(out, ", and more; --json lists them");
            return;
        }
        while (line + 1 < end && line[1].count == 0)
            line++;
        gf_text_puts(out, *runs == 1 ? " Not run: " : *runs > before + 1 ? ", " : "; ");
        if (*runs == before + 1)
            gf_add_plain(out, gf_pathf("%s:", gf_relative(file->path).s).s);
        gf_text_printf(out, line > first ? "%d-%d" : "%d", first->line, line->line);
    }
}

static void add_lines(gf_text *out, const gf_coverage *coverage) {
    const gf_line_counts *counts = &coverage->lines;
    size_t reached = 0;
    size_t lines = 0;
    int runs = 0;
    for (size_t i = 0; i < counts->count; i++) {
        reached += gf_lines_reached(&counts->files[i]);
        lines += counts->files[i].line_count;
    }
    if (reached == 0)
        return;
    gf_text_printf(out, "  Lines: %zu of %zu ran", reached, lines);
    if (reached < lines) /* more cases could only add to it */
        gf_text_printf(out, ", in a sample of %zu case%s", coverage->cases,
                       gf_plural(coverage->cases));
    gf_text_puts(out, ".");
    for (size_t i = 0; i < counts->count; i++)
        add_missed_lines(out, &counts->files[i], &runs);
    gf_text_puts(out, runs > 0 ? ".\n" : "\n");
}

static void add_properties(gf_text *out, const gf_property_counts *properties) {
    for (int i = 0; i < properties->count; i++) {
        int64_t tries = gf_tries_of(&properties->items[i]);
        gf_text_puts(out, "  Property '");
        gf_add_plain(out, properties->items[i].name);
        gf_text_printf(out, "': tried %s time%s.\n", gf_with_commas(tries).s,
                       gf_plural((uint64_t)tries));
    }
}

static void add_slowest(gf_text *out, const gf_slowest_case *slowest) {
    if (slowest->seconds == 0)
        return;
    gf_text_printf(out, "  Slowest: %.3f s as it ships, on ", slowest->seconds);
    bool is_made = gf_starts_with(slowest->name.s, "case "); /* a run may skip some numbers */
    gf_text_puts(out, is_made ? "the case that `gen` numbers " : "");
    gf_add_plain(out, slowest->name.s + (is_made ? strlen("case ") : 0));
    gf_text_puts(out, ".\n");
}

static void add_excuses(gf_text *out, const gf_remarks *remarks) {
    static const char *const words[][2] = {
        [GF_EXCUSED_TIMEOUT] = {"time-out", "that did not repeat"},
        [GF_EXCUSED_KILL] = {"kill", "from outside that did not repeat"},
        [GF_EXCUSED_WARM_ONLY] = {"failure", "that warm runs always showed, and plain runs never"},
        [GF_EXCUSED_IGNORED] = {"failure", "that " GF_IGNORE_FILE " sets aside"}};
    for (gf_excuse excuse = 0; excuse < GF_EXCUSES; excuse++) {
        int64_t count = remarks->excused[excuse];
        if (count > 0)
            gf_text_printf(out, "  Excused: %s %s%s %s.\n", gf_with_commas(count).s,
                           words[excuse][0], gf_plural((uint64_t)count), words[excuse][1]);
    }
}

void gf_add_tested_text(gf_text *out, const gf_tested *tested, bool in_full) {
    if (in_full) {
        add_exhaustion(out, tested);
        add_sizes(out, tested);
        if (tested->largest.steps > 0)
            gf_text_printf(out, "  Steps: up to %s in a case, each compared.\n",
                           gf_with_commas(tested->largest.steps).s);
        if (tested->rejected > 0)
            gf_text_printf(out, "  Rejected: %s more, which are not counted as tested.\n",
                           gf_with_commas(tested->rejected).s);
        add_properties(out, &tested->properties);
        add_answers(out, &tested->answers);
        add_lines(out, &tested->coverage);
        add_slowest(out, &tested->slowest);
        add_builds(out, tested);
    }
    add_excuses(out, &tested->remarks);
    for (size_t i = 0; i < tested->remarks.notes.count; i++)
        gf_text_printf(out, "  %s%s.\n",
                       gf_starts_with(tested->remarks.notes.items[i], GF_WARNING) ? "" : "Note: ",
                       tested->remarks.notes.items[i]);
}

void gf_warn_of_few_cases(gf_text *out, int64_t cases) {
    enum { FEW = 300 };
    if (cases < FEW)
        gf_text_puts(out, "  " GF_WARNING
                          "so few cases may well miss a fault that shows in one of a hundred.\n");
}

void gf_add_agreement(gf_text *out, const char *agreement) {
    if (!agreement || !*agreement)
        return;
    gf_add_plain(out, agreement);
    gf_text_puts(out, "\n");
}

void gf_add_all_not_run(gf_text *out, const gf_tested_list *list) {
    GF_AUTO(gf_list) names = gf_not_run(list);
    if (names.count == 0)
        return;
    gf_text_puts(out, "Not run, since this CPU cannot: ");
    gf_add_names(out, &names);
    gf_text_puts(out, ".\n");
}
