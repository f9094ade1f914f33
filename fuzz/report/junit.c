/* A replay as JUnit XML. */
#include "testing/replay.h"

#include "input/registry.h"
#include "support/escape.h"
#include "support/hashset.h"

static void add_attribute(gf_text *xml, const char *name, const char *value) {
    gf_text_printf(xml, " %s=\"", name);
    gf_escape_xml(xml, value, strlen(value));
    gf_text_puts(xml, "\"");
}

static void add_case(gf_text *xml, const gf_replayed *record, gf_hashset *names) {
    static const char *const elements[] = {
        [GF_CASE_FAILED] = "failure", [GF_CASE_SKIPPED] = "skipped", [GF_CASE_BAD] = "error"};
    gf_path name = gf_pathf("%s", record->file);
    for (int again = 2; !gf_hashset_add(names, gf_hash(name.s, strlen(name.s))); again++)
        name = gf_pathf("%s (%d)", record->file, again);
    gf_text_puts(xml, "    <testcase");
    add_attribute(xml, "classname", record->sim);
    add_attribute(xml, "name", name.s);
    gf_text_printf(xml, " time=\"%.3f\"", record->seconds);
    if (record->state == GF_CASE_PASSED) {
        gf_text_puts(xml, "/>\n");
        return;
    }
    gf_text_printf(xml, "><%s", elements[record->state]);
    add_attribute(xml, "message", gf_string(&record->summary));
    if (record->state == GF_CASE_FAILED)
        add_attribute(xml, "type", gf_kind_name(record->kind));
    gf_text_puts(xml, ">");
    gf_escape_xml(xml, gf_string(&record->details), record->details.size);
    gf_text_printf(xml, "</%s></testcase>\n", elements[record->state]);
}

bool gf_write_junit(const char *path, const gf_replay *replay, gf_error *error) {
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
