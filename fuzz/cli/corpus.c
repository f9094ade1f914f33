/* gridfuzz corpus: add, merge and minimize. */
#include "cli/cli.h"

#include "campaign/distil.h"
#include "host/install.h"
#include "input/registry.h"
#include "store/seeds.h"
#include "support/suggest.h"

#include <sys/stat.h>

/* An installed corpus is not the user's to change; a checkout's, which the build links to, is. */
static gf_path corpus_folder(const gf_options *options) {
    struct stat status;
    if (options->to)
        return gf_pathf("%s", options->to);
    bool in_checkout = lstat(gf_data_path("corpus").s, &status) == 0 && S_ISLNK(status.st_mode);
    return in_checkout && !options->setup.description ? gf_shipped_corpus() : gf_pathf("corpus");
}

/* CORPUS/SIM, unless the folder given is that already. */
static gf_path folder_for(const char *corpus, const gf_simulation *sim) {
    gf_path real;
    bool is_own = realpath(corpus, real.s) && strcmp(gf_base_name(real.s), sim->name) == 0;
    return is_own ? gf_pathf("%s", corpus) : gf_join(corpus, sim->name);
}

static bool name_case(gf_path *name, const gf_options *options, const gf_case_file *file,
                      gf_error *error) {
    const char *allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.";
    const char *base = gf_base_name(file->file.s);
    if (options->name)
        *name = gf_pathf("%s", options->name);
    else if (file->finding)
        *name = gf_pathf("%s", gf_json_get(file->finding, "id"));
    else if (base[strspn(base, allowed)] || !base[0] || base[0] == '.' || gf_is_content_name(base))
        *name = gf_pathf("case-%06x", (unsigned)(gf_case_hash(&file->input) >> 40));
    else
        *name = gf_pathf(
            "%.*s", (int)(strrchr(base, '.') ? (size_t)(strrchr(base, '.') - base) : strlen(base)),
            base);
    return (!name->s[strspn(name->s, allowed)] && name->s[0] != '.' &&
            !gf_is_content_name(gf_pathf("%s.in", name->s).s)) ||
           gf_fail(error, "'%s' cannot name a case; use letters, digits, '.', '_' and '-'",
                   name->s);
}

static bool add(gf_options *options, gf_error *error) {
    gf_case_file file = {.is_raw = options->raw};
    gf_subject_set *set = NULL;
    gf_path name;
    gf_path written;
    bool ok = gf_expect_operands(options, 1, 1, "a finding or a file", error) &&
              gf_case_file_open(&file, &options->setup, options->operands.items[0], options->dir,
                                error) &&
              name_case(&name, options, &file, error);
    gf_code_free(&options->setup.subject); /* only the reference's answer is needed */
    ok = ok && gf_setup_build(&options->setup, error) &&
         (set = gf_subject_set_open(&options->setup, error)) &&
         gf_corpus_add(&written, set, folder_for(corpus_folder(options).s, options->setup.sim).s,
                       name.s, &file.input, error);
    if (ok)
        printf("Added %s, with the reference's answer beside it.\n", written.s);
    gf_subject_set_close(set);
    gf_case_file_free(&file);
    return ok;
}

/* Of a campaign's folder, only its corpus is taken: its findings are for `add` to name. */
static bool gather(gf_list *files, const gf_options *options, const gf_simulation *sim,
                   gf_error *error) {
    gf_list all = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < options->operands.count; i++) {
        const char *path = options->operands.items[i];
        bool is_campaign = gf_is_folder(gf_join(path, "machines").s);
        ok = gf_find_cases(&all, is_campaign ? gf_join(path, "corpus").s : path, NULL, error);
    }
    for (size_t i = 0; ok && i < all.count; i++) {
        gf_error unknown;
        const gf_simulation *guess =
            gf_guess_simulation(all.items[i], options->setup.sim ? &unknown : error);
        ok = guess || options->setup.sim;
        if (ok && (guess == sim || !guess || options->setup.description))
            gf_list_add(files, all.items[i]);
    }
    gf_list_free(&all);
    return ok;
}

static bool sift_one(size_t *seen, const gf_options *options, const gf_simulation *sim,
                     bool minimize, gf_error *error) {
    gf_path folder = folder_for(corpus_folder(options).s, sim);
    gf_corpus_change change = {0};
    gf_list files = {0};
    gf_setup setup = {0};
    gf_subject_set *set = NULL;
    bool ok = gather(&files, options, sim, error) &&
              gf_setup_for(&setup, &options->setup, sim, error) &&
              (set = gf_subject_set_open(&setup, error)) &&
              gf_corpus_merge(&change, set, folder.s, &files, minimize, error);
    *seen += files.count + change.kept + change.dropped;
    if (ok && change.kept + change.added + change.dropped > 0)
        printf("%s: %zu kept, %zu added, %zu dropped.\n", folder.s, change.kept, change.added,
               change.dropped);
    gf_subject_set_close(set);
    gf_setup_free(&setup);
    gf_list_free(&files);
    return ok;
}

static bool sift(gf_options *options, bool minimize, gf_error *error) {
    if (!gf_expect_operands(options, !minimize, minimize ? 1 : SIZE_MAX,
                            "the cases or campaigns to merge", error))
        return false;
    gf_path named = gf_pathf("%s", options->operands.count ? options->operands.items[0] : "");
    if (minimize && *named.s) {
        options->to = named.s;
        gf_list_free(&options->operands);
    }
    size_t seen = 0;
    bool ok = !options->setup.sim || sift_one(&seen, options, options->setup.sim, minimize, error);
    for (size_t i = 0; ok && !options->setup.sim && gf_registered(i); i++)
        ok = sift_one(&seen, options, gf_registered(i), minimize, error);
    options->to = NULL;
    return ok && (seen > 0 || gf_fail(error, "no case was found; a corpus holds SIM/NAME.in"));
}

static int corpus(gf_options *options, gf_error *error) {
    gf_list actions = {0};
    gf_list_add_words(&actions, "add merge minimize");
    gf_path action = gf_pathf("%s", options->operands.count ? options->operands.items[0] : "");
    bool ok =
        gf_expect_operands(options, 1, SIZE_MAX, "what to do: add, merge or minimize", error) &&
        (gf_list_has(&actions, action.s) || gf_fail_unknown(error, "action", action.s, &actions));
    gf_list_free(&actions);
    if (ok)
        gf_drop_operand(options);
    ok = ok && gf_take_simulation_if_named(options, error) &&
         (strcmp(action.s, "add") == 0 ? add(options, error)
                                       : sift(options, strcmp(action.s, "minimize") == 0, error));
    return ok ? GF_EXIT_CLEAN : GF_EXIT_TROUBLE;
}

const gf_command gf_corpus_command = {
    "corpus", "add|merge|minimize [SIM] [PATH...]",
    "Keep a regression corpus.\n\n"
    "  add FINDING|FILE   promote a case, with the reference's answer\n"
    "  merge PATH...      take in the cases that add coverage or features, from folders or "
    "campaigns\n"
    "  minimize [CORPUS]  drop the cases that add neither\n\n"
    "A case with a name of its own, not a hash, is never dropped.",
    "name to raw dir " GF_SUBJECT_OPTIONS, corpus};
