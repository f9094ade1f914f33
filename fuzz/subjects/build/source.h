/* What the text of a user's source says, without a parser for its language. */
#ifndef GRIDFUZZ_SOURCE_H
#define GRIDFUZZ_SOURCE_H

#include "subjects/build/code.h"

/* The source as UTF-8. Korean editors save CP949, which Python and Java refuse. */
bool gf_source_as_utf8(gf_text *converted, const gf_text *source);

bool gf_source_matches(const gf_text *source, const char *pattern, gf_text *last_group);

/* Adds a file, and the headers that it includes in quotes. */
void gf_list_with_headers(gf_list *files, const char *path);

/* Adds to the code the names of the files that may stand in for standard input and output. */
void gf_find_data_files(gf_code *code, const gf_text *source);

#endif
