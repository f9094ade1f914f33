/* Marking memory for ASan. In a process without its runtime, these do nothing. */
#ifndef GRIDFUZZ_POISON_H
#define GRIDFUZZ_POISON_H

#include <stdbool.h>
#include <stddef.h>

void gf_poison(const void *start, size_t size);
void gf_unpoison(const void *start, size_t size);

typedef void gf_access_listener(const char *address, size_t size, bool is_write);

/* It is told of the access that ASan has just reported. */
void gf_listen_for_bad_accesses(gf_access_listener *listener);

#endif
