#include "executors/supply.h"

#include "compare/remarks.h"
#include "executors/build/build.h"
#include "executors/file_use.h"

#include <unistd.h>

/* The line on which a shell or an interpreter says that it cannot find its program or a module. */
static const char *find_complaint(const char *log) {
    static const char *const complaints[] = {": can't open file '", "No module named",
                                             "Cannot find module", "Cannot find package",
                                             "Could not find or load main class"};
    for (size_t i = 0; i < GF_COUNT(complaints); i++) {
        const char *at = strstr(log, complaints[i]);
        while (at && at > log && at[-1] != '\n')
            at--;
        if (at)
            return at;
    }
    return NULL;
}

void gf_supply_module(gf_supplies *supplies, gf_launcher *launcher, gf_result *result) {
    const gf_code *code = launcher->workspace.code;
    const char *log = gf_string(&result->log);
    const char *name = gf_code_name(code);
    gf_path module;
    gf_error error;
    if (result->ending.kind != GF_CRASH || !WIFEXITED(launcher->exit.status))
        return;
    if (gf_find_module(&module, code, log) && !gf_list_has(&supplies->modules, module.s)) {
        gf_list_add(&supplies->modules, module.s);
        gf_workspace_outdate(&launcher->workspace);
        result->set_up_changed = gf_snapshot_add(code, module.s, &error);
        if (!result->set_up_changed)
            gf_set_failure(&result->ending, GF_BROKEN, "", "%s", error.message);
        return;
    }
    const char *line = find_complaint(log);
    int status = WEXITSTATUS(launcher->exit.status);
    if (code->kind == GF_COMMAND && (line || status == 126 || status == 127))
        gf_text_printf(&result->lacks,
                       "%s: lacks a program or a module. It runs in a scratch folder, so name your "
                       "own files by their full paths:\n%s",
                       name, line ? line : log);
    else if (line)
        gf_text_printf(&result->lacks,
                       "%s: needs a module that is neither beside it nor installed for %s:\n%.*s",
                       name, launcher->build->plain.items[0], (int)strcspn(line, "\n"), line);
}

typedef struct {
    gf_supplies *supplies;
    gf_launcher *launcher;
    gf_workspace *workspace;
    gf_files_used used; /* by the last run in the workspace as it now is */
    gf_result trial;
    bool ended_well, changed;
} search;

static void search_free(search *s) {
    gf_files_used_free(&s->used);
    gf_result_free(&s->trial);
}

static void drop_last(gf_list *list) {
    free(list->items[--list->count]);
    list->items[list->count] = NULL;
}

/* Runs the case with `path` on one of the workspace's lists, and takes it off again. */
static gf_files_used try_as(search *s, gf_list *list, const char *path) {
    gf_list_add(list, path);
    gf_workspace_outdate(s->workspace);
    gf_launcher_run(s->launcher, &s->trial, GF_START_WATCHED);
    gf_files_used used = gf_files_used_by(s->launcher);
    drop_last(list);
    gf_workspace_outdate(s->workspace);
    return used;
}

static void keep_as(search *s, gf_list *list, const char *path) {
    gf_list_add(list, path);
    gf_files_used_free(&s->used);
    gf_launcher_run(s->launcher, &s->trial, GF_START_WATCHED);
    s->used = gf_files_used_by(s->launcher);
    s->ended_well = s->trial.ending.kind == GF_PASS;
    s->changed = true;
}

/* A file that lies beside the source is data, unless the program reads it in place of the case. */
static bool add_one_data_file(search *s) {
    GF_AUTO(gf_list) wanted = {0};
    gf_list_add_all(&wanted, &s->used.missing);
    for (size_t i = 0; i < s->used.sought.count; i++)
        if (!gf_workspace_has(s->workspace, s->used.sought.items[i]))
            gf_list_add(&wanted, s->used.sought.items[i]);
    for (size_t i = 0; i < wanted.count; i++) {
        gf_path path = gf_pathf("%s", wanted.items[i]);
        if (!(gf_is_file(path.s) || gf_is_folder(path.s)) ||
            gf_list_has(&s->supplies->optional, path.s) || gf_list_has(&s->workspace->data, path.s))
            continue;
        GF_AUTO(gf_files_used) with = try_as(s, &s->workspace->data, path.s);
        if (s->used.read_standard_input && !with.read_standard_input &&
            (s->trial.ending.kind == GF_PASS || gf_is_named_like_input(path.s))) {
            gf_list_add(&s->supplies->optional, path.s);
            continue;
        }
        keep_as(s, &s->workspace->data, path.s);
        return true;
    }
    return false;
}

static bool reads_the_case(const search *s) {
    return s->used.read_standard_input || s->workspace->inputs.count > 0;
}

/* Of the files that it asked for, one is the case, unless it then goes on to standard input. */
static bool add_input_file(search *s) {
    GF_AUTO(gf_list) choices = {0};
    gf_list_add_all(&choices, &s->used.missing);
    gf_list_add_missing(&choices, &s->workspace->data);
    const char *best = NULL;
    int best_score = -1;
    for (size_t i = 0; i < choices.count && !reads_the_case(s); i++) {
        const char *path = choices.items[i];
        GF_AUTO(gf_files_used) with = try_as(s, &s->workspace->inputs, path);
        int score = 4 * (s->trial.ending.kind == GF_PASS) + 2 * gf_is_named_like_input(path) +
                    (i < s->used.missing.count);
        if (!with.read_standard_input && score > best_score) {
            best = path;
            best_score = score;
        }
    }
    if (best)
        keep_as(s, &s->workspace->inputs, best);
    return best != NULL;
}

