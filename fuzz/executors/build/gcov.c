#include "executors/build/gcov.h"

#include "executors/build/flags.h"
#include "executors/build/instrumented.h"
#include "executors/build/objects.h"

/* gcov wants an object's notes beside its counts, under the same name. */
static bool link_notes(const gf_code *code, gf_attempt attempt, const char *folder,
                       gf_error *error) {
    for (size_t i = 0; i < code->units.count; i++) {
        gf_object object;
        if (gf_is_object(code->units.items[i]) || gf_is_assembly(code->units.items[i]))
            continue;
        if (!gf_compile_object(&object, &(gf_unit){code, attempt, code->units.items[i]}, error))
            return false;
        gf_path entry = gf_parent(object.file.s);
        if (!gf_make_link(gf_pathf("%s/%s.gcno", folder, gf_base_name(entry.s)).s,
                          gf_join(entry.s, GF_GCOV_NOTES).s, error))
            return false;
    }
    return true;
}

/* Without optimization every line is its own, but some code links only once it is inlined. */
bool gf_build_for_gcov(gf_executable *counting, gf_build *build, const char *folder,
                       gf_error *error) {
    static const char *const levels[] = {"-O0", "-O1"};
    const gf_code *code = build->code;
    for (size_t i = 0; i < GF_COUNT(levels); i++) {
        gf_attempt attempt = gf_attempt_for_lines(code, levels[i]);
        if (!gf_build_instrumented(counting, code, build->sim, attempt, error))
            continue;
        counting->reuse = GF_REUSE_NOTHING; /* counts are written when a process ends */
        if (code->is_model)                 /* the case comes as a program's does */
            gf_list_add(&counting->plain, "/dev/stdin");
        gf_list_addf(&counting->environment, "GCOV_PREFIX=%s", folder);
        gf_list_add(&counting->environment, "GCOV_PREFIX_STRIP=0");
        return link_notes(code, attempt, folder, error);
    }
    return false;
}

bool gf_take_gcov_counts(gf_text *counts, const char *folder, gf_error *error) {
    GF_AUTO(gf_list) names = {0};
    gf_list command = {0};
    bool ok = gf_list_folder(&names, folder, error);
    gf_list_add_words(&command, "gcov -t");
    for (size_t i = 0; i < names.count; i++)
        if (gf_ends_with(names.items[i], ".gcno"))
            gf_list_add(&command, names.items[i]);
    if (gf_build_step(counts, &command, folder, error))
        return ok;
    return counts->size > 0 &&
           gf_fail(error, "gcov fails, as it does if it is not of gcc's version: %.*s",
                   (int)strcspn(counts->data, "\n"), counts->data);
}
