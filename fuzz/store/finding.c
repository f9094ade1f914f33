#include "store/finding.h"

#include "compare/trace.h"
#include "host/install.h"
#include "input/codec.h"
#include "input/registry.h"
#include "subjects/build/source.h"
#include "support/escape.h"

#include <errno.h>
#include <time.h>
#include <unistd.h>

gf_name gf_finding_id(const gf_setup *setup, const char *signature, int generation) {
    gf_path key = gf_pathf("%s %s %d", gf_setup_target(setup).s, signature, generation);
    gf_name id;
    gf_format(id.s, sizeof id.s, "%s-%06x", setup->sim->name,
              (unsigned)(gf_hash(key.s, strlen(key.s)) >> 40));
    return id;
}

gf_path gf_finding_path(const char *dir, const char *id) {
    return gf_join(gf_join(dir, "findings").s, id);
}

static json_t *lines_in_view(const gf_text *text, gf_window view) {
    gf_list lines = {0};
    gf_window_lines(&lines, text, view);
    json_t *json = gf_json_list(&lines);
    gf_list_free(&lines);
    return json;
}

/* Kept with the finding, so that a report needs neither the subject nor the simulation. */
static json_t *story_json(const gf_discovery *d) {
    gf_trace trace = {0};
    gf_make_trace(&trace, &d->set->test, d->verdict);
    gf_window view = gf_window_of(&trace.frames[trace.first_wrong], GF_WINDOW_COLUMNS);
    json_t *frames = json_array();
    for (const gf_frame *frame = trace.frames; frame < trace.frames + trace.count; frame++)
        json_array_append_new(
            frames,
            json_pack("{so sb so so*}", "label", gf_json_string(frame->label), "wrong",
                      frame->wrong, "expected", lines_in_view(&frame->expected, view), "actual",
                      frame->has_actual ? lines_in_view(&frame->actual, view) : NULL));
    gf_trace_free(&trace);
    return json_pack("{sI sI so}", "top", (json_int_t)view.top, "left", (json_int_t)view.left,
                     "frames", frames);
}

static json_t *cpu_name(void) {
    gf_text info = {0};
    gf_error ignored;
    gf_read_start(&info, "/proc/cpuinfo", 4096, &ignored);
    const char *model = strstr(gf_string(&info), "model name\t: ");
    model = model ? strchr(model, ':') + 2 : "unknown";
    json_t *name = gf_json_text(model, strcspn(model, "\n"));
    gf_text_free(&info);
    return name;
}

static json_t *describe(const char *id, const gf_discovery *d) {
    const gf_setup *setup = d->set->setup;
    const gf_verdict *verdict = d->verdict;
    gf_text url = {0};
    if (setup->sim->to_url)
        setup->sim->to_url(&url, &verdict->failing_case);
    json_t *json = json_pack(
        "{si ss ss ss ss so so so so ss sb}", "version", GF_FORMAT_VERSION, "id", id, "sim",
        setup->sim->name, "target", gf_setup_target(setup).s, "kind",
        gf_kind_name(verdict->failure.kind), "summary", gf_json_string(verdict->failure.summary),
        "signature", gf_json_string(d->signature), "subject",
        gf_json_string(verdict->subject->name), "differing", gf_json_list(d->differing), "build",
        verdict->subject->build, "fully_shrunk", d->fully_shrunk);
    json_object_update_new(
        json, json_pack("{ss ss ss sI so ss ss ss* so so}", "engine", d->origin->engine, "seed",
                        gf_pathf("%llu", (unsigned long long)d->origin->seed).s, "machine",
                        d->origin->machine, "found_at", (json_int_t)time(NULL), "cpu", cpu_name(),
                        "gridfuzz", gf_version, "code",
                        gf_pathf("%016llx", (unsigned long long)gf_setup_code_hash(setup)).s, "url",
                        url.data, "setup", gf_setup_to_json(setup, false), "story", story_json(d)));
    gf_text_free(&url);
    return json;
}

static gf_path copy_name(const char *folder, const char *role, size_t index, const char *file) {
    const char *dot = strrchr(gf_base_name(file), '.');
    return gf_pathf("%s/%s-%zu%s", folder, role, index + 1, dot ? dot : "");
}

/* Those below the file's own folder keep their names, so that its copy finds them. */
static bool copy_headers(const char *folder, const char *file, gf_error *error) {
    gf_list files = {0};
    gf_text content = {0};
    gf_path home = gf_join(gf_parent(file).s, "");
    bool ok = true;
    gf_list_with_headers(&files, file);
    for (size_t i = 1; ok && i < files.count; i++) {
        const char *header = files.items[i];
        if (!gf_starts_with(header, home.s) || strstr(header + strlen(home.s), ".."))
            continue;
        gf_path copy = gf_join(folder, header + strlen(home.s));
        ok = gf_exists(copy.s) || (gf_read_file(&content, header, error) &&
                                   gf_make_folders(gf_parent(copy.s).s, error) &&
                                   gf_write_file(copy.s, &content, error));
    }
    gf_text_free(&content);
    gf_list_free(&files);
    return ok;
}

