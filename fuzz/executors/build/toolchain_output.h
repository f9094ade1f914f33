/* Reading what gcc, clang and nm print. */
#ifndef GRIDFUZZ_TOOLCHAIN_OUTPUT_H
#define GRIDFUZZ_TOOLCHAIN_OUTPUT_H

#include "support/base.h"

/* Adds the files, other than system headers, that the line markers of preprocessed text name. */
void gf_list_included_files(gf_list *files, const gf_text *preprocessed);
/* The same from a rule for make, as `nasm -M` writes it. */
void gf_list_prerequisites(gf_list *files, const gf_text *rule);

/* Ends them before the first error that has been said already. */
void gf_cut_repeated_errors(gf_text *diagnostics);
size_t gf_count_errors(const gf_text *diagnostics);
/* Its line, without the file's folder. */
gf_name gf_first_error(const gf_text *diagnostics);
bool gf_says_void_main(const gf_text *diagnostics);

/* Whether objects, as `nm --format=sysv` lists them, use what runtime/rewind.c cannot put back. */
bool gf_symbols_outlast_a_case(const gf_text *symbols);

/* The functions of a model that they define, as in "start show". One that C++ has taken for a
 * function of another type is listed as "?step". */
gf_name gf_list_model_functions(const gf_text *symbols);

#endif
