/* Counts the '#' of a grid, but fails in the WAY that it is built for, on grids with TRIGGER of
 * them. It writes each failure that it shows to the file that FAILURES names, and counts its
 * chances to fail in the file that CHANCES names. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NEVER, ALWAYS, RARELY, ONCE, WARM_ONLY, COLD_ONLY, IN_ONE_BUILD };

#ifndef WAY
#define WAY NEVER
#define TRIGGER 0
#define CRASHES false
#endif

static long append_to(const char *variable) {
    FILE *file = fopen(getenv(variable), "a");
    if (!file)
        exit(9);
    fputc('x', file);
    long size = ftell(file);
    fclose(file);
    return size;
}

static bool fails(int way) {
    const char *reuse = getenv("GRIDFUZZ_REUSE");
    bool warm = reuse && strcmp(reuse, "0") != 0;
    switch (way) {
    case RARELY:
        return append_to("CHANCES") % 11 == 0;
    case ONCE:
        return append_to("CHANCES") == 3;
    case WARM_ONLY:
        return warm;
    case COLD_ONLY:
        return !warm;
    case IN_ONE_BUILD:
#ifdef __clang__
        return false;
#endif
    default:
        return way != NEVER;
    }
}

int main(void) {
    int marks = 0;
    for (int byte; (byte = getchar()) != EOF;)
        marks += byte == '#';
    if (marks == TRIGGER && fails(WAY)) {
        append_to("FAILURES");
        if (CRASHES)
            abort();
        marks++;
    }
    printf("%d\n", marks);
    return 0;
}
