/* What `check` says. */
#include "report/text.h"

#include "report/failure_text.h"
#include "report/terminal.h"
#include "store/finding_folder.h"

static void add_failure(gf_text *out, const gf_check_result *result, const gf_brief *brief) {
    gf_path file = gf_join(gf_parent(gf_string(&brief->file)).s, result->failure.file.s);
    gf_text_puts(out, "\n");
    gf_add_explanation(out, &result->explanation, NULL, gf_use_colour(stdout));
    gf_add_agreement(out, result->explanation.agreement.data);
    if (!result->failure.fully_shrunk && brief->kind != GF_FLAKY)
        gf_text_puts(out, "\nShrinking was cut short; `shrink` goes on from here.\n");
    if (!result->failure.is_new)
        gf_text_printf(out,
                       "\nThe open finding %s fails in the same way, so this case is kept with it.",
                       gf_string(&brief->id));
    gf_text_printf(out, "\nSaved as %s. After a fix, try it again with:\n  ", file.s);
    if (strcmp(result->failure.file.s, GF_FINDING_CASE) == 0)
        gf_text_puts(out, gf_string(&brief->repro));
    else
        gf_add_command(out, "repro", gf_join(brief->finding->folder.s, result->failure.file.s).s);
    gf_text_puts(out, "\n");
    if (brief->finding && brief->finding->reproducer)
        gf_text_printf(out, "%s repeats it with no gridfuzz.\n",
                       gf_finding_reproducer(brief->finding).s);
}

static void add_progress(gf_text *out, const gf_check_result *result, const gf_tested *tested) {
    gf_add_names(out, &tested->subjects);
    gf_text_printf(out, " passed %s case%s in %s", gf_with_commas(result->cases).s,
                   gf_plural((uint64_t)result->cases), gf_duration(result->seconds).s);
    if (result->situations.count > 0)
        gf_text_printf(out, ", reaching %zu of %zu situations",
                       gf_situations_reached(&result->situations), result->situations.count);
    gf_text_puts(out, ".\n");
    if (!tested->exhaustion.is_complete)
        gf_warn_of_few_cases(out, result->cases);
    if (result->end == GF_RAN_ALL)
        return;
    gf_text_puts(out, result->end == GF_INTERRUPTED ? "  Interrupted" : "  Stopped on time");
    if (result->planned > 0)
        gf_text_printf(out, ", after %s of %s cases", gf_with_commas(result->cases).s,
                       gf_with_commas(result->planned).s);
    gf_text_puts(out, ".\n");
}

void gf_print_check_result(const gf_run *run) {
    const gf_check_result *result = &run->check->items[run->check->count - 1];
    const gf_tested *tested = &run->check->tested.items[run->check->count - 1];
    GF_AUTO(gf_briefs) open = gf_briefs_of(&result->open);
    GF_AUTO(gf_text) text = gf_textf("%s: ", tested->sim.s);
    size_t failed = result->end == GF_MET_A_FAILURE;
    if (failed && result->failed_at == 0)
        gf_text_puts(&text, "a stored case fails.\n");
    else if (failed)
        gf_text_printf(&text, "case %s of seed %llu fails.\n", gf_with_commas(result->failed_at).s,
                       (unsigned long long)run->seed);
    else
        add_progress(&text, result, tested);
    gf_add_tested_text(&text, tested, !failed);
    if (run->situations)
        gf_add_situation_table(&text, &result->situations);
    if (failed)
        add_failure(&text, result, &open.items[0]);
    gf_text_puts(&text, open.count > failed ? "\nStill open:\n" : "");
    for (size_t i = failed; i < open.count; i++)
        gf_add_brief(&text, &open.items[i]);
    gf_clear_progress();
    gf_print_text(&text);
}

/* Or the last words would be those of a subject that passed. */
static void add_all_findings(gf_text *out, const gf_run *run) {
    GF_AUTO(gf_list) ids = {0};
    for (size_t i = 0; i < run->check->count; i++)
        for (size_t k = 0; k < run->check->items[i].open.count; k++)
            if (!gf_list_has(&ids, run->check->items[i].open.items[k].id))
                gf_list_add(&ids, run->check->items[i].open.items[k].id);
    gf_text_puts(out, "\n");
    gf_add_all_not_run(out, &run->check->tested);
    gf_text_printf(out, "In all, %zu open finding%s: ", ids.count, gf_plural(ids.count));
    gf_add_names(out, &ids);
    gf_text_puts(out, ".\n");
}

static bool is_all_complete(const gf_tested_list *list) {
    for (size_t i = 0; i < list->count; i++)
        if (!list->items[i].exhaustion.is_complete)
            return false;
    return true;
}

void gf_add_check_ending(gf_text *out, const gf_run *run) {
    if (run->totals.findings > 0 && run->check->count > 1)
        add_all_findings(out, run);
    if (run->totals.findings > 0 || (run->totals.cases == 0 && !gf_stop_signal))
        return;
    gf_add_all_not_run(out, &run->check->tested);
    if (is_all_complete(&run->check->tested)) {
        gf_text_puts(out, "Nothing found, and there is no other case within these limits.\n");
        return;
    }
    gf_text_printf(out, "Nothing found%s with seed %llu. To search further:\n  ",
                   gf_stop_signal ? " so far" : "", (unsigned long long)run->seed);
    gf_add_command(out, "fuzz", run->invocation->sim);
    gf_text_printf(out, " --time 10m%s\n", gf_string(&run->invocation->words));
}
