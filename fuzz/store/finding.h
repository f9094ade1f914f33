/* A finding's folder, DIR/findings/ID. docs/formats.md lists what it holds. */
#ifndef GRIDFUZZ_FINDING_H
#define GRIDFUZZ_FINDING_H

#include "subjects/subject_set.h"

/* How a case came to be tried. */
typedef struct {
    char engine[16];
    char machine[64];
    uint64_t seed;
} gf_origin;

typedef struct {
    const gf_subject_set *set;
    const gf_verdict *verdict; /* of the shrunk case */
    const gf_case *original;
    const gf_origin *origin;
    const gf_list *differing; /* every subject that fails on the shrunk case */
    const char *signature;
    bool fully_shrunk;
} gf_discovery;

/* A fault that returns after its finding was fixed gets the next generation's id. */
gf_name gf_finding_id(const gf_setup *setup, const char *signature, int generation);
gf_path gf_finding_path(const char *dir, const char *id);

/* The folder appears whole or not at all. If another process got there first, its folder stands. */
bool gf_finding_write(const char *folder, const gf_discovery *discovery, gf_error *error);

/* finding.json, having checked that the folder is whole. See gf_json_read for `too_new`. */
json_t *gf_finding_read(const char *folder, bool *too_new, gf_error *error);
/* The setup that it remembers. A user's file that is gone is replaced by the folder's copy. */
bool gf_finding_setup(gf_setup *setup, const json_t *finding, const char *folder, gf_error *error);

bool gf_finding_is_fixed(const char *folder);
bool gf_finding_mark(const char *folder, bool fixed, gf_error *error);

/* What --json says of a finding. */
json_t *gf_finding_brief(const json_t *finding, const char *folder);

#endif
