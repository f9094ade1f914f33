#include "store/project.h"

#include "support/tree.h"
#include "system/install.h"

bool gf_write_project(gf_list *written, const char *folder, gf_error *error) {
    static const struct {
        const char *name, *original;
    } files[] = {{"life.json", "life.json"},
                 {"naive.c", "naive.c"},
                 {"bits.c", "bits.c"},
                 {".github/workflows/gridfuzz.yml", "own-code.yml"}};
    for (size_t i = 0; i < GF_COUNT(files); i++)
        if (gf_exists(gf_join(folder, files[i].name).s))
            return gf_fail(error, "%s: is there already, so nothing was written",
                           gf_join(folder, files[i].name).s);
    for (size_t i = 0; i < GF_COUNT(files); i++) {
        gf_path path = gf_join(folder, files[i].name);
        if (!gf_copy_file(path.s, gf_join(gf_data_path("project").s, files[i].original).s,
                          GF_COPY_DURABLY, error))
            return false;
        gf_list_add(written, path.s);
    }
    return true;
}
