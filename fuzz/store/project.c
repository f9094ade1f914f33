#include "store/project.h"

#include "host/install.h"
#include "support/tree.h"

bool gf_write_project(gf_list *written, const char *folder, gf_error *error) {
    static const char *const files[] = {"life.json", "naive.c", "bits.c",
                                        ".github/workflows/gridfuzz.yml"};
    for (size_t i = 0; i < GF_COUNT(files); i++)
        if (gf_exists(gf_join(folder, files[i]).s))
            return gf_fail(error, "%s: is there already, so nothing was written",
                           gf_join(folder, files[i]).s);
    for (size_t i = 0; i < GF_COUNT(files); i++) {
        gf_path path = gf_join(folder, files[i]);
        if (!gf_copy_file(path.s, gf_join(gf_data_path("project").s, gf_base_name(files[i])).s,
                          GF_COPY_DURABLY, error))
            return false;
        gf_list_add(written, path.s);
    }
    return true;
}
