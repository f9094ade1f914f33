#include <sanitizer/asan_interface.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { REPRO_GUARD = 1 << 23, REPRO_PAGE = 1 << 16, REPRO_FILL = 0x41 };

typedef struct {
    unsigned char *first, *start, *end, *last;
} repro_memory;

/* A copy of `cells`, aligned to `align` and not to twice that, with a guard page before or after.
 */
static inline repro_memory repro_place(const void *cells, size_t size, size_t align, int is_early) {
    size_t room = ((size + 2 * align) / REPRO_PAGE + 1) * REPRO_PAGE;
    void *all = mmap(NULL, room + 2 * REPRO_GUARD, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    repro_memory m;
    m.first = (unsigned char *)all + REPRO_GUARD;
    if (all == MAP_FAILED || mprotect(m.first, room, PROT_READ | PROT_WRITE) != 0)
        abort();
    m.last = m.first + room;
    m.start = is_early ? m.first + (align - (uintptr_t)m.first) % (2 * align)
                       : m.last - size - ((uintptr_t)m.last - size - align) % (2 * align);
    m.end = m.start + size;
    memset(m.first, REPRO_FILL, room);
    memcpy(m.start, cells, size);
    ASAN_POISON_MEMORY_REGION(m.first, m.start - m.first);
    ASAN_POISON_MEMORY_REGION(m.end, m.last - m.end);
    return m;
}

static inline int repro_has_stray_write(repro_memory m, const char *name) {
    ASAN_UNPOISON_MEMORY_REGION(m.first, m.last - m.first);
    for (const unsigned char *at = m.first; at < m.last; at++)
        if ((at < m.start || at >= m.end) && *at != REPRO_FILL)
            return printf("a write fell outside %s, at byte %td\n", name, at - m.start) > 0;
    return 0;
}
