/* What failures must share to be one finding. */
#ifndef GRIDFUZZ_SIGNATURE_H
#define GRIDFUZZ_SIGNATURE_H

#include "compare/executor.h"
#include "input/domain.h"

gf_text gf_signature_of(const gf_failure *failure, const gf_executor *subject, const gf_case *c,
                        const gf_domain *domain);
/* Whether shrinking leaves the signature as it is. */
bool gf_signature_is_settled(const gf_failure *failure, const gf_executor *subject);
/* How a failure looks before its frames are named or its case is shrunk. */
gf_text gf_first_look_of(const gf_failure *failure, const gf_executor *subject, const gf_case *c,
                         const gf_domain *domain);

/* A death's has its cause too, so that ignoring one hides no other in the same function. */
gf_text gf_signature_to_ignore(const char *signature, const char *summary);

/* Whether a signature says nothing of which fault it is, as with a program's wrong answer, a hang
 * or a death without frames. Such a failure is ignored only on the cases that its rule names. */
bool gf_is_ignored_by_case(const char *signature, const char *summary);
/* How a rule names a case, from its text. */
gf_name gf_case_to_ignore(const gf_text *text);

/* Whether a test's `ignored` has a rule for this failure. */
bool gf_has_rule_for(const gf_list *ignored, const gf_failure *failure, const gf_executor *subject,
                     const gf_case *c, const gf_domain *domain);
/* In that list, this joins a signature and a case. */
#define GF_ON_CASE " on "

#endif
