#include "testing/triage.h"

#include "input/codec.h"
#include "input/reader.h"
#include "input/shrink.h"

enum { SMALL = 12, FLAKY_TRIES = 8 };

static bool unless_broken(const gf_verdict *verdict, gf_error *error) {
    return verdict->failure.kind != GF_BROKEN || gf_fail(error, "%s", verdict->failure.summary);
}

bool gf_examine(gf_verdict *verdict, const gf_match *match, const gf_case *c, gf_error *error) {
    if (!gf_judge(verdict, match, c))
        gf_confirm(verdict, match);
    return unless_broken(verdict, error);
}

void gf_list_differing(gf_list *names, const gf_arena *arena, const gf_verdict *verdict) {
    gf_verdict other = {0};
    for (size_t i = 0; i < arena->ran.count && verdict->subject != &arena->reference; i++) {
        gf_match match = gf_arena_only(arena, arena->ran.items[i]);
        match.properties = GF_NO_PROPERTIES;
        match.care = verdict->failure.kind == GF_HANG ? GF_HURRIED : GF_QUICK;
        if (strcmp(arena->ran.items[i], verdict->subject->name) == 0 ||
            !gf_judge(&other, &match, &verdict->witness))
            gf_list_add(names, arena->ran.items[i]);
    }
    gf_verdict_free(&other);
}

/* The ways in which a shrunk case has stayed large, or "". */
static gf_path extremes_of(const gf_case *c, const gf_domain *domain) {
    bool tall = c->rows > gf_max(SMALL, domain->rows.min);
    bool wide = c->columns > gf_max(SMALL, domain->columns.min);
    bool late = domain->clock >= 0 &&
                c->header[domain->clock] > gf_max(SMALL, domain->limits[domain->clock].min);
    return gf_pathf("%s%s%s", tall ? " tall" : "", wide ? " wide" : "", late ? " late" : "");
}

/* Names the first subject that fails and not all of them, so that machines with different CPUs
 * agree. A fault that needs a large case goes by that alone: its cases shrink to many shapes. */
static gf_path signature_of(const gf_verdict *verdict, const gf_domain *domain) {
    const gf_failure *failure = &verdict->failure;
    const char *subject = verdict->subject->name;
    if (gf_is_death(failure->kind))
        return gf_pathf("death of %s in %s", subject, failure->site);
    if (failure->kind != GF_MISMATCH || verdict->subject->is_program)
        return gf_pathf("%s of %s: %s", gf_kind_name(failure->kind), subject, failure->site);
    gf_path extremes = extremes_of(&verdict->witness, domain);
    if (*extremes.s)
        return gf_pathf("mismatch of %s: only when%s", subject, extremes.s);
    return gf_pathf("mismatch of %s: %s; %s", subject, failure->site,
                    domain->sim->phase ? domain->sim->phase(&verdict->witness) : "any phase");
}

/* Sets the id: of the open finding with this signature, or else the one that a new one gets. */
static bool look_up(gf_ruling *ruling, gf_arena *arena, const char *dir, const char *signature,
                    gf_error *error) {
    for (int generation = 0;; generation++) {
        ruling->id = gf_finding_id(arena->setup, signature, generation);
        gf_path folder = gf_finding_path(dir, ruling->id.s);
        ruling->is_new = !gf_exists(folder.s);
        if (ruling->is_new)
            return true;
        bool damaged = false;
        if (!gf_finding_is_fixed(folder.s) && !gf_recheck(arena, folder.s, &damaged, error) &&
            !damaged)
            return false;
        if (!damaged && !gf_finding_is_fixed(folder.s))
            return true;
    }
}

static bool record(gf_ruling *ruling, gf_arena *arena, gf_verdict *verdict, const gf_origin *origin,
                   const char *dir, double shrink_seconds, gf_error *error) {
    /* Where shrinking cannot change the signature, a known one saves the trouble. */
    bool settled = verdict->failure.kind != GF_MISMATCH || verdict->subject->is_program;
    if (settled && !look_up(ruling, arena, dir, signature_of(verdict, &arena->domain).s, error))
        return false;
    if (settled && !ruling->is_new)
        return true;
    gf_case original = {0};
    gf_list differing = {0};
    gf_case_copy(&original, &verdict->witness);
    bool fully_shrunk = gf_shrink_verdict(verdict, &arena->match, shrink_seconds);
    gf_path signature = signature_of(verdict, &arena->domain);
    bool ok = look_up(ruling, arena, dir, signature.s, error);
    if (ok && ruling->is_new) {
        gf_list_differing(&differing, arena, verdict);
        gf_discovery discovery = {arena,      verdict,     &original,   origin,
                                  &differing, signature.s, fully_shrunk};
        ok = gf_finding_write(gf_finding_path(dir, ruling->id.s).s, &discovery, error);
    }
    gf_case_free(&original);
    gf_list_free(&differing);
    return ok;
}

/* The suspect passes now, but was seen to fail. */
static void keep_as_flaky(gf_verdict *verdict, gf_arena *arena, const gf_match *match,
                          const gf_suspect *suspect, const gf_case *c) {
    bool of_reference = match->subject_count == 0;
    verdict->subject = of_reference ? &arena->reference : match->subjects[0];
    gf_case_copy(&verdict->witness, c);
    verdict->failure = suspect->failure;
    gf_call_flaky(&verdict->failure);
}

