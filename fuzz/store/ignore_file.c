#include "store/ignore_file.h"

#include "compare/signature.h"
#include "compare/views.h"
#include "store/finding_folder.h"
#include "system/json.h"

enum { IGNORE_VERSION = 2 };

static const struct {
    const char *key;
    size_t field;
} keys[] = {{"finding", offsetof(gf_ignore_rule, finding)},
            {"reason", offsetof(gf_ignore_rule, reason)},
            {"summary", offsetof(gf_ignore_rule, summary)},
            {"sim", offsetof(gf_ignore_rule, sim)},
            {"signature", offsetof(gf_ignore_rule, signature)},
            {"check", offsetof(gf_ignore_rule, check)},
            {"file", offsetof(gf_ignore_rule, file)}};

static char **field_of(const gf_ignore_rule *rule, size_t key) {
    return (char **)((char *)rule + keys[key].field);
}

static const char *fault_of(const gf_ignore_rule *rule) {
    if (!*rule->sim || !*rule->reason)
        return "needs a \"sim\" and a \"reason\"";
    if (!*rule->signature == !*rule->check || !*rule->check != !*rule->file)
        return "needs a \"signature\", or else a \"check\" and a \"file\"";
    return *rule->check && !gf_is_ubsan_check(rule->check)
               ? "has no \"check\" that can be turned off"
               : NULL;
}

static gf_name name_of_case(const char *path) {
    GF_AUTO(gf_text) text = {0};
    return gf_read_file(&text, path, GF_UNHEEDED) ? gf_case_to_ignore(&text) : (gf_name){""};
}

static void take_cases(gf_ignore_rule *rule, const char *folder) {
    GF_AUTO(gf_list) files = {0};
    if (!*rule->signature || !gf_is_ignored_by_case(rule->signature, rule->summary) ||
        !gf_is_finding(folder))
        return;
    gf_list_add(&files, gf_join(folder, GF_FINDING_CASE).s);
    gf_list_other_cases(&files, folder, GF_UNHEEDED);
    for (size_t i = 0; i < files.count; i++) {
        gf_name name = name_of_case(files.items[i]);
        if (*name.s && !gf_list_has(&rule->cases, name.s))
            gf_list_add(&rule->cases, name.s);
    }
}

/* Version 1 names no cases. Its finding has them, unless that id has since gone to another. */
static void migrate(gf_ignore_rule *rule, const char *dir) {
    GF_AUTO(gf_finding) finding = {0};
    gf_path folder = gf_finding_path(dir, rule->finding);
    if (gf_finding_read(&finding, folder.s, GF_UNHEEDED) == GF_READ &&
        strcmp(finding.summary, rule->summary) == 0)
        take_cases(rule, folder.s);
}

bool gf_read_ignore_file(gf_ignore_rules *rules, const char *dir, gf_error *error) {
    json_auto_t *json = NULL;
    if (!gf_exists(GF_IGNORE_FILE))
        return true;
    if (gf_json_read(&json, GF_IGNORE_FILE, IGNORE_VERSION, error) != GF_READ)
        return false;
    const json_t *list = json_object_get(json, "ignored");
    for (size_t i = 0; i < json_array_size(list); i++) {
        gf_ignore_rule *rule = GF_APPEND(rules->items, rules->count);
        for (size_t key = 0; key < GF_COUNT(keys); key++)
            *field_of(rule, key) = gf_strdup(gf_json_get(json_array_get(list, i), keys[key].key));
        gf_json_to_list(&rule->cases, json_object_get(json_array_get(list, i), "cases"));
        if (rule->cases.count == 0)
            migrate(rule, dir);
        if (fault_of(rule))
            return gf_fail(error, GF_IGNORE_FILE ": ignored[%zu]: %s", i, fault_of(rule));
    }
    return json_is_array(list) || gf_fail(error, GF_IGNORE_FILE ": ignored: expected a list");
}

static bool write_file(const gf_ignore_rules *rules, gf_error *error) {
    json_auto_t *json = json_pack("{si s[]}", "version", IGNORE_VERSION, "ignored");
    for (const gf_ignore_rule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        json_t *entry = json_object();
        for (size_t key = 0; key < GF_COUNT(keys); key++)
            if (**field_of(rule, key))
                json_object_set_new(entry, keys[key].key, gf_json_string(*field_of(rule, key)));
        if (rule->cases.count > 0)
            json_object_set_new(entry, "cases", gf_json_list(&rule->cases));
        json_array_append_new(json_object_get(json, "ignored"), entry);
    }
    return gf_json_write(GF_IGNORE_FILE, json, error);
}

/* A summary has only a file's last name, which other files may have too. The report has its path.
 */
static gf_path path_in_report(const gf_text *log, const char *name) {
    const char *end = strstr(gf_string(log), gf_namef("/%s:", name).s);
    const char *start = end;
    if (!end)
        return gf_pathf("%s", name);
    while (start > log->data && start[-1] != '\n' && !(start[-1] == ' ' && *start == '/'))
        start--;
    return gf_relative(gf_normal(gf_pathf("%.*s/%s", (int)(end - start), start, name).s).s);
}

