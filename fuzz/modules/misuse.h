/* Refusing a model while it runs. */
#ifndef GRIDFUZZ_MISUSE_H
#define GRIDFUZZ_MISUSE_H

#include "loop/current_input.h"

/* For what makes the configuration a broken one. It ends the process, since a model may be running.
 */
_Noreturn void gf_refuse_model(gf_current_input *current, const char *format, ...) GF_PRINTF(2);

#endif
