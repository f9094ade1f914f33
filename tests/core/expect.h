/* What the core's tests share. They need libc alone, so that they run wherever the core does. */
#ifndef GRIDFUZZ_TESTS_EXPECT_H
#define GRIDFUZZ_TESTS_EXPECT_H

#include <gridfuzz/core.h>

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* `what` is the case's text, which is printed if the condition fails. */
#define expect(condition, core, what, size)                                                        \
    ((condition) ? (void)0 : give_up(#condition, __LINE__, core, what, size))

static inline _Noreturn void give_up(const char *condition, int line, const gf_core *core,
                                     const char *what, size_t size) {
    fprintf(stderr, "line %d, %s: expected %s\n%.*s", line, gf_core_name(core), condition,
            (int)size, what);
    exit(1);
}

enum { MOST_CORES = 8 };

/* Lists the back ends that run here, then NULL, and names those that do not. */
static inline void list_cores(const gf_core *cores[MOST_CORES]) {
    for (size_t i = 0; gf_core_known(i); i++) {
        *cores = gf_core_named(gf_core_known(i));
        printf("%s: %s\n", gf_core_known(i), *cores ? "runs" : "not run, since this CPU cannot");
        cores += *cores != NULL;
    }
    *cores = NULL;
}

static inline void *exactly(size_t size) {
    void *memory = malloc(size);
    if (!memory)
        abort();
    return memory;
}

static inline unsigned below(unsigned bound) {
    static uint64_t state;
    state = state * 6364136223846793005 + 1442695040888963407;
    return (unsigned)(state >> 33) % bound;
}

/* NAME.in, or with `answer` NAME.out. The text lasts until the next call. */
static inline char *read_case(const char *path, int answer) {
    static char text[1 << 20];
    char name[4096];
    snprintf(name, sizeof name, "%.*s%s", (int)strlen(path) - 2, path, answer ? "out" : "in");
    FILE *file = fopen(name, "r");
    if (!file) {
        perror(name);
        exit(2);
    }
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

#endif
