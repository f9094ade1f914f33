/* A process holds one copy of a shared library, and one of each C++ inline variable in any of them.
 * Two models that had either in common would not be two implementations. */
#ifndef GRIDFUZZ_SHARED_LIBRARIES_H
#define GRIDFUZZ_SHARED_LIBRARIES_H

#include "executors/build/code.h"

/* The system's libraries may be shared. */
bool gf_check_libraries_are_apart(const gf_code *reference, const gf_code *subject,
                                  gf_error *error);

/* For a fuzz target that runs elsewhere: whether it is a model, with only the system's libraries.
 */
bool gf_check_is_self_contained(const gf_code *code, gf_error *error);

#endif
