/* Python: run from the snapshot, each case in a fork of an interpreter that has loaded nothing. */
#include "executors/build/edits.h"
#include "executors/build/flags.h"
#include "executors/build/language.h"
#include "executors/build/python_model.h"
#include "runtime/mutation.h"
#include "support/encoding.h"
#include "system/install.h"

/* See runtime/prepare.py. */
static bool ask(gf_text *answer, const gf_build *build, const char *copy, gf_error *error) {
    gf_list command = {0};
    gf_list_add_words(&command, "python3 -B");
    gf_list_add(&command, gf_data_path("runtime/prepare.py").s);
    gf_list_add(&command, copy);
    gf_list_add(&command, gf_normal(build->file).s);
    return gf_build_step(answer, &command, NULL, error);
}

/* Python refuses what is not UTF-8, unless the file says what it is. */
static bool ask_of_converted(gf_text *answer, gf_build *build, gf_error *error) {
    GF_AUTO(gf_text) source = {0};
    gf_path copy = gf_overlay_path(build->code, build->file);
    if (!gf_read_file(&source, gf_snapshot_path(build->code, build->file).s, error) ||
        gf_is_utf8(gf_span_of(&source)))
        return false;
    GF_AUTO(gf_text) converted = gf_legacy_source_as_utf8(&source);
    gf_list_add(&build->code->notes, "is not UTF-8, and was converted; Python would refuse it");
    return gf_make_folders(gf_parent(copy.s).s, error) &&
           gf_write_scratch(copy.s, &converted, error) && ask(answer, build, copy.s, error);
}

static bool build_python(gf_build *build, gf_error *error) {
    gf_code *code = build->code;
    GF_AUTO(gf_text) answer = {0};
    build->file = gf_first_source(code);
    if (!ask(&answer, build, gf_snapshot_path(code, build->file).s, error) &&
        !ask_of_converted(&answer, build, error)) {
        gf_text_copy(&build->complaints, &answer);
        return false;
    }
    /* A shim may have printed something of its own first. */
    const char *end = gf_string(&answer) + answer.size;
    const char *interpreter = gf_string(&answer) + strlen(gf_string(&answer)) + 1;
    if (interpreter >= end)
        return gf_fail(error, "python3 does not say which interpreter it is");
    const char *kind = strchr(interpreter, '\0') + 1;
    if (code->kind == GF_LINK || (code->description && strcmp(kind, "model") == 0))
        return gf_build_python_model(build, interpreter, error);
    for (const char *file = strchr(kind, '\0') + 1; file < end; file += strlen(file) + 1)
        if (!gf_snapshot_add(code, file, error))
            return false;
    gf_executable *python = gf_add_sole_build(code, interpreter);
    gf_list_add_all(&python->warm, &python->plain);
    gf_list_add_all(&python->by_hand, &python->plain);
    gf_list_add(&python->by_hand, build->file);
    gf_list_addf(&python->plain, "./%s", gf_base_name(build->file));
    gf_list_add(&python->warm, gf_data_path("runtime/server.py").s);
    gf_list_addf(&python->warm, "./%s", gf_base_name(build->file));
    gf_add_server_descriptors(&python->warm);
    gf_list_addf(&python->warm, "%d", GF_COVERAGE_DESCRIPTOR);
    python->stack_signal = SIGABRT;
    python->renews_server = true; /* for the hash seed, which orders every set of strings */
    return true;
}

/* For a name that is made at run time. */
static bool find_module(gf_path *file, const gf_code *code, const char *log) {
    gf_path name;
    gf_path package;
    if (gf_find_between(&name, log, "cannot import name '", "'") &&
        gf_find_between(&package, log, "' from '", "'"))
        name = gf_pathf("%s.%s", package.s, name.s);
    else if (!gf_find_between(&name, log, "No module named '", "'"))
        return false;
    for (char *dot = name.s; (dot = strchr(dot, '.'));)
        *dot = '/';
    gf_path stem = gf_join(code->folder.s, name.s);
    const gf_path choices[] = {gf_join(stem.s, "__init__.py"), gf_pathf("%s.py", stem.s), stem};
    for (size_t i = 0; i < GF_COUNT(choices); i++) {
        *file = choices[i];
        if (gf_exists(file->s))
            return true;
    }
    return false;
}

#define COUNTS "counts"

/* As "python3 RUNNER SOLUTION FOLDER". A model's host goes by its environment instead. */
static void run_through(gf_executable *further, const char *launcher, const gf_code *code) {
    const gf_list *plain = &code->builds->plain;
    if (code->is_model) {
        gf_list_add_all(&further->plain, plain);
        gf_list_add_all(&further->environment, &code->builds->environment);
        return;
    }
    gf_list_add(&further->plain, plain->items[0]);
    gf_list_add(&further->plain, gf_data_path(launcher).s);
    gf_list_add(&further->plain, plain->items[1]);
    gf_list_add(&further->plain, code->folder.s);
}

static bool build_counting(gf_executable *counting, gf_build *build, const char *folder,
                           gf_error *error) {
    if (gf_is_compiled_late(build->code))
        return gf_fail(error, "a tracer cannot follow compiled code");
    run_through(counting, "runtime/count_lines.py", build->code);
    gf_list_addf(&counting->environment, "GRIDFUZZ_COUNTS=%s/" COUNTS, folder);
    if (build->code->is_model) { /* the case comes as a program's does */
        gf_list_add(&counting->plain, "/dev/stdin");
        gf_list_add_all(&counting->warm, &counting->plain);
        counting->reuse = GF_REUSE_SERVER;
    }
    return true;
}

static bool take_counts(gf_text *counts, const char *folder, gf_error *error) {
    gf_path path = gf_join(folder, COUNTS);
    gf_text_truncate(counts, 0);
    return !gf_exists(path.s) || gf_read_file(counts, path.s, error);
}

static bool build_mutable(gf_executable *mutable, gf_build *build, gf_error *error) {
    (void)error;
    run_through(mutable, "runtime/mutation.py", build->code);
    gf_list_add_all(&mutable->warm, &mutable->plain);
    gf_add_server_descriptors(&mutable->warm);
    mutable->reuse = GF_REUSE_SERVER;
    return true;
}

static bool build_editable(gf_executable *editable, gf_path *list, gf_build *build,
                           gf_error *error) {
    const gf_code *code = build->code;
    GF_AUTO(gf_text) output = {0};
    gf_list command = {0};
    *list = gf_join(code->snapshot.s, GF_EDITS_FILE);
    gf_list_add(&command, code->builds->plain.items[0]);
    gf_list_add(&command, "-B");
    gf_list_add(&command, gf_data_path("runtime/edits.py").s);
    gf_list_add(&command, gf_snapshot_path(code, "/").s);
    gf_list_add(&command, gf_overlay_path(code, "/").s);
    gf_list_add(&command, list->s);
    gf_list_add(&editable->environment, GF_ENV_EDITS "=1");
    return gf_build_step(&output, &command, NULL, error) && build_mutable(editable, build, error);
}

const gf_language gf_python = {".py",
                               "python3",
                               build_python,
                               find_module,
                               .has_models = true,
                               .follows_links = true,
                               .build_counting = build_counting,
                               .take_counts = take_counts,
                               .build_mutable = build_mutable,
                               .build_editable = build_editable};
