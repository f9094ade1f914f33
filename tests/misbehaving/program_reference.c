/* The reference, as a program. */
#include "misbehave.h"

#include <stdio.h>

int main(void) {
    int marks = 0;
    for (int byte; (byte = getchar()) != EOF;)
        marks += byte == '#';
    printf("%d\n", references_answer(marks));
}
