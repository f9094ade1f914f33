/* Which code gets a build with MSan. It must see every write, or it reports on right code. */
#ifndef GRIDFUZZ_MSAN_H
#define GRIDFUZZ_MSAN_H

#include "executors/build/code.h"

/* Unlike that of a simulation's own solvers, it has MSan's runtime and no instrumented code. */
#define GF_MSAN_HOST_OF_MODELS "msan-models"

/* By its files' names and its flags: a subject that is all C, with no library of its own. */
bool gf_may_suit_msan(const gf_code *code);

/* The first word in the user's part of the preprocessor's output by which it writes to memory
 * behind MSan's back, or "". */
gf_name gf_word_hidden_from_msan(const gf_text *preprocessed);

#endif
