/* What `check` says. */
#include "report/text.h"

#include "report/failure_text.h"
#include "report/terminal.h"

static void add_finding(gf_text *out, const gf_check_result *result) {
    GF_AUTO(gf_briefs) briefs = {0};
    const gf_brief *brief = gf_add_finding_brief(&briefs, &result->finding);
    gf_text_puts(out, "\n");
    if (result->explanation.failure.kind != GF_PASS)
        gf_add_explanation(out, &result->explanation, NULL, gf_use_colour(stdout));
    else
        gf_text_printf(out, "%s: %s\n", gf_kind_name(brief->kind), gf_string(&brief->summary));
    if (!result->finding.fully_shrunk)
        gf_text_puts(out, "\nShrinking ran out of time; `shrink` goes on from here.\n");
    gf_text_printf(out, "\nSaved as %s. After a fix, try it again with:\n  %s\n",
                   gf_string(&brief->file), gf_string(&brief->repro));
}

void gf_print_check_result(const gf_run *run, const gf_check_result *result) {
    GF_AUTO(gf_text) text = gf_textf("%s: ", result->sim.s);
    if (result->failed) {
        gf_text_printf(&text, "case %s of seed %llu fails.\n", gf_with_commas(result->cases).s,
                       (unsigned long long)run->seed);
    } else {
        gf_add_names(&text, &result->ran);
        gf_text_printf(&text, " passed %s cases in %s, reaching %zu of %zu situations.\n",
                       gf_with_commas(result->cases).s, gf_duration(result->seconds).s,
                       gf_situations_reached(&result->situations), result->situations.count);
    }
    if (run->situations)
        gf_add_situation_table(&text, &result->situations);
    if (result->failed)
        add_finding(&text, result);
    gf_clear_progress();
    gf_print_text(&text);
}

void gf_add_check_ending(gf_text *out, const gf_run *run) {
    if (run->totals.findings > 0 || run->totals.cases == 0)
        return;
    GF_AUTO(gf_list) not_run = {0};
    for (size_t i = 0; i < run->check->count; i++)
        gf_list_add_missing(&not_run, &run->check->items[i].not_run);
    gf_add_not_run(out, &not_run);
    gf_text_printf(out, "Nothing found with seed %llu. To search further:\n  ",
                   (unsigned long long)run->seed);
    gf_add_command(out, "fuzz", run->invocation->sim);
    gf_text_printf(out, " --time 10m%s\n", gf_string(&run->invocation->words));
}
