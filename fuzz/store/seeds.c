#include "store/seeds.h"

#include "host/install.h"
#include "input/codec.h"
#include "input/generate.h"
#include "input/reader.h"

#include <unistd.h>

enum { HASH_DIGITS = 16, STARTING_CASES = 4 };

gf_name gf_content_name(const gf_text *text) {
    gf_name name;
    gf_format(name.s, sizeof name.s, "%016llx.in",
              (unsigned long long)gf_hash(gf_string(text), text->size));
    return name;
}

bool gf_is_content_name(const char *name) {
    return strspn(name, "0123456789abcdef") == HASH_DIGITS &&
           strcmp(name + HASH_DIGITS, ".in") == 0;
}

static gf_path stored_folder(const gf_pool *pool) {
    return gf_pathf("%s/corpus/%s", pool->dir, pool->target.s);
}

/* Whatever the reference says is left out, so that no user's code runs in the supervisor. */
static bool shows_new_feature(gf_pool *pool, const gf_case *c) {
    gf_observe(&pool->observer, c, &(gf_outcome){0});
    return gf_tally_add(&pool->shown, &pool->observer) > 0;
}

typedef enum { SEED_ONLY, STORE, STORE_IF_NOVEL } admission;

static bool admit(gf_pool *pool, gf_case *c, admission how, gf_error *error) {
    gf_text text = {0};
    gf_fit(c, &pool->domain);
    gf_encode(&text, &pool->domain, c);
    gf_name name = gf_content_name(&text);
    uint64_t hash = gf_hash(text.data, text.size);
    bool ok = true;
    if (!gf_hashset_has(&pool->known, hash) &&
        (shows_new_feature(pool, c) || how != STORE_IF_NOVEL)) {
        gf_hashset_add(&pool->known, hash);
        gf_list_add(&pool->seeds, name.s);
        ok = gf_write_scratch(gf_join(pool->local.s, name.s).s, &text, error) &&
             (how == SEED_ONLY ||
              gf_write_scratch(gf_join(stored_folder(pool).s, name.s).s, &text, error));
        if (ok && how != SEED_ONLY)
            gf_list_addf(&pool->unannounced, "%s %s", pool->target.s, name.s);
    }
    gf_text_free(&text);
    return ok;
}

bool gf_pool_offer(gf_pool *pool, const gf_text *bytes, bool choosy, gf_error *error) {
    gf_case c = {0};
    gf_decode(&c, &pool->domain, bytes->data, bytes->size);
    bool ok = admit(pool, &c, choosy ? STORE_IF_NOVEL : STORE, error);
    gf_case_free(&c);
    return ok;
}

/* A name that is a hash vouches for the content. Any other file was put there by a person. */
static bool read_stored(gf_case *c, const gf_pool *pool, const char *path, gf_error *error) {
    gf_domain any;
    if (!gf_is_content_name(gf_base_name(path)))
        return gf_file_domain(&any, pool->domain.sim, error) &&
               gf_read_case_file(c, path, &any, error);
    gf_text text = {0};
    bool ok = gf_read_file(&text, path, error) &&
              (strcmp(gf_content_name(&text).s, gf_base_name(path)) == 0 ||
               gf_fail(error, "%s: is damaged: its content does not match its name", path));
    if (ok)
        gf_decode(c, &pool->domain, text.data, text.size);
    gf_text_free(&text);
    return ok;
}

static bool load(gf_pool *pool, const char *path, bool ours, gf_error *error) {
    gf_case c = {0};
    gf_error why;
    bool ok = read_stored(&c, pool, path, &why)
                  ? admit(pool, &c, SEED_ONLY, error)
                  : !ours || gf_set_aside(pool->dir, path, why.message, error);
    gf_case_free(&c);
    return ok;
}

bool gf_pool_import(gf_pool *pool, const char *name, gf_error *error) {
    if (!gf_is_content_name(name) || gf_hashset_has(&pool->known, strtoull(name, NULL, 16)))
        return true;
    size_t before = pool->seeds.count;
    bool ok = load(pool, gf_join(stored_folder(pool).s, name).s, false, error);
    pool->imported += (int64_t)(pool->seeds.count - before);
    return ok;
}

static bool load_folder(gf_pool *pool, const char *folder, bool ours, gf_error *error) {
    gf_list names = {0};
    bool ok = gf_list_folder(&names, folder, error);
    for (size_t i = 0; ok && i < names.count; i++)
        if (gf_ends_with(names.items[i], ".in"))
            ok = load(pool, gf_join(folder, names.items[i]).s, ours, error);
    gf_list_free(&names);
    return ok;
}

/* AFL++ cannot start from nothing. */
static bool add_starting_cases(gf_pool *pool, gf_error *error) {
    gf_case c = {0};
    bool ok = true;
    for (uint64_t i = 0; ok && i < STARTING_CASES; i++) {
        gf_generate(&c, &pool->domain, 0, i);
        ok = admit(pool, &c, SEED_ONLY, error);
    }
    gf_case_free(&c);
    return ok;
}

bool gf_pool_open(gf_pool *pool, const char *dir, const gf_setup *setup, gf_error *error) {
    memset(pool, 0, sizeof *pool);
    pool->dir = dir;
    pool->target = gf_setup_target(setup);
    if (!gf_setup_domain(&pool->domain, setup, error))
        return false;
    gf_narrow_for_engines(&pool->domain);
    return gf_observer_init(&pool->observer, &pool->domain, error) &&
           gf_scratch_folder(&pool->local, "pool", error) &&
           gf_make_folders(stored_folder(pool).s, error) && add_starting_cases(pool, error) &&
           (setup->description ||
            load_folder(pool, gf_join(gf_data_path("corpus").s, setup->sim->name).s, false,
                        error)) &&
           load_folder(pool, stored_folder(pool).s, true, error);
}

void gf_pool_close(gf_pool *pool) {
    gf_list_free(&pool->seeds);
    gf_list_free(&pool->unannounced);
    gf_hashset_free(&pool->known);
}

bool gf_pool_lay_out(const gf_pool *pool, const char *folder, size_t most, gf_rng *rng,
                     gf_error *error) {
    if (!gf_make_folders(folder, error))
        return false;
    for (size_t i = 0; i < pool->seeds.count; i++) {
        const char *name = pool->seeds.items[i];
        if (i >= STARTING_CASES && gf_random(rng) % pool->seeds.count >= most)
            continue;
        if (link(gf_join(pool->local.s, name).s, gf_join(folder, name).s) != 0)
            return gf_fail_errno(error, "write", gf_join(folder, name).s);
    }
    return true;
}
