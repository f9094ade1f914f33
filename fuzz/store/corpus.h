/* A regression corpus: CORPUS/SIM/NAME.in, with the reference's answer in NAME.out.
 *
 * A case whose name is a hash of its content is there for coverage, and may be dropped. Any other
 * name marks a regression case, which never is. */
#ifndef GRIDFUZZ_CORPUS_H
#define GRIDFUZZ_CORPUS_H

#include "store/case_file.h"

/* Tells how far long work on a simulation's cases has come. */
typedef void gf_case_progress(const char *sim, int64_t cases, const char *doing);

gf_name gf_content_name(const gf_text *text);
bool gf_is_content_name(const char *name);

/* The corpus that is read and the one that is written, when none is named. */
gf_path gf_corpus_to_read(const gf_config *config);
gf_path gf_corpus_to_write(const gf_config *config);
/* CORPUS/SIM, unless `corpus` is that already. */
gf_path gf_corpus_folder(const char *corpus, const gf_simulation *sim);

/* Adds a file, or every NAME.in below a folder. With `sim`, other simulations' folders are left. */
bool gf_find_cases(gf_list *files, const char *path, const gf_simulation *sim, gf_error *error);
/* The cases of `sim` among `paths`, to be merged into a corpus. `config` is as the user gave it. */
bool gf_gather_cases(gf_list *files, const gf_list *paths, const gf_config *config,
                     const gf_simulation *sim, gf_error *error);

/* The name under which a case is promoted. `wanted` may be NULL. */
bool gf_name_case(gf_path *name, const gf_case_file *file, const char *wanted, gf_error *error);
bool gf_holds_other_case(const char *path, const gf_config *config, const gf_case *c);
/* Removes NAME.in and its answer. */
bool gf_remove_case(const char *path, gf_error *error);

#endif
