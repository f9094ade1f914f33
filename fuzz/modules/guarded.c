#include "modules/guarded.h"

#include "modules/poison.h"

#include <sys/mman.h>

#ifdef __clang__
#define UNCHECKED __attribute__((no_sanitize("address", "memory")))
#else /* gcc has no MSan */
#define UNCHECKED __attribute__((no_sanitize("address")))
#endif

enum { MARGIN = 128, LARGEST_PAGE = 1 << 16, NO_ACCESS = 1 << 23 };

static const char *pattern(void) {
    static char bytes[MARGIN];
    for (int i = bytes[0] ? MARGIN : 0; i < MARGIN; i++)
        bytes[i] = (char)(0x41 + i * 7 % 5);
    return bytes;
}

static size_t margin_before(const gf_guarded *memory) {
    return gf_shorter(MARGIN, (size_t)(memory->start - memory->first));
}

static size_t margin_after(const gf_guarded *memory) {
    return gf_shorter(MARGIN, (size_t)(memory->last - memory->end));
}

static void mark_margins(const gf_guarded *memory, void (*mark)(const void *, size_t)) {
    mark(memory->start - margin_before(memory), margin_before(memory));
    mark(memory->end, margin_after(memory));
}

static void make_room(gf_guarded *memory, size_t bytes) {
    size_t room = (bytes / LARGEST_PAGE + 1) * LARGEST_PAGE;
    if (memory->first)
        munmap(memory->first - NO_ACCESS, (size_t)(memory->last - memory->first) + 2 * NO_ACCESS);
    char *whole = mmap(NULL, room + 2 * NO_ACCESS, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (whole == MAP_FAILED || mprotect(whole + NO_ACCESS, room, PROT_READ | PROT_WRITE) != 0)
        gf_out_of_memory();
    memory->first = whole + NO_ACCESS;
    memory->last = memory->first + room;
}

void gf_place_guarded(gf_guarded *memory, size_t bytes, size_t align, bool is_early) {
    if (memory->first)
        mark_margins(memory, gf_unpoison);
    if (!memory->first || bytes + 2 * align > (size_t)(memory->last - memory->first))
        make_room(memory, bytes + 2 * align);
    if (is_early)
        memory->start = memory->first + ((align - (uintptr_t)memory->first) & (2 * align - 1));
    else
        memory->start =
            memory->last - bytes - (((uintptr_t)memory->last - bytes - align) & (2 * align - 1));
    memory->end = memory->start + bytes;
    memcpy(memory->start - margin_before(memory), pattern() + MARGIN - margin_before(memory),
           margin_before(memory));
    memcpy(memory->end, pattern(), margin_after(memory));
    mark_margins(memory, gf_poison);
}

UNCHECKED const char *gf_find_stray_write(const gf_guarded *memory) {
    const char *bytes = pattern();
    size_t before = margin_before(memory);
    size_t after = margin_after(memory);
    char changes = 0;
    for (size_t i = 0; i < after; i++)
        changes = (char)(changes | (memory->end[i] ^ bytes[i]));
    for (size_t i = 0; i < before; i++)
        changes = (char)(changes | ((memory->start - before)[i] ^ bytes[MARGIN - before + i]));
    for (size_t i = 0; changes && i < MARGIN; i++) {
        if (i < after && memory->end[i] != bytes[i])
            return memory->end + i;
        if (i < before && *(memory->start - 1 - i) != bytes[MARGIN - 1 - i])
            return memory->start - 1 - i;
    }
    return NULL;
}

bool gf_is_near_guarded(const gf_guarded *memory, const char *address) {
    return memory->first && (uintptr_t)address - ((uintptr_t)memory->first - NO_ACCESS) <
                                (size_t)(memory->last - memory->first) + 2 * NO_ACCESS;
}
