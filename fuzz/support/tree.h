/* Whole trees of files. Drafts, which are writes in progress, are no part of one. */
#ifndef GRIDFUZZ_TREE_H
#define GRIDFUZZ_TREE_H

#include "support/files.h"

/* The sorted paths, from `root`, of all files and links below it. A missing root has none. */
bool gf_list_tree(gf_list *paths, const char *root, gf_error *error);

typedef enum {
    GF_COPY_MISSING, /* leaves what is there */
    GF_COPY_ALL,
    GF_COPY_DURABLY, /* all, and waits for the disk */
} gf_copy_mode;

/* Each makes the folders on its way. A program stays one; in a tree, so does a link. */
bool gf_copy_file(const char *to, const char *from, gf_copy_mode mode, gf_error *error);
bool gf_copy_tree(const char *to, const char *from, gf_copy_mode mode, gf_error *error);

/* False too if one cannot be read. */
bool gf_same_content(const char *a, const char *b);
/* Appends "NAME HASH\n", of the file's content. */
bool gf_add_file_hash(gf_text *lines, const char *name, const char *path, gf_error *error);

#endif
