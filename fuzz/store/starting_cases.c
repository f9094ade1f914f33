#include "store/starting_cases.h"

#include "compare/remarks.h"
#include "input/codec.h"
#include "input/reader.h"
#include "store/config.h"
#include "store/corpus.h"
#include "store/paths.h"

#include <unistd.h>

static gf_path unfinished_folder(const char *dir, const gf_config *config) {
    return gf_join(gf_join(dir, GF_UNFINISHED).s, gf_config_target(config).s);
}

/* `taken` gets the files of those that are added, and may be NULL. */
static bool add_folder(gf_list *texts, gf_list *taken, const char *folder, const gf_config *config,
                       gf_error *error) {
    GF_AUTO(gf_list) files = {0};
    GF_AUTO(gf_case) c = {0};
    GF_AUTO(gf_text) text = {0};
    gf_domain any;
    gf_domain domain;
    if (!gf_is_folder(folder))
        return true;
    if (!gf_find_cases(&files, folder, NULL, error) || !gf_file_domain(&any, config->sim, error) ||
        !gf_config_domain(&domain, config, error))
        return false;
    for (size_t i = 0; i < files.count; i++) {
        gf_error why;
        if (!gf_read_case_file(&c, files.items[i], &any, &why)) {
            gf_remark(config->remarks.s, "a stored case was left out: %s", why.message);
        } else if (gf_contains(&domain, &c)) {
            gf_encode(&text, &domain, &c);
            gf_list_add(texts, gf_string(&text));
            if (taken)
                gf_list_add(taken, files.items[i]);
        }
    }
    return true;
}

bool gf_read_starting_cases(gf_starting_cases *cases, const char *dir, const gf_config *config,
                            gf_error *error) {
    return add_folder(&cases->texts, &cases->unfinished, unfinished_folder(dir, config).s, config,
                      error) &&
           add_folder(&cases->texts, NULL, gf_join(GF_LOCAL_CORPUS, config->sim->name).s, config,
                      error);
}

void gf_starting_cases_free(gf_starting_cases *cases) {
    gf_list_free(&cases->texts);
    gf_list_free(&cases->unfinished);
}

bool gf_keep_unfinished(const char *dir, const gf_config *config, const gf_text *text,
                        gf_error *error) {
    gf_path folder = unfinished_folder(dir, config);
    return gf_make_folders(folder.s, error) &&
           gf_write_file(gf_join(folder.s, gf_content_name(text).s).s, text, error);
}

void gf_forget_unfinished(gf_starting_cases *cases, int64_t taken) {
    while (cases->forgotten < gf_min(taken, (int64_t)cases->unfinished.count))
        unlink(cases->unfinished.items[cases->forgotten++]);
}
