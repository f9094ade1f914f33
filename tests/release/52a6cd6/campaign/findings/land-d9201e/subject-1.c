/* A sanitizer report, for --link: it reads past a block. Its answers are right all the same. */
#include <gridfuzz/subject.h>

#include <stdlib.h>

void gridfuzz_solve(FILE *answer, const char *input) {
    int count = 0;
    for (; *input; input++)
        count += *input == '#';
    volatile char *block = calloc(2, 1);
    (void)block[count < 2 ? count : 2];
    free((void *)block);
    fprintf(answer, "%d\n", count);
}
