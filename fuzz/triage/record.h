/* Making a finding of a verdict, and storing it. */
#ifndef GRIDFUZZ_RECORD_H
#define GRIDFUZZ_RECORD_H

#include "compare/signature.h"
#include "explain/explanation.h"
#include "store/finding_folder.h"

/* How a case came to be tried. */
typedef struct {
    gf_name engine, machine;
    uint64_t seed;
} gf_origin;

typedef struct {
    const gf_config *config; /* built */
    const gf_domain *domain;
    const gf_verdict *verdict;
    const gf_case *original; /* before it was shrunk */
    const gf_origin *origin;
    bool unconfirmed, fully_shrunk;
} gf_evidence;

/* Writes a new folder at once: this runs nothing. */
bool gf_record_finding(const char *folder, const gf_evidence *evidence, gf_error *error);
/* Brings that folder up to date, with the one explanation that the terminal shows too. */
bool gf_complete_finding(const char *folder, const gf_evidence *evidence,
                         const gf_explanation *explanation, gf_error *error);

#endif