/* Rather than in a library's header, which the named function only calls. */
static bool is_reported_in(const gf_text *log, const char *name) {
    const char *report = strstr(gf_string(log), ": runtime error: ");
    return !report || memmem(log->data, (size_t)(report - log->data), name, strlen(name));
}

/* The core is built ahead, so nothing can be turned off in it. */
static bool goes_by_check(gf_name *check, gf_path *file, const gf_finding *finding) {
    const gf_code *code =
        gf_is_in_reference(finding) ? &finding->config.reference : &finding->config.subject;
    gf_name name;
    if (finding->kind != GF_SANITIZER || (code->kind != GF_SOURCE && code->kind != GF_LINK) ||
        !gf_find_ubsan_check(check, &name, finding->summary) ||
        !*gf_function_of_report(finding->summary).s)
        return false;
    GF_AUTO(gf_text) log = {0};
    gf_read_file(&log, gf_join(finding->folder.s, GF_FINDING_LOG).s, GF_UNHEEDED);
    if (!is_reported_in(&log, name.s))
        return false;
    *file = path_in_report(&log, name.s);
    return true;
}

bool gf_is_set_aside(const gf_finding *finding, const gf_ignore_rules *rules) {
    GF_AUTO(gf_text) signature = gf_signature_to_ignore(finding->signature, finding->summary);
    gf_name check;
    gf_path file;
    bool has_check = goes_by_check(&check, &file, finding);
    for (size_t i = 0; rules && i < rules->count; i++) {
        const gf_ignore_rule *rule = &rules->items[i];
        if (*rule->signature && gf_is_ignored_by_case(rule->signature, rule->summary) &&
            !gf_list_has(&rule->cases, name_of_case(gf_finding_case(finding).s).s))
            continue;
        if (strcmp(rule->sim, finding->sim) == 0 &&
            (*rule->check
                 ? has_check && !strcmp(rule->check, check.s) && !strcmp(rule->file, file.s) &&
                       !strcmp(gf_function_of_report(rule->summary).s,
                               gf_function_of_report(finding->summary).s)
                 : strcmp(rule->signature, signature.data) == 0))
            return true;
    }
    return false;
}

static bool add_rule(gf_ignore_rules *rules, const gf_finding *finding, const char *reason,
                     gf_error *error) {
    gf_name check = {""};
    gf_path file = {""};
    GF_AUTO(gf_text) signature = gf_signature_to_ignore(finding->signature, finding->summary);
    bool has_check = goes_by_check(&check, &file, finding);
    if (gf_is_set_aside(finding, rules))
        return gf_fail(error, "%s: is set aside already, in " GF_IGNORE_FILE, finding->id);
    if (gf_is_in_reference(finding) && !has_check)
        return gf_fail(error,
                       "%s: is in the reference, without whose answer nothing is tested; mend "
                       "it, or keep such cases out with the description",
                       finding->id);
    const char *site = strrchr(finding->signature, ' ');
    if (site && gf_has_word(GF_SITE_LEGAL " " GF_SITE_MOVES " " GF_SITE_REJECT, site + 1) &&
        finding->kind == GF_MISMATCH)
        return gf_fail(error, "%s: would end each game early; take%s out of the subject instead",
                       finding->id, site);
    if (finding->unconfirmed_site)
        return gf_fail(error, "%s: is not confirmed yet; run `check` first", finding->id);
    *GF_APPEND(rules->items, rules->count) =
        (gf_ignore_rule){gf_strdup(finding->id),
                         gf_strdup(finding->sim),
                         gf_strdup(finding->summary),
                         gf_strdup(reason),
                         gf_strdup(has_check ? "" : signature.data),
                         gf_strdup(check.s),
                         gf_strdup(file.s),
                         .cases = {0}};
    take_cases(&rules->items[rules->count - 1], finding->folder.s);
    return true;
}

static bool mark_covered(gf_list *covered, const gf_ignore_rules *rules, const char *findings,
                         gf_error *error) {
    GF_AUTO(gf_list) ids = {0};
    bool ok = gf_list_folder(&ids, findings, error);
    for (size_t i = 0; ok && i < ids.count; i++) {
        GF_AUTO(gf_finding) finding = {0};
        if (gf_finding_read(&finding, gf_join(findings, ids.items[i]).s, GF_UNHEEDED) != GF_READ ||
            finding.state != GF_OPEN || !gf_is_set_aside(&finding, rules))
            continue;
        gf_list_add(covered, finding.id);
        ok = gf_finding_mark(&finding, GF_IGNORED, error);
    }
    return ok;
}

bool gf_ignore_finding(gf_list *covered, gf_ignore_rules *rules, const char *path, const char *dir,
                       const char *reason, gf_error *error) {
    GF_AUTO(gf_finding) finding = {0};
    gf_path folder = gf_normal(gf_is_folder(path) ? path : gf_finding_path(dir, path).s);
    if (!gf_is_finding(folder.s))
        return gf_fail(error, "%s: is no finding, here or in %s", path, dir);
    if (gf_finding_read(&finding, folder.s, error) != GF_READ ||
        !add_rule(rules, &finding, reason, error) || !write_file(rules, error))
        return false;
    if (finding.state != GF_OPEN)
        gf_list_add(covered, finding.id);
    return mark_covered(covered, rules, gf_parent(folder.s).s, error);
}
