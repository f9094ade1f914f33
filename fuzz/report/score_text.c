/* What `score` says. */
#include "report/text.h"
#include "store/paths.h"

enum { MOST_LINES = 40, MOST_RUNS = 24, LONGEST_SOURCE = 100 };

static bool is_shown(gf_fate fate) {
    return fate == GF_SURVIVED || fate == GF_NO_EFFECT;
}

static bool have_same_line(const gf_edit *a, const gf_edit *b) {
    return a && a->line == b->line && strcmp(a->file, b->file) == 0;
}

static void add_source_line(gf_text *out, const gf_edit *edit) {
    GF_AUTO(gf_text) source = {0};
    gf_read_file(&source, edit->file, GF_UNHEEDED);
    gf_span line = gf_trimmed_line(gf_span_of(&source), edit->line);
    GF_AUTO(gf_text)
    text = gf_textf("%s:%d: %.*s%s", gf_relative(edit->file).s, edit->line,
                    (int)gf_shorter(line.size, LONGEST_SOURCE), line.data,
                    line.size > LONGEST_SOURCE ? "..." : "");
    gf_text_puts(out, "  ");
    gf_add_plain(out, text.data);
    gf_text_puts(out, "\n");
}

static void add_survivors(gf_text *out, const gf_score *score) {
    const gf_edit *last = NULL;
    size_t left = score->counts[GF_SURVIVED] + score->counts[GF_NO_EFFECT];
    if (left == 0)
        return;
    gf_text_printf(out,
                   "\n%s ran and survived. Some may be equivalent to the original, so that no case "
                   "can kill them.\n",
                   gf_with_commas((int64_t)left).s);
    for (size_t i = 0, lines = 0; i < score->total; i++) {
        const gf_scored_mutant *m = &score->mutants[i];
        if (!is_shown(m->fate))
            continue;
        if (!have_same_line(last, m->edit) && lines++ == MOST_LINES)
            break;
        if (!have_same_line(last, m->edit))
            add_source_line(out, m->edit);
        gf_text_printf(out, m->edit->column > 0 ? "      column %d: " : "      ", m->edit->column);
        gf_add_plain(out, m->edit->change);
        gf_text_puts(out, m->fate == GF_NO_EFFECT ? " (it never changed a value)\n" : "\n");
        last = m->edit;
        left--;
    }
    if (left > 0)
        gf_text_printf(out, "  and %s more, which the page and --json list.\n",
                       gf_with_commas((int64_t)left).s);
}

/* As "fast.c:3-5, 9". A run of lines goes on until a mutant that has run. */
static void add_never_run(gf_text *out, const gf_score *score) {
    const gf_scored_mutant *end = score->mutants + score->total;
    const gf_edit *last = NULL;
    int runs = 0;
    if (score->counts[GF_NEVER_RAN] == 0)
        return;
    gf_text_printf(out, "\n%s never ran:", gf_with_commas((int64_t)score->counts[GF_NEVER_RAN]).s);
    for (const gf_scored_mutant *m = score->mutants; m < end; m++) {
        const gf_edit *first = m->edit;
        if (m->fate != GF_NEVER_RAN || have_same_line(last, first))
            continue;
        if (runs++ == MOST_RUNS) {
            gf_text_puts(out, ", and more");
            break;
        }
        while (m + 1 < end && m[1].fate == GF_NEVER_RAN &&
               strcmp(m[1].edit->file, first->file) == 0)
            m++;
        bool is_new_file = !last || strcmp(last->file, first->file) != 0;
        gf_text_puts(out, !last ? " " : is_new_file ? "; " : ", ");
        gf_add_plain(out, is_new_file ? gf_pathf("%s:", gf_relative(first->file).s).s : "");
        gf_text_printf(out, m->edit->line > first->line ? "%d-%d" : "%d", first->line,
                       m->edit->line);
        last = m->edit;
    }
    gf_text_puts(out, ".\n");
}

static void add_cases(gf_text *out, const char *whose, int64_t cases, size_t killed) {
    if (cases > 0)
        gf_text_printf(out, "  %s: %s case%s killed %s.\n", whose, gf_with_commas(cases).s,
                       gf_plural((uint64_t)cases), gf_with_commas((int64_t)killed).s);
}

static void add_next_steps(gf_text *out, const gf_run *run) {
    const gf_score *score = run->score;
    if (score->counts[GF_UNTRIED] > 0)
        gf_text_printf(out, "\n%s were not tried in the time, and count as not killed.\n",
                       gf_with_commas((int64_t)score->counts[GF_UNTRIED]).s);
    gf_text_puts(out, "\n");
    gf_add_plain(out, gf_join(run->dir, GF_REPORT).s);
    gf_text_puts(out, " shows this beside the source.\n");
    if (score->saved.count > 0) {
        gf_text_printf(out, "Added %zu case%s to ", score->saved.count,
                       gf_plural(score->saved.count));
        gf_add_plain(out, gf_parent(gf_parent(score->saved.items[0]).s).s);
        gf_text_puts(out, ", to kill what the search has killed.\n");
    } else if (score->counts[GF_KILLED_BY_SEARCH] > 0) {
        gf_text_puts(out, "To keep a few cases that kill as many:\n  ");
        gf_add_command(out, "score", run->invocation->sim);
        gf_text_printf(out, " --save%s\n", gf_string(&run->invocation->words));
    }
}

void gf_add_score(gf_text *out, const gf_run *run) {
    const gf_score *score = run->score;
    gf_text_printf(out, "%s of %s mutants were killed (%.1f%%) in %s%s.\n",
                   gf_with_commas((int64_t)score->killed).s,
                   gf_with_commas((int64_t)score->total).s, gf_percent_killed(score),
                   gf_duration(score->seconds).s,
                   gf_stop_signal                  ? ", when it was interrupted"
                   : score->counts[GF_UNTRIED] > 0 ? ", when time ran out"
                                                   : "");
    add_cases(out, "The corpus", score->corpus_cases, score->counts[GF_KILLED_BY_CORPUS]);
    add_cases(out, gf_namef("The search, with seed %llu", (unsigned long long)run->seed).s,
              score->cases, score->counts[GF_KILLED_BY_SEARCH]);
    add_survivors(out, score);
    add_never_run(out, score);
    add_next_steps(out, run);
    if (gf_is_below_minimum(run))
        gf_text_printf(out, "The score is below --min %g.\n", run->least_percent);
}
