#include "report/progress.h"

#include "report/terminal.h"
#include "report/words.h"
#include "support/escape.h"

enum { BAR_WIDTH = 24 };

void gf_show_build_progress(size_t done, size_t count) {
    gf_show_progress(gf_namef("building: %zu of %zu objects", done, count).s);
}

void gf_show_check_progress(const char *sim, int64_t cases, const char *doing) {
    GF_AUTO(gf_text)
    line = gf_textf("%s: %s cases%s%s", sim, gf_with_commas(cases).s, *doing ? ", " : "", doing);
    gf_show_progress(line.data);
}

void gf_show_score_progress(const gf_score_progress *p) {
    GF_AUTO(gf_text) line = gf_textf("%s: ", p->subject);
    if (p->mutants > 0)
        gf_text_printf(&line, "%s of %s mutants killed by %s cases, ",
                       gf_with_commas((int64_t)p->killed).s, gf_with_commas((int64_t)p->mutants).s,
                       gf_with_commas(p->cases).s);
    gf_text_puts(&line, p->doing);
    gf_show_progress(line.data);
}

static void add_worker_line(gf_text *text, const gf_slice *slice) {
    const gf_role *role = slice->role;
    double rate = slice->taken > 0 ? (double)slice->cases / slice->taken : 0;
    gf_text_printf(text, "  %-12s %-10s %-10s %9s cases/s\n", role->target->config->sim->name,
                   role->engine->name, role->build.name, gf_with_commas((int64_t)rate).s);
}

static void add_bar(gf_text *text, double share) {
    gf_text_puts(text, "  [");
    for (int i = 0; i < BAR_WIDTH; i++)
        gf_text_puts(text, i < BAR_WIDTH * share ? "#" : ".");
    gf_text_puts(text, "]");
}

void gf_show_campaign_progress(const gf_progress *p) {
    bool timed = p->planned < GF_FOREVER;
    GF_AUTO(gf_text) text = gf_textf("%s", gf_duration(p->seconds).s);
    if (timed)
        gf_text_printf(&text, " of %s", gf_duration(p->planned).s);
    gf_text_printf(&text, ": %s cases, %zu of %zu situations, corpus %s, %zu finding%s\n",
                   gf_with_commas(p->cases).s, p->situations, p->of_situations,
                   gf_with_commas((int64_t)p->corpus).s, p->findings, gf_plural(p->findings));
    if (timed)
        add_bar(&text, p->seconds / p->planned);
    gf_text_puts(&text, p->ending ? "  finishing\n" : "  Ctrl-C ends the run in order\n");
    for (const gf_slice *slice = p->slices; slice < p->slices + p->jobs; slice++)
        if (slice->role)
            add_worker_line(&text, slice);
    gf_show_progress(text.data);
}

void gf_announce(const char *id, const char *state) {
    gf_clear_progress();
    gf_warn("%s %s", id, state);
}

void gf_announce_finding(const gf_finding *finding) {
    gf_clear_progress();
    gf_warn("found %s: %s in %s: %s", finding->id, gf_kind_name(finding->kind), finding->subject,
            finding->summary);
}