/* A stray read on every case must not hide the wrong answers of another fault. One counts as apart
 * from the death if all other builds give it alike; the verdict then becomes that mismatch. */
static void look_behind_death(gf_verdict *verdict, const gf_match *match, const gf_case *c) {
    gf_verdict first = {0};
    gf_verdict later = {0};
    bool alike = true;
    for (size_t i = 0; alike && i < match->subject_count; i++) {
        if (match->subjects[i] == verdict->subject)
            continue;
        gf_match one = gf_narrow(match, match->subjects[i], GF_MISMATCH);
        gf_verdict *mine = first.subject ? &later : &first;
        if (!gf_judge(mine, &one, c))
            gf_confirm(mine, &one);
        alike = mine->failure.kind == GF_MISMATCH &&
                strcmp(mine->failure.summary, first.failure.summary) == 0 &&
                gf_text_equal(&mine->actual.outcome.answer, &first.actual.outcome.answer);
    }
    if (alike && first.subject)
        gf_swap_verdicts(verdict, &first);
    gf_verdict_free(&first);
    gf_verdict_free(&later);
}

bool gf_triage(gf_ruling *ruling, gf_arena *arena, const gf_suspect *suspect, const char *dir,
               double shrink_seconds, gf_error *error) {
    *ruling = (gf_ruling){0};
    gf_case c = {0};
    gf_verdict verdict = {0};
    gf_decode(&c, &arena->domain, suspect->input.data, suspect->input.size);
    gf_match match = *suspect->subject.s ? gf_arena_only(arena, suspect->subject.s) : arena->match;
    /* A worker dies of no wrong answer, so one must not stand in for what it did die of. */
    match.deaths_only = !*suspect->subject.s;
    if (suspect->failure.kind != GF_PROPERTY && !match.deaths_only)
        match.properties = GF_NO_PROPERTIES;
    bool ok = gf_examine(&verdict, &match, &c, error);
    if (ok && suspect->failure.kind == GF_MISMATCH && gf_is_death(verdict.failure.kind))
        look_behind_death(&verdict, &match, &c);
    bool was_seen = suspect->failure.kind != GF_PASS && suspect->failure.kind != GF_HANG;
    /* A worker's word alone is not enough against a program: it may have failed only warm. */
    bool needs_plain_run = match.subject_count > 0 && match.subjects[0]->is_program &&
                           suspect->failure.kind != GF_FLAKY;
    if (ok && verdict.failure.kind == GF_PASS && was_seen && !needs_plain_run)
        keep_as_flaky(&verdict, arena, &match, suspect, &c);
    if (ok && verdict.failure.kind != GF_PASS)
        ok = record(ruling, arena, &verdict, &suspect->origin, dir, shrink_seconds, error);
    gf_case_free(&c);
    gf_verdict_free(&verdict);
    return ok;
}

gf_match gf_match_of_finding(const gf_arena *arena, const json_t *finding) {
    gf_match match = gf_arena_only(arena, gf_json_get(finding, "subject"));
    bool is_mismatch = strcmp(gf_json_get(finding, "kind"), "mismatch") == 0;
    for (size_t i = 0; is_mismatch && i < match.subject_count; i++) {
        if (strcmp(match.subjects[i]->build, gf_json_get(finding, "build")) == 0) {
            match.subjects[0] = match.subjects[i];
            match.subject_count = 1;
        }
    }
    return match;
}

/* A pass proves nothing if this CPU cannot run what failed, or of a flaky finding in the same code.
 */
static bool can_acquit(const gf_arena *arena, const json_t *finding) {
    gf_path code = gf_pathf("%016llx", (unsigned long long)gf_setup_code_hash(arena->setup));
    const char *build = gf_json_get(finding, "build");
    return !gf_list_has(&arena->not_run, gf_json_get(finding, "subject")) &&
           (!*build || gf_list_has(&arena->builds, build)) &&
           (strcmp(gf_json_get(finding, "kind"), "flaky") != 0 ||
            strcmp(gf_json_get(finding, "code"), code.s) != 0);
}

bool gf_recheck(gf_arena *arena, const char *folder, bool *damaged, gf_error *error) {
    bool too_new = false;
    gf_domain any;
    gf_case c = {0};
    gf_verdict verdict = {0};
    json_t *finding = gf_finding_read(folder, &too_new, error);
    bool ok = finding && gf_file_domain(&any, arena->setup->sim, error) &&
              gf_read_case_file(&c, gf_join(folder, "case.in").s, &any, error);
    *damaged = !ok && !too_new;
    const char *kind = gf_json_get(finding, "kind");
    /* Another fault, in another subject or of another kind, must not keep this finding open. */
    gf_match match = gf_match_of_finding(arena, finding);
    match.deaths_only = strcmp(kind, "mismatch") != 0 && strcmp(kind, "flaky") != 0;
    if (strcmp(kind, "property") != 0)
        match.properties = GF_NO_PROPERTIES;
    int tries = strcmp(kind, "flaky") == 0 ? FLAKY_TRIES : 1;
    for (; ok && tries > 0 && verdict.failure.kind == GF_PASS; tries--)
        ok = gf_examine(&verdict, &match, &c, error);
    if (ok && (verdict.failure.kind != GF_PASS || can_acquit(arena, finding)))
        ok = gf_finding_mark(folder, verdict.failure.kind == GF_PASS, error);
    json_decref(finding);
    gf_case_free(&c);
    gf_verdict_free(&verdict);
    return ok;
}
