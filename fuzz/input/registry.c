#include "input/registry.h"

#include <string.h>

const gf_simulation *gf_registered_named(const char *name) {
    for (size_t i = 0; gf_registered(i); i++)
        if (strcmp(gf_registered(i)->name, name) == 0)
            return gf_registered(i);
    return NULL;
}
