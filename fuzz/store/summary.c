#include "store/summary.h"

#include "store/finding.h"

#include <errno.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

enum { SILENT_SECONDS = 120 };

static bool is_running(const json_t *state) {
    gf_name host = {""};
    gethostname(host.s, sizeof host.s - 1);
    bool gone = strcmp(gf_json_get(state, "host"), host.s) == 0 &&
                kill((pid_t)gf_json_count(state, "pid"), 0) != 0 && errno == ESRCH;
    return json_is_true(json_object_get(state, "running")) && !gone &&
           time(NULL) - gf_json_count(state, "updated") < SILENT_SECONDS;
}

static void add_real(json_t *object, const char *key, double more) {
    json_object_set_new(object, key, json_real(gf_json_number(object, key) + more));
}

static void add_situations(json_t *sum, json_t *situations) {
    const char *feature = NULL;
    const char *label = NULL;
    json_t *values = NULL;
    json_t *hits = NULL;
    json_object_foreach(situations, feature, values) {
        json_t *into = gf_json_object_at(sum, feature);
        json_object_foreach(values, label, hits)
            gf_json_add_count(into, label, json_integer_value(hits));
    }
}

/* Returns the target's cases on this machine. */
static int64_t add_target(json_t *summary, const char *name, json_t *target) {
    json_t *sum = gf_json_object_at(gf_json_object_at(summary, "targets"), name);
    json_object_set(sum, "sim", json_object_get(target, "sim"));
    json_object_set(sum, "subject", json_object_get(target, "subject"));
    json_object_set_new(
        sum, "corpus",
        json_integer(gf_max(gf_json_count(sum, "corpus"), gf_json_count(target, "corpus"))));
    add_situations(gf_json_object_at(sum, "situations"), json_object_get(target, "situations"));
    int64_t cases = 0;
    const char *role = NULL;
    json_t *worker = NULL;
    json_object_foreach(json_object_get(target, "workers"), role, worker) {
        json_t *row = gf_json_object_at(gf_json_object_at(summary, "workers"),
                                        gf_pathf("%s %s", name, role).s);
        json_object_update_new(row,
                               json_pack("{ss ss ss ss}", "sim", gf_json_get(target, "sim"),
                                         "target", name, "engine", gf_json_get(worker, "engine"),
                                         "build", gf_json_get(worker, "build")));
        gf_json_add_count(row, "cases", gf_json_count(worker, "cases"));
        gf_json_add_count(row, "restarts", gf_json_count(worker, "restarts"));
        add_real(row, "cpu_seconds", gf_json_number(worker, "cpu_seconds"));
        cases += gf_json_count(worker, "cases");
    }
    return cases;
}

static void add_machine(json_t *summary, const char *name, json_t *state, const gf_list *targets) {
    int64_t cases = 0;
    int64_t imported = 0;
    const char *key = NULL;
    json_t *target = NULL;
    json_object_foreach(json_object_get(state, "targets"), key, target) {
        if (targets && !gf_list_has(targets, key))
            continue;
        cases += add_target(summary, key, target);
        imported += gf_json_count(target, "imported");
    }
    gf_json_add_count(summary, "cases", cases);
    add_real(summary, "overhead_cpu_seconds", gf_json_number(state, "overhead_cpu_seconds"));
    json_array_append_new(gf_json_array_at(summary, "machines"),
                          json_pack("{so sb sI sI sf sI}", "name", gf_json_string(name), "running",
                                    is_running(state), "cases", (json_int_t)cases, "imported",
                                    (json_int_t)imported, "seconds",
                                    gf_json_number(state, "seconds"), "updated",
                                    (json_int_t)gf_json_count(state, "updated")));
}

static bool note_unreadable(json_t *summary, bool too_new, const gf_error *why, gf_error *error) {
    json_array_append_new(gf_json_array_at(summary, "damaged"), gf_json_string(why->message));
    return !too_new || gf_fail(error, "%s", why->message);
}

static bool add_machines(json_t *summary, const char *dir, const gf_list *targets,
                         gf_error *error) {
    gf_list names = {0};
    bool ok = gf_list_folder(&names, gf_join(dir, "machines").s, error);
    for (size_t i = 0; ok && i < names.count; i++) {
        gf_path path = gf_pathf("%s/machines/%s/state.json", dir, names.items[i]);
        gf_error why;
        bool too_new = false;
        json_t *state = gf_json_read(path.s, &too_new, &why);
        if (state)
            add_machine(summary, names.items[i], state, targets);
        else if (gf_exists(path.s))
            ok = note_unreadable(summary, too_new, &why, error);
        json_decref(state);
    }
    gf_list_free(&names);
    return ok;
}

static bool add_findings(json_t *summary, const char *dir, const gf_list *targets,
                         gf_error *error) {
    gf_list ids = {0};
    bool ok = gf_list_folder(&ids, gf_join(dir, "findings").s, error);
    for (size_t i = 0; ok && i < ids.count; i++) {
        gf_path folder = gf_finding_path(dir, ids.items[i]);
        gf_error why;
        bool too_new = false;
        json_t *finding = gf_finding_read(folder.s, &too_new, &why);
        if (!finding)
            ok = note_unreadable(summary, too_new, &why, error);
        else if (!targets || gf_list_has(targets, gf_json_get(finding, "target")))
            json_array_append_new(
                gf_json_array_at(summary, gf_finding_is_fixed(folder.s) ? "fixed" : "findings"),
                gf_finding_brief(finding, folder.s));
        json_decref(finding);
    }
    gf_list_free(&ids);
    return ok;
}

/* Workers were summed by key; they are shown as a sorted list. */
static void list_workers(json_t *summary) {
    gf_list keys = {0};
    json_t *by_key = gf_json_object_at(summary, "workers");
    json_t *list = json_array();
    for (void *at = json_object_iter(by_key); at; at = json_object_iter_next(by_key, at))
        gf_list_add(&keys, json_object_iter_key(at));
    gf_list_sort(&keys);
    for (size_t i = 0; i < keys.count; i++)
        json_array_append(list, json_object_get(by_key, keys.items[i]));
    json_object_set_new(summary, "workers", list);
    gf_list_free(&keys);
}

json_t *gf_summarize(const char *dir, const gf_list *targets, gf_error *error) {
    if (!gf_is_folder(gf_join(dir, "machines").s) && !gf_is_folder(gf_join(dir, "findings").s)) {
        gf_set_error(error, "%s: no campaign is here; start one with `fuzz`, or give --dir", dir);
        return NULL;
    }
    json_t *summary =
        json_pack("{si si s{} s[] s[] s[] s{} s[]}", "version", GF_FORMAT_VERSION, "cases", 0,
                  "workers", "findings", "fixed", "machines", "targets", "damaged");
    if (!add_machines(summary, dir, targets, error) ||
        !add_findings(summary, dir, targets, error)) {
        json_decref(summary);
        return NULL;
    }
    list_workers(summary);
    return summary;
}
