/* Runs a whole program again and again in one process, since forking one that has sanitizers costs
 * many times what a case does. When the program exits, its globals, those of the C and C++
 * libraries, and its descriptors are put back as they were before its first constructor. So is
 * libc's heap. A sanitizer's heap cannot be, so what is allocated there is forgotten, and the
 * process retires once that adds up. */
#include "server.h"

#include <fenv.h>
#include <link.h>
#include <malloc.h>
#include <sched.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MOST_REGIONS = 16, MOST_SAVED = 1 << 20, MOST_FORGOTTEN = 16 << 20, LARGE = 1 << 17 };
enum {
    STREAMS = 3,
    SPARE_STREAMS = GF_DESCRIPTOR_COUNT,
    FIRST_OWN_DESCRIPTOR = SPARE_STREAMS + STREAMS
};

char gridfuzz_data_start = 1;
char gridfuzz_bss_start;

int main(int argc, char **argv, char **environment);
extern gridfuzz_constructor *__init_array_start[], *__init_array_end[];

extern void (*__fini_array_start[])(void);

__attribute__((destructor)) void gridfuzz_first_destructor(void) {}

/* std::cout, whose first word is not zero once it is made, and std::ostream::flush. */
extern void *cout __asm__("_ZSt4cout") __attribute__((weak));
void *flush_ostream(void *stream) __asm__("_ZNSo5flushEv") __attribute__((weak));

typedef struct {
    char *start, *end;
    char *saved; /* NULL if it was all zeros */
} region;

typedef struct {
    region regions[MOST_REGIONS];
    int count;

    size_t allocated; /* by the sanitizer */
    char *heap_end;   /* without one */
    fenv_t floating_point;
    jmp_buf beginning;
} state;

/* Not memcpy, which the sanitizer would stop at the gaps that it puts between globals. */
static void copy(volatile char *to, const char *from, size_t size) {
    typedef char __attribute__((vector_size(16), aligned(1), may_alias)) block;
    if (!__sanitizer_get_current_allocated_bytes) {
        from ? memcpy((char *)to, from, size) : memset((char *)to, 0, size);
        return;
    }
    size_t i = 0;
    for (; i + sizeof(block) <= size; i += sizeof(block))
        *(volatile block *)(to + i) = from ? *(const block *)(from + i) : (block){0};
    for (; i < size; i++)
        to[i] = (char)(from ? from[i] : 0);
}

/* Solutions have huge arrays, of which they use a corner. The kernel knows which. */
static void clear(char *start, char *end) {
    size_t page = (size_t)getpagesize();
    char *first = start + -(uintptr_t)start % page;
    char *last = end - (uintptr_t)end % page;
    if (end - start < LARGE || madvise(first, (size_t)(last - first), MADV_DONTNEED) != 0)
        first = last = start;
    copy(start, NULL, (size_t)(first - start));
    copy(last, NULL, (size_t)(end - last));
}

static bool add_region(state *s, char *start, char *end, bool saved) {
    size_t size = (uintptr_t)end - (uintptr_t)start;
    if (s->count == MOST_REGIONS || (saved && size > MOST_SAVED))
        return false;
    char *room =
        saved ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) : NULL;
    s->regions[s->count++] = (region){start, end, room};
    return room != MAP_FAILED;
}

/* Returns nonzero to give up. The sanitizer's own library, if it is one, must be left alone. */
static int add_library(struct dl_phdr_info *library, size_t size, void *s) {
    (void)size;
    const char *name = library->dlpi_name;
    if (!strstr(name, "/libc.so") && !strstr(name, "/libm.so") && !strstr(name, "/libstdc++.so"))
        return 0;
    uintptr_t start = 0;
    uintptr_t end = 0;
    for (int i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &library->dlpi_phdr[i];
        uintptr_t after = library->dlpi_addr + part->p_vaddr + part->p_memsz;
        start = part->p_type == PT_GNU_RELRO ? after : start;
        end = part->p_type == PT_LOAD && part->p_flags & PF_W ? after : end;
    }
    return start == 0 || !add_region(s, (char *)start, (char *)end, true);
}

