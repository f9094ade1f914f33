/* Allocation, which never fails: running out of memory ends the program. */
#include "support/base.h"

#include <stdio.h>

_Noreturn void gf_out_of_memory(void) {
    fputs("gridfuzz: out of memory\n", stderr);
    _Exit(GF_EXIT_TROUBLE);
}

static void *or_exit(void *memory) {
    if (!memory)
        gf_out_of_memory();
    return memory;
}

void *gf_alloc(size_t size) {
    return or_exit(malloc(size ? size : 1));
}

void *gf_zalloc(size_t size) {
    return or_exit(calloc(1, size ? size : 1));
}

void *gf_realloc(void *memory, size_t size) {
    return or_exit(realloc(memory, size ? size : 1));
}

/* The room doubles whenever the count reaches a power of two. */
void *gf_grow(void *items, size_t count, size_t item_size) {
    if ((count & (count - 1)) == 0)
        items = gf_realloc(items, (count ? 2 * count : 1) * item_size);
    memset((char *)items + count * item_size, 0, item_size);
    return items;
}

char *gf_strdup(const char *string) {
    return or_exit(strdup(string));
}
