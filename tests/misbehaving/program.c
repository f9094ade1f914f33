/* The subject, as a program. */
#include "misbehave.h"

#include <stdio.h>

int main(void) {
    int rows = getchar() - '0';
    int marks = 0;
    for (int byte; (byte = getchar()) != EOF;)
        marks += byte == '#';
    printf("%d\n", subjects_answer(marks, rows));
}