#ifndef SYS_close_range /* where the kernel lacks it too, each case gets a new process */
#define SYS_close_range 436
#endif

static bool put_descriptors_back(void) {
    for (int i = 0; i < STREAMS; i++)
        if (dup2(SPARE_STREAMS + i, i) < 0)
            return false;
    return syscall(SYS_close_range, FIRST_OWN_DESCRIPTOR, ~0U, 0) == 0;
}

/* The last exit handler to run. If it returns, the process ends as it would have. */
static void catch_exit(int code, void *argument) {
    state *s = argument;
    if (code != 0 || (__sanitizer_get_current_allocated_bytes &&
                      __sanitizer_get_current_allocated_bytes() > s->allocated + MOST_FORGOTTEN))
        return;
    if (flush_ostream && &cout && cout) /* newer C++ libraries do this after us */
        flush_ostream(&cout);
    if (fflush(NULL) == 0 && put_descriptors_back())
        longjmp(s->beginning, 1);
}

static _Noreturn void run_program(gridfuzz_constructor *after, int argc, char **argv) {
    gridfuzz_constructor **next = __init_array_start;
    while (*next++ != after)
        continue;
    for (; next < __init_array_end; next++)
        (*next)(argc, argv, environ);
    exit(main(argc, argv, environ));
}

/* They would run only when the process ends. */
static bool has_destructors(void) {
    void (**next)(void) = __fini_array_start;
    while (*next++ != gridfuzz_first_destructor)
        continue;
    return *next != gridfuzz_last_destructor;
}

/* With all that malloc hands out in one piece, moving its end back frees whatever a case took. */
static bool add_heap(state *s) {
    if (__sanitizer_get_current_allocated_bytes) {
        s->allocated = __sanitizer_get_current_allocated_bytes();
        return true;
    }
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    void *volatile first = malloc(1);
    free(first);
    s->heap_end = sbrk(0);
#pragma GCC diagnostic ignored "-Wdeprecated-declarations" /* mallinfo2 needs glibc 2.33 */
    return add_region(s, s->heap_end - mallinfo().arena, s->heap_end, true);
}

static bool save(state *s) {
    if (has_destructors() || fegetenv(&s->floating_point) != 0)
        return false;
    for (int i = 0; i < STREAMS; i++)
        if (dup2(i, SPARE_STREAMS + i) < 0)
            return false;
    if (!add_region(s, &gridfuzz_data_start, &gridfuzz_data_end, true) ||
        !add_region(s, &gridfuzz_bss_start, &gridfuzz_bss_end, false) ||
        dl_iterate_phdr(add_library, s) != 0 || !add_heap(s) || on_exit(catch_exit, s) != 0)
        return false;
    for (const region *r = s->regions; r < s->regions + s->count; r++)
        if (r->saved)
            copy(r->saved, r->start, (size_t)(r->end - r->start));

    return true;
}

static void restore(const state *s) {
    fesetenv(&s->floating_point);
    if (s->heap_end && sbrk(0) != s->heap_end)
        brk(s->heap_end);
    for (const region *r = s->regions; r < s->regions + s->count; r++) {
        if (r->saved)
            copy(r->start, r->saved, (size_t)(r->end - r->start));
        else
            clear(r->start, r->end);
    }
}

/* A program that can be rewound has no threads, so one core hides nothing. */
static void move_to(int core) {
    cpu_set_t one;
    if (core < 0 || core == sched_getcpu())
        return;
    CPU_ZERO(&one);
    CPU_SET(core, &one);
    sched_setaffinity(0, sizeof one, &one);
}

void gridfuzz_run_in_place(gridfuzz_constructor *after, gridfuzz_replier *reply_and_wait, int argc,
                           char **argv) {
    state s = {0};
    if (!save(&s))
        return;
    if (setjmp(s.beginning) != 0) {
        restore(&s);
        move_to(reply_and_wait(0));
    }
    run_program(after, argc, argv);
}
