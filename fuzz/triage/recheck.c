#include "triage/recheck.h"

#include "compare/confirm.h"
#include "executors/build/flags.h"
#include "executors/models/data_files.h"
#include "input/codec.h"
#include "input/reader.h"
#include "store/ignore_file.h"
#include "triage/triage.h"

enum { FLAKY_TRIES = 20, SAME_CODE_TRIES = 8, SHRINK_SECONDS = 10 };

typedef struct {
    gf_rechecked *result;
    gf_executor_set *set;
    const gf_recheck_plan *plan;
} rechecking;

static bool is_over(void) {
    return gf_stop_signal || gf_has_cut_off_a_run();
}

/* No edit to the other side can mend one that fails by chance. */
static bool is_same_code(const gf_finding *finding, const gf_config *config) {
    if (gf_has_data_changed(finding->data_files))
        return false;
    if (finding->kind == GF_FLAKY && finding->blamed_hash)
        return finding->blamed_hash == gf_hash_of_side(config, gf_is_in_reference(finding));
    return finding->code_hash == gf_config_code_hash(config);
}

/* Where nothing was changed, a pass is more likely luck than a fix. */
int gf_tries_for(const gf_finding *finding, const gf_config *config) {
    if (finding->state != GF_OPEN)
        return 1;
    if (finding->kind == GF_FLAKY)
        return FLAKY_TRIES;
    return is_same_code(finding, config) ? SAME_CODE_TRIES : 1;
}

static bool may_read_unseen_files(const gf_finding *finding, const gf_code *code) {
    return !finding->data_files && gf_list_has(&code->functions, "setup");
}

/* Of a source, all that it depends on is known. So if nothing has changed, it fails by chance. */
bool gf_passes_by_luck(const gf_finding *finding, const gf_config *config) {
    const gf_config *then = &finding->config;
    bool is_all_known = (config->subject.kind == GF_SOURCE || config->subject.kind == GF_LINK) &&
                        config->reference.kind != GF_COMMAND && !gf_is_of_time(finding->kind) &&
                        config->checker.kind != GF_COMMAND &&
                        !may_read_unseen_files(finding, &config->subject) &&
                        !may_read_unseen_files(finding, &config->reference) &&
                        !gf_flags_hide_code(&config->subject.all_flags) &&
                        gf_text_equal(&then->description, &config->description) &&
                        then->resources.memory == config->resources.memory &&
                        then->resources.output == config->resources.output;
    return finding->state == GF_OPEN && is_same_code(finding, config) &&
           (finding->kind == GF_FLAKY || is_all_known);
}

static bool can_run_what_failed(const gf_finding *finding, const gf_executor_set *set) {
    bool has_build = !*finding->build || gf_list_has(&set->builds, finding->build);
    return gf_is_in_reference(finding) ||
           (has_build && !gf_list_has(&set->not_run, finding->subject));
}

typedef enum { TESTABLE, BEYOND_THE_LIMITS, NO_LONGER_LEGAL, UNREADABLE } reach;

static bool read_under(gf_case *c, const char *path, const gf_simulation *sim, gf_error *why) {
    gf_domain any;
    return gf_file_domain(&any, sim, why) && gf_read_case_file(c, path, &any, why);
}

/* A case that only --limit keeps out is still the code's to get right. */
static reach read_case(gf_case *c, const char *path, const gf_finding *finding,
                       const gf_executor_set *set, gf_error *why) {
    const gf_config *config = set->config;
    gf_domain usual;
    if (read_under(c, path, config->sim, why)) {
        if (gf_executor_set_refuses(set, c, why))
            return NO_LONGER_LEGAL;
        if (!gf_has_given_code(config) || gf_contains(&set->domain, c) ||
            (gf_domain_init(&usual, config->sim, GF_SCOPE_JUDGE, NULL, why) &&
             gf_contains(&usual, c)))
            return TESTABLE;
        return config->described ? NO_LONGER_LEGAL : BEYOND_THE_LIMITS;
    }
    GF_AUTO(gf_config) then = {0};
    bool was_legal = config->described &&
                     gf_config_complete(&then, &finding->config, GF_UNHEEDED) &&
                     read_under(c, path, then.sim, GF_UNHEEDED);
    return was_legal ? NO_LONGER_LEGAL : UNREADABLE;
}

/* Fixed means that the case passes whole: with every subject, in every build, warm and plain. */
static bool try_whole(gf_verdict *verdict, const gf_finding *finding, const gf_executor_set *set,
                      const gf_case *c, int tries, gf_error *error) {
    bool of_users_reference = gf_is_in_reference(finding) && gf_is_given(&set->config->reference);
    gf_test test = of_users_reference ? gf_test_of_subject(set, GF_REFERENCE_ID) : set->test;
    if (finding->kind == GF_SLOW && test.time_limit == 0)
        test.time_limit = finding->config.resources.time_limit;
    for (; tries > 0 && gf_passed(verdict); tries--)
        if (!gf_examine(verdict, &test, c, GF_AUDIT_EVERY_BUILD, error))
            return false;
    return true;
}

