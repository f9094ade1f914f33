#include "store/case_file.h"

#include "compare/answers.h"
#include "input/codec.h"
#include "input/reader.h"
#include "input/registry.h"

static const gf_simulation *simulation_of_text(const gf_text *start) {
    const gf_simulation *found = NULL;
    for (size_t i = 0; gf_registered(i); i++) {
        gf_domain domain;
        gf_error ignored;
        if (!gf_file_domain(&domain, gf_registered(i), &ignored) || !gf_looks_like(&domain, start))
            continue;
        if (found)
            return NULL;
        found = gf_registered(i);
    }
    return found;
}

void gf_hint_at_other_simulation(gf_error *error, const gf_simulation *sim, const gf_text *start) {
    const gf_simulation *other = simulation_of_text(start);
    gf_error plain = *error;
    if (other && other != sim)
        gf_set_error(error, "%s; this looks like a case of %s, not of %s", plain.message,
                     other->name, sim->name);
}

static const gf_simulation *simulation_of_finding(const char *folder, gf_error *error) {
    bool too_new = false;
    json_t *finding = gf_finding_read(folder, &too_new, error);
    const gf_simulation *sim = gf_registered_named(gf_json_get(finding, "sim"));
    if (finding && !sim)
        gf_set_error(error, "%s: is a finding of %s; name its description first, or use `repro`",
                     gf_relative(folder).s, gf_json_get(finding, "sim"));
    json_decref(finding);
    return sim;
}

/* OSS-Fuzz names a crash file after its target, and so after the simulation. */
const gf_simulation *gf_guess_simulation(const char *path, gf_error *error) {
    gf_path folder = gf_parent(gf_absolute(path).s);
    if (gf_exists(gf_join(folder.s, "finding.json").s))
        return simulation_of_finding(folder.s, error);
    const gf_simulation *sim =
        gf_registered(1) ? gf_registered_named(gf_base_name(folder.s)) : gf_registered(0);
    gf_text start = {0};
    if (!sim && !gf_read_start(&start, path, 4096, error))
        return NULL;
    sim = sim ? sim : simulation_of_text(&start);
    for (size_t i = 0; !sim && gf_registered(i); i++)
        if (strstr(gf_base_name(path), gf_registered(i)->name))
            sim = gf_registered(i);
    gf_text_free(&start);
    if (!sim)
        gf_set_error(
            error, "%s:1: cannot tell which simulation this is for; name it before the file", path);
    return sim;
}

static bool is_engine_file(const char *path) {
    static const char *const prefixes[] = {
        "crash-", "timeout-", "oom-",         "leak-",          "slow-unit-",
        "id:",    "id_",      "clusterfuzz-", "minimized-from-"};
    for (size_t i = 0; i < GF_COUNT(prefixes); i++)
        if (gf_starts_with(gf_base_name(path), prefixes[i]))
            return !gf_ends_with(path, ".in") && !gf_ends_with(path, ".txt");
    return false;
}

static bool read_raw(gf_case_file *file, const gf_setup *setup, gf_error *error) {
    gf_domain domain;
    gf_text bytes = {0};
    bool ok = gf_setup_domain(&domain, setup, error) && gf_read_file(&bytes, file->file.s, error);
    if (ok)
        gf_decode(&file->input, &domain, bytes.data, bytes.size);
    gf_text_free(&bytes);
    return ok;
}

static bool read_strictly(gf_case_file *file, const gf_setup *setup, gf_error *error) {
    gf_domain domain;
    gf_lines lines = {0};
    bool ok = gf_file_domain(&domain, setup->sim, error) &&
              gf_lines_open(&lines, file->file.s, error) &&
              gf_read_case(&file->input, &lines, &domain, error);
    if (!ok)
        gf_hint_at_other_simulation(error, setup->sim, &lines.head);
    gf_lines_close(&lines);
    return ok;
}

bool gf_case_file_read(gf_case_file *file, const char *path, const gf_setup *setup,
                       gf_error *error) {
    file->file = gf_pathf("%s", path);
    file->is_raw = file->is_raw || is_engine_file(path);
    if (file->is_raw)
        return read_raw(file, setup, error);
    if (!read_strictly(file, setup, error))
        return false;
    gf_path out = gf_pathf("%.*s.out", (int)strlen(path) - 3, path);
    /* A finding's case.out is what its reference said then; the reference may be what was fixed. */
    file->has_pinned = !file->finding && gf_ends_with(path, ".in") && gf_exists(out.s);
    return !file->has_pinned ||
           gf_read_clean_text(&file->pinned, out.s, 16 * gf_area(&file->input) + (1 << 20), error);
}

