/* What `fuzz`, `status` and `merge` say. */
#include "report/text.h"

#include "report/terminal.h"

void gf_add_situation_table(gf_text *out, const gf_situation_counts *counts) {
    for (size_t first = 0, end = 0; first < counts->count; first = end) {
        const char *group = counts->items[first].group;
        GF_AUTO(gf_text) missed = {0};
        size_t reached = 0;
        for (; end < counts->count && strcmp(counts->items[end].group, group) == 0; end++) {
            if (counts->items[end].cases > 0)
                reached++;
            else
                gf_text_printf(&missed, "%s%s",
                               missed.size ? "; " : "   missed: ", counts->items[end].label);
        }
        gf_text_printf(out, "  %-36s %2zu of %2zu%s\n", group, reached, end - first,
                       gf_string(&missed));
    }
}

static void add_workers(gf_text *out, const gf_summary *summary) {
    const char *const layout = "%-18s %-10s %-10s %15s %9s\n";
    if (summary->worker_count > 0)
        gf_text_printf(out, layout, "target", "engine", "build", "cases", "CPU");
    for (size_t i = 0; i < summary->worker_count; i++) {
        const gf_worker_counts *counts = summary->workers[i].counts;
        gf_text_printf(out, layout, summary->workers[i].target->name.s, counts->engine.s,
                       counts->build.s, gf_with_commas(counts->cases).s,
                       gf_duration(counts->cpu_seconds).s);
    }
}

static void add_machines(gf_text *out, const gf_summary *summary) {
    const char *const layout = "%-29s %-10s %15s %9s %9s\n";
    if (summary->machine_count > 0) {
        gf_text_puts(out, "\n");
        gf_text_printf(out, layout, "machine", "state", "cases", "time", "imported");
    }
    for (size_t i = 0; i < summary->machine_count; i++) {
        const gf_machine_row *row = &summary->machines[i];
        gf_text_printf(out, layout, row->name.s, row->running ? "running" : "stopped",
                       gf_with_commas(row->cases).s, gf_duration(row->seconds).s,
                       gf_with_commas(row->imported).s);
    }
}

static void add_target(gf_text *out, const gf_target_counts *target, bool in_full) {
    gf_text_puts(out, target->name.s);
    if (*target->subject.s)
        gf_text_printf(out, " (%s)", target->subject.s);
    gf_text_printf(out, ": %zu of %zu situations reached, %s cases in the corpus.\n",
                   gf_situations_reached(&target->situations), target->situations.count,
                   gf_with_commas(target->corpus).s);
    if (in_full)
        gf_add_situation_table(out, &target->situations);
}

void gf_add_brief(gf_text *out, const gf_brief *brief) {
    const gf_finding *finding = brief->finding;
    bool colour = gf_use_colour(stdout);
    bool is_between = brief->kind == GF_MISMATCH && gf_is_given(&finding->config.reference);
    gf_text_printf(out, is_between ? "\n%s%s%s  %s between " : "\n%s%s%s  %s in ",
                   colour ? "\033[1;31m" : "", gf_string(&brief->id), colour ? "\033[m" : "",
                   gf_kind_name(brief->kind));
    gf_add_names(out, &finding->differing);
    if (finding->differing.count == 0)
        gf_add_plain(out, finding->subject);
    if (is_between) {
        gf_text_puts(out, " and ");
        gf_add_plain(out, gf_code_name(&finding->config.reference));
    }
    gf_text_printf(out, ": %s\n", gf_string(&brief->summary));
    gf_text_puts(out, finding->agreement ? "  " : "");
    gf_add_agreement(out, finding->agreement);
    if (finding->url)
        gf_text_printf(out, "  %s\n", finding->url);
    gf_text_printf(out, "  %s\n", gf_string(&brief->repro));
}

static void add_summary(gf_text *out, const gf_run *run) {
    const gf_summary *summary = run->summary;
    add_workers(out, summary);
    add_machines(out, summary);
    gf_text_puts(out, "\n");
    for (size_t i = 0; i < summary->targets.count; i++)
        add_target(out, &summary->targets.items[i], run->situations);
    gf_text_printf(out, "In all: %s cases fuzzed, %zu open finding%s",
                   gf_with_commas(summary->cases).s, summary->open.count,
                   gf_plural(summary->open.count));
    if (summary->fixed.count > 0)
        gf_text_printf(out, ", %zu fixed", summary->fixed.count);
    if (summary->obsolete.count > 0)
        gf_text_printf(out, ", %zu obsolete", summary->obsolete.count);
    if (summary->ignored.count > 0)
        gf_text_printf(out, ", %zu ignored", summary->ignored.count);
    gf_text_puts(out, ".\n");
    for (size_t i = 0; i < summary->ignored.count; i++) {
        const gf_finding *finding = &summary->ignored.items[i];
        GF_AUTO(gf_text) line = gf_textf("Ignored: %s, %s\n", finding->id, finding->summary);
        gf_add_plain(out, line.data);
    }
    for (size_t i = 0; i < run->findings.count; i++)
        gf_add_brief(out, &run->findings.items[i]);
}

void gf_add_campaign(gf_text *out, const gf_run *run) {
    const gf_campaign_result *result = run->campaign;
    if (result) {
        gf_text_printf(out, "This run: %s cases in %s.\n", gf_with_commas(result->cases).s,
                       gf_duration(result->seconds).s);
        if (run->totals.findings == 0)
            gf_warn_of_few_cases(out, result->cases);
        for (size_t i = 0; i < result->tested.count; i++) {
            const gf_tested *tested = &result->tested.items[i];
            bool side_by_side = result->tested.count > 1 && tested->subjects.count == 1;
            gf_text_printf(out, side_by_side ? "%s, " : "%s", tested->sim.s);
            gf_add_plain(out, side_by_side ? tested->subjects.items[0] : "");
            gf_text_puts(out, ":\n");
            gf_add_tested_text(out, tested, true);
        }
        gf_text_puts(out, "\n");
    }
    add_summary(out, run);
    if (!result)
        return;
    gf_text_puts(out, "\n");
    for (size_t i = 0; i < result->findings.newly_fixed.count; i++)
        gf_text_printf(out, "Fixed since the last run: %s\n",
                       result->findings.newly_fixed.items[i]);
    gf_add_all_not_run(out, &result->tested);
    gf_text_printf(out, "Report: %s\n", gf_join(run->dir, GF_REPORT).s);
}
