/* A mismatch: it stops counting at MOST. */
#include "lib/most.h"

#include <stdio.h>

int main(void) {
    int count = 0;
    for (int c = getchar(); c != EOF; c = getchar())
        count += c == '#' && count < MOST;
    printf("%d\n", count);
    return 0;
}
