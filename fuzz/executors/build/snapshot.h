/* The user's files as a run first read them, so that an edit changes nothing in mid-run.
 *
 * It is a scratch folder with two trees, in which each file lies under its absolute path. One has
 * the user's files. The other, the overlay, has what a language needs in their place or beside
 * them. Any process of the run may add a file; the first copy stands. */
#ifndef GRIDFUZZ_SNAPSHOT_H
#define GRIDFUZZ_SNAPSHOT_H

#include "executors/build/code.h"

/* Each takes an absolute path of the user's. "/" gives the tree itself. */
gf_path gf_snapshot_path(const gf_code *code, const char *path);
gf_path gf_overlay_path(const gf_code *code, const char *path);

bool gf_snapshot_add(const gf_code *code, const char *path, gf_error *error);
/* Fails unless the file is still as the snapshot has it: for what a compiler has read in place. */
bool gf_snapshot_verify(const gf_code *code, const char *path, gf_error *error);
/* Copies the files, and the overlay over them. */
bool gf_snapshot_lay_out(const gf_code *code, const char *root, gf_error *error);

/* Whether the files that are known so far have the same contents, whatever their names. */
bool gf_have_same_files(const gf_code *a, const gf_code *b);

/* Changes when any file of the code does. Findings store it, so how it is made must stay. */
uint64_t gf_code_hash(const gf_code *code);

/* Copies a file unless it is there, or a folder without what it holds. */
bool gf_copy_entry(const char *to, const char *from, gf_error *error);

#endif
