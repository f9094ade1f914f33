/* Paths, folders, and the one way to write a file. */
#ifndef GRIDFUZZ_FILES_H
#define GRIDFUZZ_FILES_H

#include "support/base.h"

#include <limits.h>

/* A path by value, and nothing but a path. One that does not fit stays too long to open, so it
 * fails where it is used. */
typedef struct {
    char s[PATH_MAX + 1];
} gf_path;

gf_path gf_pathf(const char *format, ...) GF_PRINTF(1);
gf_path gf_join(const char *folder, const char *name);
gf_path gf_absolute(const char *path);
/* An absolute path without "." and "..", by its text alone. */
gf_path gf_normal(const char *path);
gf_path gf_parent(const char *path);
const char *gf_base_name(const char *path);
/* From the name's last dot on, or "". */
const char *gf_extension(const char *path);
gf_path gf_with_extension(const char *path, const char *extension);
/* The path from the working directory if it lies below it, for showing to people. */
gf_path gf_relative(const char *path);
gf_path gf_own_executable(void);
/* Finds a program as the shell would. */
bool gf_which(gf_path *found, const char *program);

/* Machines that share a folder may share process ids too, so this is random. */
unsigned long long gf_unique_number(void);

bool gf_exists(const char *path);
bool gf_is_folder(const char *path);
bool gf_is_file(const char *path); /* a regular one */
bool gf_make_folders(const char *path, gf_error *error);
/* A new folder whose name starts with `prefix`. */
bool gf_make_unique_folder(gf_path *made, const char *prefix, gf_error *error);
/* A folder is written as a hidden draft beside it, and then put in place if `complete`. If another
 * process has made it meanwhile, that one stands. */
bool gf_begin_folder(gf_path *draft, const char *path, gf_error *error);
bool gf_commit_folder(const char *draft, const char *path, bool complete, gf_error *error);
/* The sorted names in a folder, without those that start with a dot. A missing folder has none. */
bool gf_list_folder(gf_list *names, const char *path, gf_error *error);
/* Makes `path`, and the folders on its way, a link to `target`, unless something is there. */
bool gf_make_link(const char *path, const char *target, gf_error *error);
/* Follows no link. What cannot be removed stays. */
void gf_remove_tree(const char *path);

/* Replaces `text` with at most `most` bytes from the start of the file. */
bool gf_read_start(gf_text *text, const char *path, size_t most, gf_error *error);
/* Refuses a file of 1 GB, and 32 MB from a pipe or a device, which may never end. */
bool gf_read_file(gf_text *text, const char *path, gf_error *error);
/* Appends all of an open file. */
void gf_read_descriptor(gf_text *text, int descriptor);
bool gf_read_exactly(int descriptor, void *data, size_t size);
bool gf_write_all(int descriptor, const void *data, size_t size);

/* How reading a stored file went. One that a later release wrote must be left alone. */
typedef enum { GF_READ, GF_DAMAGED, GF_TOO_NEW } gf_read_status;

/* The file is whole or untouched, whenever the program or the machine stops. */
bool gf_write_file(const char *path, const gf_text *text, gf_error *error);
/* The same without waiting for the disk, for files that can be made again. */
bool gf_write_scratch(const char *path, const gf_text *text, gf_error *error);

#endif
