/* A failure in a line or two, whether it is a finding or a file that fails: what every format
 * lists. Its strings are safe to print. */
#ifndef GRIDFUZZ_BRIEF_H
#define GRIDFUZZ_BRIEF_H

#include "explain/explanation.h"
#include "report/words.h"
#include "store/finding_folder.h"

typedef struct {
    const gf_finding *finding; /* NULL for a file, which has: */
    gf_culprit culprit;
    const char *sim;
    gf_kind kind;
    gf_text id, summary, file, repro;
} gf_brief;

typedef struct {
    gf_brief *items;
    size_t count;
} gf_briefs;

/* The finding must outlive the list. Each returns the brief, which lasts until the next is added.
 */
gf_brief *gf_add_finding_brief(gf_briefs *briefs, const gf_finding *finding);
gf_brief *gf_add_file_brief(gf_briefs *briefs, const gf_invocation *invocation, const char *file,
                            const char *sim, gf_culprit culprit, const char *summary);
gf_briefs gf_briefs_of(const gf_findings *findings);
void gf_briefs_free(gf_briefs *briefs);

#endif
