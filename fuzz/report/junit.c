/* A replay as JUnit XML. */
#include "report/run.h"

#include "report/failure_text.h"
#include "support/escape.h"
#include "support/hashset.h"
#include "support/version.h"

/* CI systems refuse a file of 30 MB. */
enum { MOST_BYTES_WITH_DETAILS = 8 << 20 };

static void add_attribute(gf_text *xml, const char *name, const char *value) {
    gf_text_printf(xml, " %s=\"", name);
    gf_escape_xml(xml, value, strlen(value));
    gf_text_puts(xml, "\"");
}

static void add_case(gf_text *xml, const gf_replayed *record, gf_hashset *names) {
    static const char *const elements[] = {
        [GF_CASE_FAILED] = "failure", [GF_CASE_SKIPPED] = "skipped", [GF_CASE_BAD] = "error"};
    GF_AUTO(gf_text) name = gf_textf("%s", record->file);
    for (int again = 2; !gf_hashset_add(names, gf_hash_string(name.data)); again++) {
        gf_text_truncate(&name, strlen(record->file));
        gf_text_printf(&name, " (%d)", again);
    }
    gf_text_puts(xml, "    <testcase");
    add_attribute(xml, "classname", record->sim ? record->sim->name : "unknown");
    add_attribute(xml, "name", name.data);
    gf_text_printf(xml, " time=\"%.3f\"", record->seconds);
    if (record->state == GF_CASE_PASSED) {
        gf_text_puts(xml, "/>\n");
        return;
    }
    gf_text_printf(xml, "><%s", elements[record->state]);
    bool has_room = xml->size < MOST_BYTES_WITH_DETAILS;
    add_attribute(xml, "message",
                  has_room ? gf_string(&record->summary) : "too many to explain; replay it alone");
    if (record->state == GF_CASE_FAILED)
        add_attribute(xml, "type", gf_kind_name(record->culprit.kind));
    gf_text_puts(xml, ">");
    GF_AUTO(gf_text) details = {0};
    if (record->explanation && has_room)
        gf_add_explanation(&details, record->explanation, NULL, false);
    gf_escape_xml(xml, gf_string(&details), details.size);
    gf_text_printf(xml, "</%s></testcase>\n", elements[record->state]);
}

bool gf_report_junit(const gf_run *run, gf_error *error) {
    const gf_replay *replay = run->replay;
    const char *path = run->junit;
    if (!path)
        return true;
    gf_text xml = {0};
    gf_hashset names = {0};
    gf_text_printf(
        &xml,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"%s "
        "replay\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n",
        gf_program_name, replay->files.count, replay->counts[GF_CASE_FAILED],
        replay->counts[GF_CASE_BAD], replay->counts[GF_CASE_SKIPPED]);
    for (size_t i = 0; i < replay->files.count; i++)
        add_case(&xml, &replay->cases[i], &names);
    gf_text_puts(&xml, "  </testsuite>\n</testsuites>\n");
    bool ok = gf_make_folders(gf_parent(path).s, error) && gf_write_file(path, &xml, error);
    gf_hashset_free(&names);
    gf_text_free(&xml);
    return ok;
}
