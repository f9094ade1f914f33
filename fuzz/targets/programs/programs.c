/* The target for users' programs, of any simulation. The environment holds the setup. */
#include "targets/target.h"

#include "campaign/worker_shared.h"
#include "input/generate.h"
#include "subjects/subject_set.h"

static gf_subject_set *set;

bool gf_target_open(gf_test *test, gf_error *error) {
    static gf_setup setup;
    const char *text = getenv(GF_ENV_SETUP);
    json_t *json = json_loads(text ? text : "", 0, NULL);
    bool ok = (json || gf_fail(error, "this target is for `gridfuzz fuzz` to start")) &&
              gf_setup_from_json(&setup, json, error) && (set = gf_subject_set_open(&setup, error));
    json_decref(json);
    if (ok) {
        gf_narrow_for_engines(&set->domain);
        *test = set->test;
    }
    return ok;
}

const uint8_t *gf_target_coverage(size_t *size) {
    *size = set->subject_program.coverage ? GF_COVERAGE_SIZE : 0;
    return set->subject_program.coverage;
}