/* A static program cannot be watched. If it has left standard input alone, the usual names are
 * tried, and one counts if it makes a difference. */
static void try_usual_inputs(search *s, const gf_result *result) {
    static const char *const names[] = {"input.txt", "../input.txt", "dev/stdin"};
    for (size_t i = 0; i < GF_COUNT(names) && !reads_the_case(s); i++) {
        gf_path path = gf_normal(gf_join(s->workspace->code->folder.s, names[i]).s);
        GF_AUTO(gf_files_used) with = try_as(s, &s->workspace->inputs, path.s);
        if (s->trial.ending.kind == GF_PASS && !with.read_standard_input &&
            !gf_text_equal(&s->trial.outcome.answer, &result->outcome.answer))
            keep_as(s, &s->workspace->inputs, path.s);
    }
}

/* A judge reads standard output, unless it gives the case in a file too. So a program that prints
 * there and also writes a file is keeping a log. */
static void add_output_file(search *s) {
    const gf_list *written = &s->used.written;
    bool takes_a_file = s->workspace->inputs.count > 0;
    bool prints = s->supplies->has_printed || s->launcher->sizes[STDOUT_FILENO] > 0;
    if (written->count == 0 || s->workspace->outputs.count > 0 ||
        s->launcher->sizes[GF_ANSWER_DESCRIPTOR] > 0)
        return;
    const char *chosen = s->used.moved_output ? written->items[0] : NULL;
    for (size_t i = 0; !chosen && i < written->count; i++)
        if (gf_is_named_like_output(written->items[i]) && (takes_a_file || !prints))
            chosen = written->items[i];
    if (!chosen && !prints && s->ended_well)
        chosen = written->items[written->count - 1];
    if (chosen) {
        gf_list_add(&s->workspace->outputs, chosen);
        s->changed = true;
    }
}

static gf_path as_it_is_named(const gf_code *code, const char *path) {
    gf_path folder = gf_join(code->folder.s, "");
    return gf_pathf("%s",
                    gf_starts_with(path, folder.s) ? path + strlen(folder.s) : gf_base_name(path));
}

/* A missing file is no lack if the program would only read the case from it. */
static void name_what_it_lacks(search *s, gf_result *result, const char *remarks) {
    const gf_code *code = s->workspace->code;
    if (!reads_the_case(s) && s->used.far_inputs.count > 0)
        gf_set_failure(&result->ending, GF_BROKEN, "",
                       "%s: reads %s, and not its standard input; a relative name would work",
                       gf_code_name(code), s->used.far_inputs.items[0]);
    for (size_t i = 0; i < s->used.missing.count && result->lacks.size == 0; i++) {
        const char *path = s->used.missing.items[i];
        if (gf_list_has(&s->supplies->optional, path))
            continue;
        GF_AUTO(gf_files_used) with = try_as(s, &s->workspace->inputs, path);
        if (s->used.read_standard_input && !with.read_standard_input)
            gf_list_add(&s->supplies->optional, path);
        else
            gf_text_printf(&result->lacks, "%s: opens %s, which is not there", gf_code_name(code),
                           gf_relative(path).s);
    }
    if (result->lacks.size > 0)
        gf_remark(remarks, "%s", result->lacks.data);
}

static bool settle(search *s, const char *remarks, gf_error *error) {
    gf_workspace *w = s->workspace;
    const char *name = gf_code_name(w->code);
    for (size_t i = 0; i < w->data.count; i++) {
        if (gf_list_has(&w->inputs, w->data.items[i]))
            continue;
        if (!gf_snapshot_add(w->code, w->data.items[i], error))
            return false;
        if (!gf_is_folder(w->data.items[i]))
            gf_remark(remarks, "%s reads the file %s, which a judge does not have", name,
                      as_it_is_named(w->code, w->data.items[i]).s);
    }
    for (size_t i = 0; i < w->inputs.count; i++)
        gf_remark(remarks, "%s reads the case from %s, where most judges give it on standard input",
                  name, as_it_is_named(w->code, w->inputs.items[i]).s);
    for (size_t i = 0; i < w->outputs.count; i++)
        gf_remark(remarks, "%s writes its answer to %s, where most judges read standard output",
                  name, as_it_is_named(w->code, w->outputs.items[i]).s);
    gf_list_free(&w->data);
    gf_workspace_outdate(w);
    return true;
}

void gf_supply_files(gf_supplies *supplies, gf_launcher *launcher, gf_result *result,
                     const char *remarks) {
    GF_AUTO(search)
    s = {.supplies = supplies,
         .launcher = launcher,
         .workspace = &launcher->workspace,
         .used = gf_files_used_by(launcher),
         .ended_well = result->ending.kind == GF_PASS};
    bool is_unseen = launcher->files.size == 0;
    while (add_one_data_file(&s) || add_input_file(&s))
        continue;
    if (is_unseen)
        try_usual_inputs(&s, result);
    add_output_file(&s);
    gf_error error;
    if (!s.changed)
        name_what_it_lacks(&s, result, remarks);
    else if (settle(&s, remarks, &error))
        result->set_up_changed = true;
    else
        gf_set_failure(&result->ending, GF_BROKEN, "", "%s", error.message);
}

void gf_supplies_free(gf_supplies *supplies) {
    gf_list_free(&supplies->modules);
    gf_list_free(&supplies->optional);
}
