#include "store/seeds.h"

#include "input/codec.h"
#include "input/generate.h"
#include "input/reader.h"

#include "store/summary.h"
#include "support/escape.h"
#include "system/scratch.h"

#include <unistd.h>

enum { STARTING_CASES = 4 };

static gf_path stored_folder(const gf_seeds *seeds) {
    return gf_seeds_path(seeds->dir, seeds->target.s);
}

/* Whatever the reference says is left out, so that no user's code runs in the supervisor. */
static bool shows_new_situation(gf_seeds *seeds, const gf_case *c) {
    gf_observe(&seeds->observer, c, &(gf_outcome){0});
    return gf_tally_add(&seeds->shown, &seeds->observer) > 0;
}

typedef enum { SEED_ONLY, STORE, STORE_IF_NOVEL } admission;

static bool admit(gf_seeds *seeds, gf_case *c, admission how, gf_error *error) {
    gf_text text = {0};
    gf_fit(c, &seeds->domain);
    gf_encode(&text, &seeds->domain, c);
    gf_name name = gf_content_name(&text);
    uint64_t hash = gf_hash(text.data, text.size);
    bool ok = true;
    if (!gf_hashset_has(&seeds->known, hash) &&
        (shows_new_situation(seeds, c) || how != STORE_IF_NOVEL)) {
        gf_hashset_add(&seeds->known, hash);
        gf_list_add(&seeds->names, name.s);
        ok = gf_write_scratch(gf_join(seeds->local.s, name.s).s, &text, error) &&
             (how == SEED_ONLY ||
              gf_write_scratch(gf_join(stored_folder(seeds).s, name.s).s, &text, error));
        if (ok && how != SEED_ONLY)
            gf_list_add(&seeds->unannounced, name.s);
    }
    gf_text_free(&text);
    return ok;
}

bool gf_seeds_offer(gf_seeds *seeds, const gf_text *bytes, bool sampled, gf_error *error) {
    gf_case c = {0};
    gf_decode(&c, &seeds->domain, bytes->data, bytes->size);
    bool ok = admit(seeds, &c, sampled ? STORE_IF_NOVEL : STORE, error);
    gf_case_free(&c);
    return ok;
}

/* A name that is a hash vouches for the content. Any other file was put there by a person. */
static bool read_stored(gf_case *c, const gf_seeds *seeds, const char *path, gf_error *error) {
    gf_domain any;
    if (!gf_is_content_name(gf_base_name(path)))
        return gf_file_domain(&any, seeds->domain.sim, error) &&
               gf_read_case_file(c, path, &any, error);
    gf_text text = {0};
    bool ok = gf_read_file(&text, path, error) &&
              (strcmp(gf_content_name(&text).s, gf_base_name(path)) == 0 ||
               gf_fail(error, "%s: is damaged: its content does not match its name", path));
    if (ok)
        gf_decode(c, &seeds->domain, text.data, text.size);
    gf_text_free(&text);
    return ok;
}

static bool load(gf_seeds *seeds, const char *path, bool ours, gf_error *error) {
    gf_case c = {0};
    gf_error why;
    bool ok = read_stored(&c, seeds, path, &why)
                  ? admit(seeds, &c, SEED_ONLY, error)
                  : !ours || gf_set_aside(seeds->dir, path, why.message, error);
    gf_case_free(&c);
    return ok;
}

bool gf_seeds_import(gf_seeds *seeds, const char *name, gf_error *error) {
    if (!gf_is_content_name(name) || gf_hashset_has(&seeds->known, strtoull(name, NULL, 16)))
        return true;
    size_t before = seeds->names.count;
    bool ok = load(seeds, gf_join(stored_folder(seeds).s, name).s, false, error);
    seeds->imported += (int64_t)(seeds->names.count - before);
    return ok;
}

