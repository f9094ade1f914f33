/* A model in Python has a description, so this host needs no simulation in C, which a library may
 * be unable to hold. */
#include "input/registry.h"

const char gf_program_name[] = "gridfuzz";

const gf_simulation *gf_registered(size_t index) {
    (void)index;
    return NULL;
}
