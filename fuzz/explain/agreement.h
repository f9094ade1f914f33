/* Who agrees with whom, where subjects run side by side. */
#ifndef GRIDFUZZ_AGREEMENT_H
#define GRIDFUZZ_AGREEMENT_H

#include "executors/executor_set.h"

/* Runs the configuration's peers on the verdict's case, and adds each one's name to one of the
 * lists. `sentence` gets them all, grouped by their answers. With no peers, it does nothing. */
void gf_ask_peers(gf_text *sentence, gf_list *differing, gf_list *passing,
                  const gf_executor_set *set, const gf_verdict *verdict);

#endif
