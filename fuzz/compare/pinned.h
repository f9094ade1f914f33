/* An answer that a person saved gets the tolerance that their cases get. */
#ifndef GRIDFUZZ_PINNED_H
#define GRIDFUZZ_PINNED_H

#include "input/domain.h"

/* `pinned` without its titles, and with the separators and letter case of an answer like `model`.
 */
gf_text gf_tidy_pinned(const gf_domain *domain, const gf_text *pinned, const gf_text *model);

#endif
