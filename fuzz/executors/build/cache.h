/* Built things, kept under a key of everything that went into them, in a folder for each kind of
 * CPU: a home may be shared by unlike machines. Where it cannot be written, a scratch folder does.
 */
#ifndef GRIDFUZZ_CACHE_H
#define GRIDFUZZ_CACHE_H

#include "support/files.h"

typedef struct {
    gf_path path;  /* where it is, or will be */
    gf_path draft; /* where to make it, unless it was found */
    bool found;
    bool replaces; /* one that is there */
} gf_cache_entry;

bool gf_find_cache(gf_path *cache, gf_error *error);

/* An entry that is damaged is not found, and nor is any with `afresh`. */
bool gf_cache_open(gf_cache_entry *entry, const gf_text *key, bool afresh, gf_error *error);
/* Puts the draft in place. An entry with the same content stays, as another run may be using it. */
bool gf_cache_commit(gf_cache_entry *entry, gf_error *error);
/* Removes a draft that is left. */
void gf_cache_entry_free(gf_cache_entry *entry);

/* A file of this name that holds the text, and outlasts the run. */
bool gf_cache_text(gf_path *path, const char *name, const gf_text *text, gf_error *error);

/* Each with its NUL. */
void gf_add_words_to_key(gf_text *key, const gf_list *words);
/* Adds the runtime's sources to a key. */
bool gf_add_runtime_to_key(gf_text *key, gf_error *error);

#endif