static gf_origin origin_of(const gf_finding *finding) {
    return (gf_origin){gf_namef("%s", finding->engine), {""}, finding->seed};
}

/* Its other cases may show another fault, which must not be closed with it. */
static bool save_what_else_fails(const rechecking *r, const gf_finding *finding, gf_error *error) {
    GF_AUTO(gf_list) files = {0};
    bool ok = gf_list_other_cases(&files, finding->folder.s, error);
    for (size_t i = 0; ok && i < files.count; i++) {
        GF_AUTO(gf_case) c = {0};
        GF_AUTO(gf_verdict) verdict = {0};
        gf_error why;
        if (read_case(&c, files.items[i], finding, r->set, &why) != TESTABLE)
            continue;
        if (!try_whole(&verdict, finding, r->set, &c, 1, error))
            return false;
        if (gf_passed(&verdict))
            continue;
        GF_AUTO(gf_pending_failure)
        seen = gf_pending_of(&verdict, &r->set->domain, origin_of(finding));
        seen.confirmed = true;
        ok = gf_save_pending(&seen, r->set->config, r->plan->dir, error);
    }
    return ok;
}

static void tell(const rechecking *r, gf_list *list, const char *id, const char *state) {
    if (list && gf_list_has(list, id))
        return;
    if (list)
        gf_list_add(list, id);
    r->plan->announce(id, state);
}

static bool retry(const rechecking *r, gf_finding *finding, const gf_case *c, gf_error *error) {
    GF_AUTO(gf_verdict) verdict = {0};
    const gf_config *config = r->set->config;
    const char *id = gf_base_name(finding->folder.s);
    bool was_open = finding->state == GF_OPEN;
    if (!try_whole(&verdict, finding, r->set, c, gf_tries_for(finding, config), error))
        return false;
    bool is_own_reference = gf_relation_to(finding, config) == GF_SAME_CODE;
    if (!gf_passed(&verdict) && (was_open || is_own_reference)) {
        gf_name state = gf_namef("is still there, now as a %s", gf_kind_name(verdict.failure.kind));
        if (!was_open || verdict.failure.kind == finding->kind)
            state = gf_namef(was_open ? "is still there" : "is back");
        tell(r, &r->result->open, id, state.s);
        return gf_finding_mark(finding, GF_OPEN, error);
    }
    if (finding->state == GF_FIXED || (!was_open && !is_own_reference))
        return true;
    if (!is_own_reference && !gf_has_reference(config)) {
        tell(r, &r->result->open, id, "cannot be tried without its reference, and stays open");
        return true;
    }
    if (!is_own_reference) {
        tell(r, &r->result->untested, id, "passes with this reference, but is open under another");
        return save_what_else_fails(r, finding, error);
    }
    bool by_luck = gf_passes_by_luck(finding, config);
    if (by_luck || !can_run_what_failed(finding, r->set)) {
        tell(r, &r->result->open, id,
             by_luck ? "passes now, but stays open until the code changes, or you delete its folder"
                     : "cannot be tried here in the build that showed it, and stays open");
        return gf_finding_mark(finding, GF_OPEN, error);
    }
    tell(r, &r->result->newly_fixed, id, "is fixed");
    return save_what_else_fails(r, finding, error) && gf_finding_mark(finding, GF_FIXED, error);
}

static bool resume_triage(const rechecking *r, const gf_finding *pending, const gf_case *c,
                          gf_error *error) {
    const gf_config *config = r->set->config;
    GF_AUTO(gf_pending_failure)
    seen = {.subject = gf_subject_id_of(pending, config),
            .confirmed = !pending->unconfirmed_site,
            .origin = origin_of(pending),
            .saved = gf_namef("%s", gf_base_name(pending->folder.s))};
    gf_encode(&seen.input, &r->set->domain, c);
    /* What other code did is no failure of this code; its case is only tried. */
    if (is_same_code(pending, config))
        gf_set_failure(&seen.failure, pending->kind,
                       seen.confirmed ? "" : pending->unconfirmed_site, "%s", pending->summary);
    else
        seen.subject = GF_UNKNOWN_ID;
    gf_triage_result outcome;
    if (!gf_triage(&outcome, r->set, &seen,
                   &(gf_triage_plan){r->plan->dir, gf_budget_of(SHRINK_SECONDS), NULL}, error))
        return false;
    if (*outcome.id.s)
        tell(r, &r->result->open, outcome.id.s, "is made from a case that an earlier run kept");
    else if (*seen.saved.s)
        tell(r, &r->result->open, seen.saved.s, "is open, and there was no time to try it again");
    return true;
}

