/* A user's own flags for C and C++. */
#ifndef GRIDFUZZ_FLAGS_H
#define GRIDFUZZ_FLAGS_H

#include "support/files.h"

/* Splits at blanks outside quotes. Paths become absolute, so that they serve from any folder. */
bool gf_add_flags(gf_list *flags, const char *text, gf_error *error);
/* Adds those that compiling this language takes. The linker gets them all. */
void gf_add_compiler_flags(gf_list *command, const gf_list *flags, bool is_cxx);

/* An object or a library, by its name. */
bool gf_is_object(const char *file);
bool gf_is_assembly(const char *file);
bool gf_is_nasm(const char *file); /* which is assembly too */
bool gf_is_cargo_manifest(const char *file);
bool gf_is_header(const char *file);
/* Whether they name a file of further flags. */
bool gf_flags_hide_flags(const gf_list *flags);
/* Whether they bring in code that the preprocessor does not see. */
bool gf_flags_hide_code(const gf_list *flags);

#endif
