#include "executors/build/cache.h"

#include "support/tree.h"
#include "system/install.h"
#include "system/scratch.h"

#include <sys/auxv.h>
#include <unistd.h>
#if defined(__x86_64__)
#include <cpuid.h>
#endif

#define MANIFEST "manifest"

static gf_name cpu_folder(void) {
    unsigned long facts[6] = {getauxval(AT_HWCAP), getauxval(AT_HWCAP2)};
#if defined(__x86_64__)
    unsigned basic[4] = {0};
    unsigned extended[4] = {0};
    __get_cpuid(1, &basic[0], &basic[1], &basic[2], &basic[3]);
    __get_cpuid_count(7, 0, &extended[0], &extended[1], &extended[2], &extended[3]);
    facts[2] = basic[0]; /* the model */
    facts[3] = basic[2];
    facts[4] = extended[1];
    facts[5] = extended[2];
#endif
    return gf_namef("cpu-%s", gf_short_hash(gf_hash(facts, sizeof facts)).s);
}

bool gf_find_cache(gf_path *cache, gf_error *error) {
    const char *xdg = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    gf_path base = xdg && *xdg ? gf_pathf("%s", xdg) : gf_join(home ? home : "/dev/null", ".cache");
    *cache = gf_absolute(gf_pathf("%s/gridfuzz/%s", base.s, cpu_folder().s).s);
    return (gf_make_folders(cache->s, error) && access(cache->s, W_OK) == 0) ||
           gf_scratch_folder(cache, "build", error);
}

static bool describe_tree(gf_text *lines, const char *folder, gf_error *error) {
    GF_AUTO(gf_list) files = {0};
    bool ok = gf_list_tree(&files, folder, error);
    for (size_t i = 0; ok && i < files.count; i++) {
        gf_path path = gf_join(folder, files.items[i]);
        if (strcmp(files.items[i], MANIFEST) == 0)
            continue;
        gf_text_puts(lines, access(path.s, X_OK) == 0 ? "x " : "- ");
        ok = gf_add_file_hash(lines, files.items[i], path.s, error);
    }
    return ok;
}

static bool is_whole(const char *folder) {
    GF_AUTO(gf_text) stored = {0};
    GF_AUTO(gf_text) actual = {0};
    return gf_read_file(&stored, gf_join(folder, MANIFEST).s, GF_UNHEEDED) && stored.size > 0 &&
           describe_tree(&actual, folder, GF_UNHEEDED) && gf_text_equal(&stored, &actual);
}

bool gf_cache_open(gf_cache_entry *entry, const gf_text *key, bool afresh, gf_error *error) {
    gf_path cache;
    if (!gf_find_cache(&cache, error))
        return false;
    entry->path =
        gf_pathf("%s/%016llx", cache.s, (unsigned long long)gf_hash(key->data, key->size));
    bool is_there = gf_exists(entry->path.s);
    entry->found = is_there && !afresh && is_whole(entry->path.s);
    entry->replaces = is_there;
    return entry->found || gf_begin_folder(&entry->draft, entry->path.s, error);
}

bool gf_cache_commit(gf_cache_entry *entry, gf_error *error) {
    GF_AUTO(gf_text) manifest = {0};
    bool complete = describe_tree(&manifest, entry->draft.s, error) &&
                    gf_write_scratch(gf_join(entry->draft.s, MANIFEST).s, &manifest, error);
    if (complete && entry->replaces &&
        !(is_whole(entry->path.s) &&
          gf_same_content(gf_join(entry->path.s, MANIFEST).s, gf_join(entry->draft.s, MANIFEST).s)))
        gf_remove_tree(entry->path.s);
    return gf_commit_folder(entry->draft.s, entry->path.s, complete, error);
}

void gf_cache_entry_free(gf_cache_entry *entry) {
    if (*entry->draft.s)
        gf_remove_tree(entry->draft.s);
    *entry = (gf_cache_entry){0};
}

void gf_add_words_to_key(gf_text *key, const gf_list *words) {
    for (size_t i = 0; i < words->count; i++)
        gf_text_add(key, words->items[i], strlen(words->items[i]) + 1);
}

bool gf_add_runtime_to_key(gf_text *key, gf_error *error) {
    return describe_tree(key, gf_data_path("runtime").s, error);
}

bool gf_cache_text(gf_path *path, const char *name, const gf_text *text, gf_error *error) {
    GF_AUTO(gf_cache_entry) entry = {0};
    GF_AUTO(gf_text) key = gf_textf("%s\n%s", name, gf_string(text));
    if (!gf_cache_open(&entry, &key, false, error))
        return false;
    *path = gf_join(entry.path.s, name);
    return entry.found || (gf_write_scratch(gf_join(entry.draft.s, name).s, text, error) &&
                           gf_cache_commit(&entry, error));
}