static bool load_folder(gf_seeds *seeds, const char *folder, bool ours, gf_error *error) {
    gf_list names = {0};
    bool ok = gf_list_folder(&names, folder, error);
    for (size_t i = 0; ok && i < names.count && !gf_stop_signal; i++) {
        if (seeds->progress)
            seeds->progress(seeds->domain.sim->name, (int64_t)seeds->names.count,
                            "read from the corpus");
        if (gf_ends_with(names.items[i], ".in"))
            ok = load(seeds, gf_join(folder, names.items[i]).s, ours, error);
    }
    gf_list_free(&names);
    return ok;
}

/* An edit to a limit gives the same code another target, whose cases are as good as before. */
static bool load_related(gf_seeds *seeds, const gf_config *config, gf_error *error) {
    GF_AUTO(gf_summary) summary = {0};
    GF_AUTO(gf_text) subject = {0};
    gf_escape_plain(&subject, gf_code_name(&config->subject),
                    strlen(gf_code_name(&config->subject)));
    gf_summarize(&summary, seeds->dir, NULL, GF_UNHEEDED);
    for (size_t i = 0; i < summary.targets.count; i++) {
        const gf_target_counts *other = &summary.targets.items[i];
        if (strcmp(other->sim.s, config->sim_name.s) == 0 &&
            strcmp(other->subject.s, gf_string(&subject)) == 0 &&
            strcmp(other->name.s, seeds->target.s) != 0 &&
            !load_folder(seeds, gf_seeds_path(seeds->dir, other->name.s).s, false, error))
            return false;
    }
    return true;
}

/* AFL++ cannot start from nothing. A time limit wants the largest cases first. */
static bool add_starting_cases(gf_seeds *seeds, const gf_config *config, gf_error *error) {
    enum { SHORTEST_RUN = 2 }; /* its first case is small, and the next ones are the largest */
    gf_case c = {0};
    bool ok = true;
    int64_t run = config->resources.time_limit > 0 ? SHORTEST_RUN : GF_LONG_RUN;
    for (int i = 0; ok && i < STARTING_CASES; i++) {
        gf_generate(&c, &seeds->domain, 0, i, run);
        ok = admit(seeds, &c, SEED_ONLY, error);
    }
    gf_case_free(&c);
    return ok;
}

bool gf_seeds_open(gf_seeds *seeds, const char *dir, const gf_config *config,
                   gf_case_progress *progress, gf_error *error) {
    memset(seeds, 0, sizeof *seeds);
    seeds->progress = progress;
    seeds->dir = dir;
    seeds->target = gf_config_target(config);
    if (!gf_config_domain(&seeds->domain, config, error))
        return false;
    gf_narrow_for_engines(&seeds->domain);
    return gf_observer_init(&seeds->observer, &seeds->domain, error) &&
           gf_scratch_folder(&seeds->local, "seeds", error) &&
           gf_make_folders(stored_folder(seeds).s, error) &&
           add_starting_cases(seeds, config, error) &&
           load_folder(seeds, gf_join(gf_corpus_to_read(config).s, config->sim->name).s, false,
                       error) &&
           load_folder(seeds, gf_join(GF_LOCAL_CORPUS, config->sim->name).s, false, error) &&
           load_folder(seeds, stored_folder(seeds).s, true, error) &&
           load_related(seeds, config, error);
}

void gf_seeds_free(gf_seeds *seeds) {
    gf_list_free(&seeds->names);
    gf_list_free(&seeds->unannounced);
    gf_hashset_free(&seeds->known);
}

bool gf_seeds_lay_out(const gf_seeds *seeds, const char *folder, size_t most, gf_rng *rng,
                      gf_error *error) {
    if (!gf_make_folders(folder, error))
        return false;
    for (size_t i = 0; i < seeds->names.count; i++) {
        const char *name = seeds->names.items[i];
        if (i >= STARTING_CASES && gf_random(rng) % seeds->names.count >= most)
            continue;
        if (link(gf_join(seeds->local.s, name).s, gf_join(folder, name).s) != 0)
            return gf_fail_errno(error, "write", gf_join(folder, name).s);
    }
    return true;
}
