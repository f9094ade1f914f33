/* A lone target for a model where there is no gridfuzz to start it, as under ClusterFuzzLite.
 * scripts/build-model-fuzzer puts its description and its two modules in the folder NAME.files. */
#include "targets/target.h"

#include "description/description.h"
#include "modules/heap.h"
#include "support/files.h"

#ifndef GF_TOLERANCE
#define GF_TOLERANCE 0
#define GF_REJECTS false
#endif

static gf_executor *add_side(gf_local_set *local, const char *files, bool is_reference) {
    gf_path folder = gf_join(files, is_reference ? "reference" : "subject");
    gf_path module = gf_join(folder.s, "module.so");
    return gf_add_model(
        local, (gf_model_file){module.s, folder.s, is_reference ? "the reference" : "the subject",
                               "", .is_reference = is_reference,
                               .filters = local->domain.is_selective || local->test.symmetries});
}

bool gf_target_open(gf_test *test, gf_local_set *local, gf_error *error) {
    gf_watch_for_lost_blocks(false); /* a set-up's and the reference's are no findings */
    gf_path files = gf_pathf("%s.files", gf_own_executable().s);
    gf_description *described = gf_description_read(gf_join(files.s, "input.json").s, error);
    if (!described || !gf_domain_init(&local->domain, &described->sim, GF_SCOPE_JUDGE, "", error))
        return false;
    gf_open_local_set(local, NULL);
    local->domain.is_selective = GF_REJECTS;
    local->test.symmetries = described->symmetries;
    local->test.properties = GF_ALL_PROPERTIES;
    add_side(local, files.s, true);
    add_side(local, files.s, false)->seek_lost_memory = gf_seek_lost_memory;
    local->test.comparator.tolerance = local->current->checks.tolerance = GF_TOLERANCE;
    *test = local->test;
    return true;
}
