/* What failures must share to be one finding. */
#ifndef GRIDFUZZ_SIGNATURE_H
#define GRIDFUZZ_SIGNATURE_H

#include "compare/verdict.h"

gf_text gf_signature_of(const gf_verdict *verdict, const gf_domain *domain);
/* Whether shrinking leaves the signature as it is. */
bool gf_signature_is_settled(const gf_verdict *verdict);

#endif
