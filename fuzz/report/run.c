#include "report/run.h"

#include "report/terminal.h"
#include "support/escape.h"

static void add_replayed(gf_run *run) {
    for (size_t i = 0; i < run->replay->files.count; i++) {
        const gf_replayed *record = &run->replay->cases[i];
        if (record->state != GF_CASE_FAILED)
            continue;
        GF_AUTO(gf_text) words = gf_textf("%s", gf_string(&run->invocation->words));
        if (*record->subject.s) { /* `repro` takes one subject */
            gf_text_puts(&words, " --only ");
            gf_escape_shell(&words, record->subject.s);
        }
        gf_invocation invocation = *run->invocation;
        invocation.words = words;
        gf_add_file_brief(&run->findings, &invocation, record->file, record->sim->name,
                          record->culprit, gf_string(&record->summary));
    }
}

static void add_reproduced(gf_run *run) {
    const gf_reproduction *r = run->reproduction;
    if (r->stays_open)
        gf_add_finding_brief(&run->findings, &r->file.finding);
    if (gf_passed(&r->verdict))
        return;
    gf_brief *brief =
        gf_add_file_brief(&run->findings, run->invocation, r->file.path.s, r->set.config->sim->name,
                          gf_culprit_of(&r->verdict), r->verdict.failure.summary);
    if (r->file.of_finding) {
        gf_text_truncate(&brief->id, 0);
        gf_add_plain(&brief->id, r->file.finding.id);
    }
}

static void gather(gf_run *run) {
    if (run->check) {
        run->totals = gf_check_totals(run->check);
        for (size_t i = 0; i < run->check->count; i++)
            for (size_t k = 0; k < run->check->items[i].open.count; k++)
                gf_add_finding_brief(&run->findings, &run->check->items[i].open.items[k]);
    } else if (run->replay) {
        run->totals = gf_replay_totals(run->replay);
        add_replayed(run);
    } else if (run->score) {
        run->totals =
            (gf_totals){run->score->corpus_cases + run->score->cases, gf_is_below_minimum(run)};
    } else if (run->reproduction) {
        run->totals = (gf_totals){1, !gf_passed(&run->reproduction->verdict) ||
                                         run->reproduction->stays_open};
        add_reproduced(run);
    } else {
        const gf_summary *summary = run->summary;
        /* `check` keeps no counts, but each of its findings was a case. */
        int64_t cases = summary->cases + (int64_t)(summary->fixed.count + summary->ignored.count);
        run->totals = run->campaign ? gf_campaign_totals(run->campaign)
                                    : (gf_totals){cases, summary->open.count};
        run->findings = gf_briefs_of(&run->summary->open);
    }
}

/* One subject's cases must not make a pass of another's none. */
static const char *untested_subject(const gf_check_results *check) {
    for (size_t i = 0; check && i < check->count; i++)
        if (check->items[i].cases == 0 && check->tested.items[i].subjects.count == 1)
            return check->tested.items[i].subjects.items[0];
    return NULL;
}

/* What could not be read was not tested. A campaign sets such files aside itself. */
static int exit_code_of(const gf_run *run, gf_error *error) {
    int code = gf_exit_code(run->totals, error);
    if (gf_stop_signal && (run->score || (run->check && code != GF_EXIT_FINDINGS)))
        return 128 + gf_stop_signal;
    size_t bad = run->replay ? run->replay->counts[GF_CASE_BAD] : 0;
    bool damaged = run->summary && !run->campaign && run->summary->damaged.count > 0;
    if (bad > 0)
        gf_set_error(error, "%zu file%s could not be read", bad, gf_plural(bad));
    else if (code == GF_EXIT_CLEAN && untested_subject(run->check))
        gf_set_error(error, "no case was tested in %s", untested_subject(run->check));
    else if (damaged && code == GF_EXIT_CLEAN)
        gf_set_error(error, "what is damaged is not counted; the next `fuzz` sets it aside");
    else
        return code;
    return GF_EXIT_TROUBLE;
}

static void print_unreadable(const gf_run *run) {
    for (size_t i = 0; run->replay && i < run->replay->files.count; i++)
        if (run->replay->cases[i].state == GF_CASE_BAD)
            gf_print_error(gf_string(&run->replay->cases[i].summary));
    for (size_t i = 0; run->summary && !run->campaign && i < run->summary->damaged.count; i++)
        gf_print_error(run->summary->damaged.items[i]);
}

const gf_tested_list *gf_tested_in(const gf_run *run) {
    if (run->check)
        return &run->check->tested;
    return run->replay ? &run->replay->tested : run->campaign ? &run->campaign->tested : NULL;
}

/* One format that cannot be written does not keep the others from telling what was found. */
int gf_report_run(gf_run run, gf_error *error) {
#define ADDRESS_OF(name) name,
    static bool (*const formats[])(const gf_run *, gf_error *) = {GF_FORMATS(ADDRESS_OF)};
    gf_clear_progress();
    gather(&run);
    print_unreadable(&run);
    int code = exit_code_of(&run, error);
    for (size_t i = 0; i < GF_COUNT(formats); i++)
        if (!formats[i](&run, error))
            code = GF_EXIT_TROUBLE;
    gf_briefs_free(&run.findings);
    return code;
}
