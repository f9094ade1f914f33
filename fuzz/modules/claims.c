#include "modules/claims.h"

#include "modules/misuse.h"
#include "runtime/protocol.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

gf_speaker gf_speaking;

static void note_broken(gf_claims *claims, const char *property, const char *detail,
                        bool needs_no_opening) {
    for (int i = 0; i < claims->broken_count; i++)
        if (strcmp(claims->broken[i].name, property) == 0)
            return;
    if (claims->broken_count == (int)GF_COUNT(claims->broken))
        return;
    struct gf_broken_property *broken = &claims->broken[claims->broken_count++];
    gf_format(broken->name, sizeof broken->name, "%s", property);
    gf_format(broken->detail, sizeof broken->detail, "%s", detail);
    broken->needs_no_opening = needs_no_opening;
    broken->step = gf_max(0, gf_speaking.current->step);
    broken->other_move = gf_speaking.current->other_move;
}

void gf_note_property(bool holds, const char *property, const char *detail) {
    struct gf_property_count *count = gf_property_named(&gf_speaking.current->properties, property);
    if (!count)
        gf_refuse_model(gf_speaking.current,
                        "calls gf_expect with '%.200s'; a model has at most %d properties, each "
                        "with one name of at most %d bytes",
                        property, GF_MOST_PROPERTIES, GF_LONGEST_PROPERTY);
    *(gf_speaking.is_reference ? &count->by_reference : &count->by_subject) +=
        gf_speaking.is_counted;
    if (!holds)
        note_broken(gf_speaking.claims, property, detail, false);
}

void gf_note_broken_rule(const char *property, const char *detail) {
    note_broken(gf_speaking.claims, property, detail, true);
}

static void expect(bool holds, const char *property) {
    gf_note_property(holds, property ? property : "", "");
}

static void reject(const char *why) {
    if (!gf_speaking.may_reject)
        gf_refuse_model(
            gf_speaking.current,
            "calls gf_reject outside gridfuzz_start; to keep a move out, do not list it");
    gf_claims *claims = gf_speaking.claims;
    size_t size = 0;
    for (; !claims->is_rejected && why && why[size] && size < sizeof claims->why - 1; size++)
        claims->why[size] = why[size];
    if (!claims->is_rejected)
        claims->why[size] = '\0';
    claims->is_rejected = true;
}

/* It goes where sanitizers report, as a warm host keeps no standard error. Its name comes first. */
static void uncaught(const char *site, const char *summary) {
    int report =
        openat(GF_REPORT_DESCRIPTOR, "1-uncaught", O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    dprintf(report < 0 ? STDERR_FILENO : report, GF_UNCAUGHT "%s\n%s\n", site, summary);
}

const gf_listener gf_listener_of_models = {expect, reject, uncaught};

void gf_end_by_claims(gf_result *result, const gf_claims *claims, const gf_list *ignored) {
    for (size_t i = 0; result->ending.kind == GF_PASS &&
                       i < gf_shorter((size_t)claims->broken_count, GF_COUNT(claims->broken));
         i++) {
        const struct gf_broken_property *broken = &claims->broken[i];
        gf_name name = gf_namef("%.*s", GF_LONGEST_PROPERTY, broken->name);
        if (ignored && gf_list_has(ignored, gf_namef(GF_IGNORED_PROPERTY "%s", name.s).s))
            continue;
        gf_name opening =
            gf_namef("the property '%s' does not hold%s", name.s, *broken->detail ? ": " : "");
        gf_set_failure(&result->ending, GF_PROPERTY, name.s, "%s%.*s",
                       broken->needs_no_opening ? "" : opening.s, (int)sizeof broken->detail,
                       broken->detail);
        gf_set_step_and_move(&result->ending, broken->step, &broken->other_move);
    }
}

void gf_end_by_rejection(gf_result *result, const gf_claims *claims) {
    if (result->ending.kind != GF_PASS || !claims->is_rejected)
        return;
    gf_set_failure(&result->ending, GF_MISMATCH, GF_SITE_REJECT,
                   "%s rejects a case that was accepted: %.*s", result->outcome.solver,
                   (int)sizeof claims->why, claims->why);
    gf_set_step(&result->ending, 0);
}
