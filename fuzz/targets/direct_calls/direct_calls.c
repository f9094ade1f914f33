/* A process that loads sanitized models has ASan's checks around memcpy and its like, which cost
 * the harness more than a small case does. The linker sends this program's own calls here, by
 * --wrap, and so past those checks. A model's calls keep them. */
#include <dlfcn.h>
#include <stddef.h>

#define DIRECT(type, name, parameters, arguments)                                                  \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters {                                                                \
        static union {                                                                             \
            void *address;                                                                         \
            type(*call) parameters; /* NOLINT(bugprone-macro-parentheses) */                       \
        } libc;                                                                                    \
        if (!libc.address)                                                                         \
            libc.address = dlsym(RTLD_NEXT, #name);                                                \
        return libc.call arguments;                                                                \
    }

DIRECT(void *, memcpy, (void *to, const void *from, size_t size), (to, from, size))
DIRECT(void *, memmove, (void *to, const void *from, size_t size), (to, from, size))
DIRECT(void *, memset, (void *to, int byte, size_t size), (to, byte, size))
DIRECT(int, memcmp, (const void *a, const void *b, size_t size), (a, b, size))
DIRECT(int, bcmp, (const void *a, const void *b, size_t size), (a, b, size))
