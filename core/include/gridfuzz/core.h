/* Choosing a back end of the simulation core.
 *
 * Every call of the core takes a back end first, then what it writes, then what it reads. The core
 * allocates nothing and keeps no state, so any number of threads may use it at once. */
#ifndef GRIDFUZZ_CORE_H
#define GRIDFUZZ_CORE_H

#include <stddef.h>

#define GF_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gf_core gf_core;

/* The fastest back end that this CPU runs. Never NULL. Ask once and keep it. */
GF_API const gf_core *gf_core_best(void);

/* The back end of that name, or NULL if there is none or this CPU cannot run it. */
GF_API const gf_core *gf_core_named(const char *name);

/* The names of all back ends, whether this CPU runs them or not; NULL past the last. */
GF_API const char *gf_core_known(size_t index);

GF_API const char *gf_core_name(const gf_core *core);

#ifdef __cplusplus
}
#endif
#endif