static bool copy_code(const char *folder, const char *role, const gf_code *code, gf_error *error) {
    gf_text content = {0};
    gf_error moved_away;
    bool ok = true;
    for (size_t i = 0; ok && code->kind != GF_COMMAND && i < code->words.count; i++)
        ok = !gf_read_file(&content, code->words.items[i], &moved_away) ||
             (gf_write_file(copy_name(folder, role, i, code->words.items[i]).s, &content, error) &&
              copy_headers(folder, code->words.items[i], error));
    gf_text_free(&content);
    return ok;
}

static bool write_files(const char *folder, const char *id, const gf_discovery *d,
                        gf_error *error) {
    const gf_verdict *verdict = d->verdict;
    bool reference_died = verdict->expected.ending.kind != GF_PASS;
    const gf_result *culprit = reference_died ? &verdict->expected : &verdict->actual;
    gf_text shrunk = {0};
    gf_text original = {0};
    gf_text output = {0};
    gf_encode(&shrunk, &d->set->domain, &verdict->failing_case);
    gf_encode(&original, &d->set->domain, d->original);
    gf_text_add(
        &output, culprit->outcome.answer.data,
        gf_shorter(culprit->outcome.answer.size, verdict->expected.outcome.answer.size + 65536));
    json_t *json = describe(id, d);
    bool ok = gf_write_file(gf_join(folder, "case.in").s, &shrunk, error) &&
              gf_write_file(gf_join(folder, "original.in").s, &original, error) &&
              (reference_died || gf_write_file(gf_join(folder, "case.out").s,
                                               &verdict->expected.outcome.answer, error)) &&
              gf_write_file(gf_join(folder, "output.txt").s, &output, error) &&
              (culprit->log.size == 0 ||
               gf_write_file(gf_join(folder, "log.txt").s, &culprit->log, error)) &&
              copy_code(folder, "subject", &d->set->setup->subject, error) &&
              copy_code(folder, "reference", &d->set->setup->reference, error) &&
              gf_json_write(gf_join(folder, "finding.json").s, json, error);
    json_decref(json);
    gf_text_free(&shrunk);
    gf_text_free(&original);
    gf_text_free(&output);
    return ok;
}

bool gf_finding_write(const char *folder, const gf_discovery *discovery, gf_error *error) {
    gf_path draft;
    if (!gf_begin_folder(&draft, folder, error))
        return false;
    return gf_commit_folder(draft.s, folder,
                            write_files(draft.s, gf_base_name(folder), discovery, error), error);
}

json_t *gf_finding_read(const char *folder, bool *too_new, gf_error *error) {
    gf_path path = gf_join(folder, "finding.json");
    json_t *json = gf_json_read(path.s, too_new, error);
    if (!json)
        return NULL;
    if (!*gf_json_get(json, "id") || !*gf_json_get(json, "kind") ||
        !json_is_object(json_object_get(json, "setup")))
        gf_set_error(error, "%s:1: lacks its id, kind or setup", path.s);
    else if (!gf_exists(gf_join(folder, "case.in").s))
        gf_set_errno(error, "read", gf_join(folder, "case.in").s);
    else
        return json;
    json_decref(json);
    return NULL;
}

static void fall_back_on_copies(gf_code *code, const char *folder, const char *role) {
    for (size_t i = 0; code->kind != GF_COMMAND && i < code->words.count; i++) {
        char **file = &code->words.items[i];
        gf_path copy = gf_absolute(copy_name(folder, role, i, *file).s);
        if (gf_exists(*file) || !gf_exists(copy.s))
            continue;
        fprintf(stderr, "gridfuzz: %s is not here, so the finding's copy of it is used\n", *file);
        free(*file);
        *file = gf_strdup(copy.s);
    }
}

bool gf_finding_setup(gf_setup *setup, const json_t *finding, const char *folder, gf_error *error) {
    if (!gf_setup_from_json(setup, json_object_get(finding, "setup"), error))
        return false;
    fall_back_on_copies(&setup->subject, folder, "subject");
    fall_back_on_copies(&setup->reference, folder, "reference");
    return true;
}

bool gf_finding_is_fixed(const char *folder) {
    return gf_exists(gf_join(folder, "fixed").s);
}

bool gf_finding_mark(const char *folder, bool fixed, gf_error *error) {
    gf_path mark = gf_join(folder, "fixed");
    if (fixed)
        return gf_exists(mark.s) || gf_write_file(mark.s, &(gf_text){0}, error);
    return unlink(mark.s) == 0 || errno == ENOENT || gf_fail_errno(error, "remove", mark.s);
}

json_t *gf_finding_brief(const json_t *finding, const char *folder) {
    static const char *const kept[] = {"id",      "sim",       "target", "kind",  "summary", "url",
                                       "subject", "differing", "engine", "build", "machine"};
    json_t *brief = json_object();
    for (size_t i = 0; i < GF_COUNT(kept); i++)
        if (json_object_get(finding, kept[i]))
            json_object_set(brief, kept[i], json_object_get(finding, kept[i]));
    gf_path shown = gf_relative(gf_absolute(folder).s);
    gf_text command = {0};
    gf_escape_shell(&command, gf_own_command().s);
    gf_text_puts(&command, " repro ");
    gf_escape_shell(&command, shown.s);
    json_object_set_new(brief, "case", gf_json_string(gf_join(shown.s, "case.in").s));
    json_object_set_new(brief, "repro", gf_json_string(command.data));
    gf_text_free(&command);
    return brief;
}
