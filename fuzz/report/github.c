/* Annotations and a step summary, when running under GitHub Actions. Annotations go to standard
 * error, which the runner reads too, so that standard output stays as it is. */
#include "report/run.h"

#include "support/escape.h"
#include "support/version.h"

#include <fcntl.h>
#include <unistd.h>

/* GitHub's own limits are 10 annotations and 1 MiB of summary. */
enum { MOST_ANNOTATIONS = 10, MOST_ROWS = 100 };

static void add_encoded(gf_text *out, const char *text, const char *special) {
    for (; *text; text++)
        gf_text_printf(out, strchr(special, *text) ? "%%%02X" : "%c", *text);
}

static void annotate(const gf_brief *brief) {
    GF_AUTO(gf_text) message = gf_textf("%s\n%s", gf_string(&brief->summary), brief->repro.data);
    GF_AUTO(gf_text) line = gf_textf("error file=");
    add_encoded(&line, gf_string(&brief->file), "%\r\n:,");
    gf_text_puts(&line, ",title=");
    add_encoded(&line, gf_string(&brief->id), "%\r\n:,");
    gf_text_puts(&line, "::");
    add_encoded(&line, message.data, "%\r\n");
    gf_text_puts(&line, "\n");
    fputs("::", stderr); /* which alone makes the line a command */
    gf_print_inert(stderr, &line);
}

/* An HTML table on one line, since Markdown is not read inside it. */
static void add_table(gf_text *page, const gf_briefs *findings) {
    gf_text_puts(page, "<table><tr><th>Finding<th>Kind<th>What happened<th>Reproduce");
    for (size_t i = 0; i < findings->count && i < MOST_ROWS; i++) {
        const gf_brief *brief = &findings->items[i];
        const char *cells[] = {gf_string(&brief->id), gf_kind_name(brief->kind),
                               gf_string(&brief->summary), gf_string(&brief->repro)};
        gf_text_puts(page, "<tr>");
        for (size_t k = 0; k < GF_COUNT(cells); k++) {
            gf_text_puts(page, "<td><code>");
            gf_escape_xml(page, cells[k], gf_shorter(strcspn(cells[k], "\n"), 400));
            gf_text_puts(page, "</code>");
        }
    }
    gf_text_puts(page, "</table>\n\n");
}

static bool append_summary(const char *path, const gf_run *run, gf_error *error) {
    size_t count = run->findings.count;
    GF_AUTO(gf_text)
    page = gf_textf("### %s %s: %s cases, %zu finding%s\n\n", gf_program_name, run->command,
                    gf_with_commas(run->totals.cases).s, count, gf_plural(count));
    if (count > 0)
        add_table(&page, &run->findings);
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    bool ok = (descriptor >= 0 && gf_write_all(descriptor, page.data, page.size)) ||
              gf_fail_errno(error, "write", path);
    if (descriptor >= 0)
        close(descriptor);
    return ok;
}

bool gf_report_github(const gf_run *run, gf_error *error) {
    const char *actions = getenv("GITHUB_ACTIONS");
    const char *path = getenv("GITHUB_STEP_SUMMARY");
    if (!actions || strcmp(actions, "true") != 0 || !(run->check || run->campaign || run->replay))
        return true;
    for (size_t i = 0; i < run->findings.count && i < MOST_ANNOTATIONS; i++)
        annotate(&run->findings.items[i]);
    return !path || !*path || append_summary(path, run, error);
}
