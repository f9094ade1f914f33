#include "score/foreign_code.h"

#include "executors/build/snapshot.h"
#include "input/registry.h"
#include "score/samples.h"
#include "support/hashset.h"

#include <math.h>

enum { CASES = 150, SECONDS = 10 };

/* What one side's first cases reach. */
typedef struct {
    gf_hashset edits, functions, files;
} reach;

static void reach_free(reach *r) {
    gf_hashset_free(&r->edits);
    gf_hashset_free(&r->functions);
    gf_hashset_free(&r->files);
}

static uint64_t key_of(uint64_t number) {
    return gf_hash(&number, sizeof number);
}

static bool shares_a_file(const gf_scoring *s) {
    const gf_code *reference = &s->config->reference;
    for (size_t i = 0; *reference->snapshot.s && i < s->edits->count; i++)
        if (s->records[i].is_wanted &&
            gf_exists(gf_snapshot_path(reference, s->edits->items[i].file).s))
            return true;
    return false;
}

/* Nothing tells whether a table is read. */
static void note_reached(reach *r, const gf_edit *edit) {
    if (!gf_hashset_add(&r->edits, key_of(edit->point)) ||
        gf_kind_of_point(edit->point) == GF_POINT_ENTRY)
        return;
    gf_hashset_add(&r->functions, key_of(edit->function));
    gf_hashset_add(&r->files, gf_hash_string(edit->file));
}

static bool survey(reach *r, const gf_scoring *s, const gf_config *config,
                   const gf_executable *build, gf_error *error) {
    GF_AUTO(gf_trials) trials = {0};
    GF_AUTO(gf_samples) samples = {0};
    GF_AUTO(gf_sample) sample = {0};
    const gf_list no_corpus = {0};
    double deadline = gf_now() + fmin(SECONDS, (s->deadline - gf_now()) / 8);
    if (!gf_trials_open(&trials, config, build, s->edits, error))
        return false;
    gf_samples_open(&samples, &trials, &no_corpus, s->plan->seed, CASES);
    while (gf_has_more_samples(&samples) && !gf_stop_signal &&
           (gf_now() < deadline || r->edits.count == 0) && gf_has_time(s)) {
        bool is_of_use = false;
        if (!gf_next_sample(&samples, &sample, &is_of_use, error))
            return false;
        for (size_t i = 0; is_of_use && i < s->edits->count; i++)
            if (sample.reach[i])
                note_reached(r, &s->edits->items[i]);
    }
    return true;
}

/* One file may hold both sides. So of what both have built, the subject's own is what only it
 * reaches, and the rest of any function that only it runs. */
bool gf_leave_out_shared_code(gf_scoring *s, gf_error *error) {
    GF_AUTO(gf_executable) build = {0};
    GF_AUTO(gf_edits) of_reference = {0};
    GF_AUTO(reach) ours = {0};
    GF_AUTO(reach) theirs = {0};
    gf_config mirror = *s->config;
    gf_path list;
    mirror.subject = mirror.reference;
    if (!shares_a_file(s))
        return true;
    if (!gf_build_editable(&build, &list, &mirror, error) ||
        !gf_read_edits(&of_reference, list.s, error) ||
        !survey(&ours, s, s->config, s->build, error) ||
        !survey(&theirs, s, &mirror, &build, error))
        return false;
    for (size_t i = 0; i < s->edits->count; i++) {
        uint64_t edit = key_of(s->edits->items[i].point);
        uint64_t function = key_of(s->edits->items[i].function);
        bool is_ours =
            gf_hashset_has(&ours.edits, edit) || (gf_hashset_has(&ours.functions, function) &&
                                                  !gf_hashset_has(&theirs.functions, function));
        if (gf_find_edit(&of_reference, s->edits->items[i].point) != GF_NONE)
            s->records[i].is_wanted &= is_ours && !gf_hashset_has(&theirs.edits, edit);
    }
    return true;
}

bool gf_leave_out_other_simulations(gf_scoring *s, gf_error *error) {
    GF_AUTO(reach) ours = {0};
    if (gf_is_given(&s->config->subject) || !gf_registered(1))
        return true;
    if (!survey(&ours, s, s->config, s->build, error))
        return false;
    for (size_t i = 0; i < s->edits->count; i++)
        s->records[i].is_wanted &=
            gf_hashset_has(&ours.files, gf_hash_string(s->edits->items[i].file));
    return true;
}
