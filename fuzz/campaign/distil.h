/* Keeping a regression corpus: CORPUS/SIM/NAME.in, with the reference's answer in NAME.out.
 *
 * A case whose name is a hash of its content is there for coverage, and may be dropped. Any other
 * name marks a regression case, which never is. */
#ifndef GRIDFUZZ_DISTIL_H
#define GRIDFUZZ_DISTIL_H

#include "testing/replay.h"

/* Writes NAME.out and then NAME.in. It refuses to replace a different case. */
bool gf_corpus_add(gf_path *written, gf_subject_set *set, const char *folder, const char *name,
                   const gf_case *c, gf_error *error);

typedef struct {
    size_t added, dropped, kept;
} gf_corpus_change;

/* Adds those of `files` that are named, that fail, or that show an edge or a feature that the
 * folder lacks. With `minimize`, the folder's own unnamed cases have to earn their place too. */
bool gf_corpus_merge(gf_corpus_change *change, gf_subject_set *set, const char *folder,
                     const gf_list *files, bool minimize, gf_error *error);

#endif
