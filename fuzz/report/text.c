#include "report/text.h"

#include "report/failure_text.h"
#include "report/terminal.h"

enum { MOST_SHOWN_IN_FULL = 3 };

static void add_failed_files(gf_text *out, const gf_run *run) {
    size_t shown = 0;
    for (size_t i = 0; i < run->replay->files.count; i++) {
        const gf_replayed *record = &run->replay->cases[i];
        if (record->state != GF_CASE_FAILED)
            continue;
        const gf_brief *brief = &run->findings.items[shown++];
        gf_text_printf(out, "%s: ", gf_string(&brief->file));
        if (shown > MOST_SHOWN_IN_FULL) {
            gf_text_printf(out, "%s\n", gf_string(&brief->summary));
            continue;
        }
        gf_add_explanation(out, record->explanation, NULL, gf_use_colour(stdout));
        gf_add_agreement(out, record->explanation->agreement.data);
        gf_text_printf(out, "\n  %s\n\n", gf_string(&brief->repro));
    }
}

static void add_replay(gf_text *out, const gf_run *run) {
    const gf_replay *replay = run->replay;
    add_failed_files(out, run);
    gf_text_printf(out, "%zu of %lld cases pass", replay->counts[GF_CASE_PASSED],
                   (long long)run->totals.cases);
    gf_text_puts(out, ".\n");
    for (size_t i = 0; i < replay->tested.count; i++) {
        const gf_tested *tested = &replay->tested.items[i];
        gf_text_printf(out, "%s: ", tested->sim.s);
        gf_add_names(out, &tested->subjects);
        gf_text_puts(out, tested->subjects.count ? ".\n" : "the reference alone.\n");
        gf_add_tested_text(out, tested, true);
    }
    if (replay->unpinned > 0)
        gf_text_printf(out, "Held to the reference alone, for want of a .ans or .out file: %zu.\n",
                       replay->unpinned);
    if (replay->counts[GF_CASE_SKIPPED] > 0)
        gf_text_printf(out, "Skipped, as refused or outside the subject's limits: %zu.\n",
                       replay->counts[GF_CASE_SKIPPED]);
    gf_add_all_not_run(out, &replay->tested);
}

void gf_add_reproduction(gf_text *out, const gf_reproduction *r, const char *case_file) {
    if (!gf_passed(&r->verdict)) {
        gf_add_explanation(out, &r->explanation, case_file, gf_use_colour(stdout));
        gf_add_tested_text(out, r->tested.items, false);
        return;
    }
    gf_add_plain(out, r->file.path.s);
    gf_text_puts(out, ": passes with ");
    gf_add_names(out, &r->set.ran);
    gf_text_puts(out, r->set.ran.count ? ".\n" : "the reference.\n");
    gf_add_tested_text(out, r->tested.items, false);
    if (r->stays_open)
        gf_text_puts(out,
                     "The code has not changed, so that is luck, and the finding stays open.\n");
    gf_add_all_not_run(out, &r->tested);
}

bool gf_report_text(const gf_run *run, gf_error *error) {
    (void)error;
    GF_AUTO(gf_text) text = {0};
    if (run->json)
        return true;
    if (run->check) {
        gf_add_check_ending(&text, run);
    } else if (run->score) {
        gf_add_score(&text, run);
    } else if (run->replay) {
        add_replay(&text, run);
    } else if (run->reproduction) {
        gf_path file = gf_failing_case_file(run->reproduction, run->dir);
        gf_add_reproduction(&text, run->reproduction, *file.s ? file.s : NULL);
    } else {
        gf_add_campaign(&text, run);
    }
    gf_print_text(&text);
    return true;
}
