/* Whether a call keeps the registers that its caller may rely on. Only assembly can fail to. */
#ifndef GRIDFUZZ_REGISTERS_H
#define GRIDFUZZ_REGISTERS_H

#include <gridfuzz/call.h>

#define GF_KEPT_REGISTERS "callee-saved registers are kept"

/* Returns the name of one that it has lost, or NULL. Only x86-64 is checked. */
const char *gf_call_and_check_registers(gf_call_function *function, const gf_argument *arguments);

#endif
