/* A failure between being seen and being a finding. Meanwhile it is kept in DIR/pending, so that no
 * end of the run, however sudden, loses it. */
#ifndef GRIDFUZZ_PENDING_H
#define GRIDFUZZ_PENDING_H

#include "triage/record.h"

typedef struct {
    gf_text input;      /* a case's text */
    gf_failure failure; /* GF_PASS if the case is only to be tried */
    int subject;        /* its id, or GF_UNKNOWN_ID */
    bool confirmed;     /* where it was seen, so that nothing can excuse it now */
    gf_origin origin;
    gf_name saved; /* its folder in DIR/pending, or "" */
} gf_pending_failure;

gf_pending_failure gf_pending_of(const gf_verdict *verdict, const gf_domain *domain,
                                 gf_origin origin);
void gf_pending_failure_free(gf_pending_failure *seen);

bool gf_save_pending(gf_pending_failure *seen, const gf_config *config, const char *dir,
                     gf_error *error);
void gf_drop_saved(gf_pending_failure *seen, const char *dir);

/* The id that a finding's subject has in this configuration, if it has one. */
int gf_subject_id_of(const gf_finding *finding, const gf_config *config);
/* What stands for the subject where it is not known. */
gf_executor gf_unknown_executor(void);

#endif
