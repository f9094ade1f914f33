#include "report/github.h"

#include "support/escape.h"
#include "support/files.h"

#include <fcntl.h>
#include <unistd.h>

/* GitHub's own limits are 10 annotations and 1 MiB of summary. */
enum { MOST_ANNOTATIONS = 10, MOST_ROWS = 100 };

static void add_encoded(gf_text *out, const char *text, const char *special) {
    for (; *text; text++)
        gf_text_printf(out, strchr(special, *text) ? "%%%02X" : "%c", *text);
}

static void annotate(const json_t *finding) {
    gf_text line = {0};
    gf_text_puts(&line, "::error file=");
    add_encoded(&line, gf_json_get(finding, "case"), "%\r\n:,");
    gf_text_puts(&line, ",title=");
    add_encoded(&line, gf_json_get(finding, "id"), "%\r\n:,");
    gf_text_puts(&line, "::");
    add_encoded(
        &line, gf_pathf("%s\n%s", gf_json_get(finding, "summary"), gf_json_get(finding, "repro")).s,
        "%\r\n");
    fprintf(stderr, "%s\n", line.data);
    gf_text_free(&line);
}

/* An HTML table on one line, since Markdown is not read inside it. */
static void add_table(gf_text *page, const json_t *findings) {
    static const char *const columns[] = {"id", "kind", "summary", "repro"};
    gf_text_puts(page, "<table><tr><th>Finding<th>Kind<th>What happened<th>Reproduce");
    for (size_t i = 0; i < json_array_size(findings) && i < MOST_ROWS; i++) {
        gf_text_puts(page, "<tr>");
        for (size_t k = 0; k < GF_COUNT(columns); k++) {
            const char *cell = gf_json_get(json_array_get(findings, i), columns[k]);
            gf_text_puts(page, "<td><code>");
            gf_escape_xml(page, cell, gf_shorter(strcspn(cell, "\n"), 400));
            gf_text_puts(page, "</code>");
        }
    }
    gf_text_puts(page, "</table>\n\n");
}

bool gf_tell_github(const char *headline, const json_t *findings, gf_error *error) {
    const char *actions = getenv("GITHUB_ACTIONS");
    const char *path = getenv("GITHUB_STEP_SUMMARY");
    if (!actions || strcmp(actions, "true") != 0)
        return true;
    for (size_t i = 0; i < json_array_size(findings) && i < MOST_ANNOTATIONS; i++)
        annotate(json_array_get(findings, i));
    if (!path || !*path)
        return true;
    gf_text page = {0};
    gf_text_printf(&page, "### %s\n\n", headline);
    if (json_array_size(findings) > 0)
        add_table(&page, findings);
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    bool ok = (descriptor >= 0 && gf_write_all(descriptor, page.data, page.size)) ||
              gf_fail_errno(error, "write", path);
    if (descriptor >= 0)
        close(descriptor);
    gf_text_free(&page);
    return ok;
}