static void take_recipe(gf_code *given, gf_code *remembered) {
    if (given->kind != GF_OWN)
        return;
    *given = *remembered;
    *remembered = (gf_code){0};
}

static bool complete_from_finding(gf_setup *setup, const json_t *finding, const char *folder,
                                  gf_error *error) {
    gf_setup remembered;
    bool ok = gf_finding_setup(&remembered, finding, folder, error) &&
              (!setup->sim || strcmp(setup->sim->name, remembered.sim->name) == 0 ||
               gf_fail(error, "%s: is a finding of %s, not of %s", folder, remembered.sim->name,
                       setup->sim->name));
    if (ok && !setup->sim) {
        setup->sim = remembered.sim;
        setup->description = remembered.description;
        remembered.description = NULL;
    }
    take_recipe(&setup->subject, &remembered.subject);
    take_recipe(&setup->reference, &remembered.reference);
    if (setup->limits.size == 0)
        gf_text_copy(&setup->limits, &remembered.limits);
    if (setup->resources.seconds == 0)
        setup->resources.seconds = remembered.resources.seconds;
    if (setup->resources.memory == gf_default_resources.memory)
        setup->resources.memory = remembered.resources.memory;
    if (setup->resources.output == gf_default_resources.output)
        setup->resources.output = remembered.resources.output;
    gf_setup_free(&remembered);
    return ok;
}

bool gf_case_file_open(gf_case_file *file, gf_setup *setup, const char *path, const char *dir,
                       gf_error *error) {
    gf_path place = gf_pathf("%s", path);
    if (!gf_exists(path) && gf_is_folder(gf_finding_path(dir, path).s))
        place = gf_finding_path(dir, path);
    gf_path folder = gf_is_folder(place.s) ? place : gf_parent(place.s);
    gf_path input = gf_is_folder(place.s) ? gf_join(place.s, "case.in") : place;
    if (gf_is_folder(place.s) ||
        (gf_ends_with(path, ".in") && gf_exists(gf_join(folder.s, "finding.json").s))) {
        bool too_new = false;
        file->finding = gf_finding_read(folder.s, &too_new, error);
        if (!file->finding || !complete_from_finding(setup, file->finding, folder.s, error))
            return false;
    }
    if (!setup->sim && !(setup->sim = gf_guess_simulation(input.s, error)))
        return false;
    return gf_case_file_read(file, input.s, setup, error);
}

void gf_case_file_free(gf_case_file *file) {
    json_decref(file->finding);
    gf_case_free(&file->input);
    gf_text_free(&file->pinned);
}

static void recite(gf_subject *self, gf_result *result, const gf_case *c, gf_run_mode mode) {
    (void)self, (void)c, (void)mode;
    gf_set_failure(&result->ending, GF_BROKEN, "", "a pinned answer speaks of one case only");
}

bool gf_case_file_examine(gf_verdict *verdict, gf_subject *pinned, gf_subject_set *set,
                          const gf_case_file *file, gf_error *error) {
    /* Other faults may show on a finding's case too; its own subject speaks first. */
    gf_test first = gf_match_of_finding(set, file->finding);
    if (first.subject_count > 0 && first.subject_count < set->test.subject_count) {
        bool ok = gf_examine(verdict, &first, &file->input, error);
        if (!ok || verdict->failure.kind != GF_PASS)
            return ok;
    }
    if (!gf_examine(verdict, &set->test, &file->input, error))
        return false;
    const gf_text *answer = &verdict->expected.outcome.answer;
    if (verdict->failure.kind != GF_PASS || !file->has_pinned ||
        gf_pinned_agrees(&set->domain, &file->pinned, answer))
        return true;
    *pinned =
        (gf_subject){.name = "the .out file", .build = "", .is_program = true, .solve = recite};
    verdict->subject = pinned;
    gf_case_copy(&verdict->failing_case, &file->input);
    gf_text_truncate(&verdict->actual.outcome.steps, 0);
    gf_text_copy(&verdict->actual.outcome.answer, &file->pinned);
    gf_set_failure(&verdict->failure, GF_MISMATCH, "pinned answer",
                   "the pinned answer is not the one that the reference gives");
    return true;
}