static bool leave_untested(const rechecking *r, gf_finding *finding, reach how, gf_error *error) {
    const char *id = gf_base_name(finding->folder.s);
    if (finding->state != GF_OPEN)
        return true;
    if (!save_what_else_fails(r, finding, error))
        return false;
    if (how == BEYOND_THE_LIMITS) {
        tell(r, &r->result->untested, id, "is open, but its case is outside these limits");
        return true;
    }
    tell(r, NULL, id, "is obsolete: the description no longer allows its case");
    return gf_finding_mark(finding, GF_OBSOLETE, error);
}

/* A finding of other code, or a damaged one, may be of this code under another name. So its case is
 * tried, and a failure becomes a finding of this code's own. */
static bool try_its_case(const rechecking *r, const char *folder, gf_error *error) {
    GF_AUTO(gf_case) c = {0};
    if (is_over() ||
        !read_under(&c, gf_join(folder, GF_FINDING_CASE).s, r->set->config->sim, GF_UNHEEDED) ||
        !gf_contains(&r->set->domain, &c))
        return true;
    GF_AUTO(gf_pending_failure) seen = {.subject = GF_UNKNOWN_ID, .origin.engine = {"check"}};
    gf_encode(&seen.input, &r->set->domain, &c);
    gf_triage_result outcome;
    if (!gf_triage(&outcome, r->set, &seen,
                   &(gf_triage_plan){r->plan->dir, gf_budget_of(SHRINK_SECONDS), NULL}, error))
        return false;
    if (*outcome.id.s)
        tell(r, &r->result->open, outcome.id.s,
             gf_namef("is new: this code too fails the case of %s", gf_base_name(folder)).s);
    return true;
}

static bool follow_rules(gf_finding *finding, const gf_config *config, gf_error *error) {
    bool is_set_aside = gf_is_set_aside(finding, config->rules);
    if (finding->state != (is_set_aside ? GF_OPEN : GF_IGNORED))
        return true;
    return gf_finding_mark(finding, is_set_aside ? GF_IGNORED : GF_OPEN, error);
}

static bool revisit(const rechecking *r, const char *folder, bool is_pending, gf_error *error) {
    GF_AUTO(gf_finding) finding = {0};
    GF_AUTO(gf_case) c = {0};
    gf_error why;
    gf_read_status status = gf_finding_read(&finding, folder, &why);
    if (status == GF_TOO_NEW)
        return gf_fail(error, "%s", why.message);
    if (status == GF_READ && gf_relation_to(&finding, r->set->config) == GF_UNRELATED)
        return finding.state != GF_OPEN || try_its_case(r, folder, error);
    if (finding.state == GF_IGNORED)
        return true;
    reach how = status == GF_READ
                    ? read_case(&c, gf_finding_case(&finding).s, &finding, r->set, &why)
                    : UNREADABLE;
    if (how == UNREADABLE)
        return try_its_case(r, folder, error) &&
               gf_set_aside(r->plan->dir, folder, why.message, error);
    if (how != TESTABLE)
        return leave_untested(r, &finding, how, error);
    /* Triage would fit a case to the limits, and would drop one that another reference forgives. */
    if (is_pending && gf_contains(&r->set->domain, &c) &&
        gf_relation_to(&finding, r->set->config) == GF_SAME_CODE)
        return resume_triage(r, &finding, &c, error);
    if (!is_over() && retry(r, &finding, &c, error))
        return true;
    if (!is_over())
        return false;
    if (finding.state == GF_OPEN)
        tell(r, &r->result->open, gf_base_name(folder), "is open, and was not tried again");
    return true;
}

/* All follow the rules before any is tried, since another's case may lead to one that reopens. */
static bool follow_rules_in(const rechecking *r, const char *folder, bool is_pending,
                            gf_error *error) {
    GF_AUTO(gf_finding) finding = {0};
    (void)is_pending;
    return gf_finding_read(&finding, folder, GF_UNHEEDED) != GF_READ ||
           gf_relation_to(&finding, r->set->config) == GF_UNRELATED ||
           follow_rules(&finding, r->set->config, error);
}

static bool visit_all(const rechecking *r,
                      bool (*visit)(const rechecking *, const char *, bool, gf_error *),
                      gf_error *error) {
    static const char *const parts[] = {GF_FINDINGS, GF_PENDING};
    bool ok = true;
    for (size_t part = 0; ok && part < GF_COUNT(parts); part++) {
        GF_AUTO(gf_list) ids = {0};
        gf_path folder = gf_join(r->plan->dir, parts[part]);
        ok = gf_list_part(&ids, r->plan->dir, parts[part], error);
        for (size_t i = 0; ok && i < ids.count; i++)
            ok = visit(r, gf_join(folder.s, ids.items[i]).s, part == 1, error);
    }
    return ok;
}

bool gf_recheck_all(gf_rechecked *result, gf_executor_set *set, const gf_recheck_plan *plan,
                    gf_error *error) {
    rechecking r = {result, set, plan};
    return visit_all(&r, follow_rules_in, error) && visit_all(&r, revisit, error);
}

void gf_rechecked_free(gf_rechecked *result) {
    gf_list_free(&result->open);
    gf_list_free(&result->newly_fixed);
    gf_list_free(&result->untested);
}
