/* Code that counts the marks of a grid, and goes wrong on any as the variable MISBEHAVIOUR says.
 * Each kind of code in this folder wraps these, for tests/cli/test_misbehaviours.py. */
#ifndef GRIDFUZZ_MISBEHAVE_H
#define GRIDFUZZ_MISBEHAVE_H

#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static inline bool misbehaves_by(const char *name) {
    const char *chosen = getenv("MISBEHAVIOUR");
    return chosen && strcmp(chosen, name) == 0;
}

/* Longer than the tests' time-out, even for code that sleeps. */
static inline void set_up(void) {
    if (misbehaves_by("slow set-up"))
        usleep(700000);
}

/* The file that the variable ONCE names tells all processes whether it has happened. */
static inline bool is_first_time(void) {
    const char *path = getenv("ONCE");
    return path && open(path, O_CREAT | O_EXCL | O_WRONLY, 0600) >= 0;
}

static inline int subjects_answer(int marks, int rows) {
    if (misbehaves_by("frequent crash") && rows % 2 == 0)
        abort();
    if (marks == 0)
        return marks;
    if (misbehaves_by("crash"))
        abort();
    for (volatile bool is_endless = misbehaves_by("endless loop"); is_endless;)
        continue;
    while (misbehaves_by("sleep"))
        sleep(1);
    return marks + (misbehaves_by("wrong answer") || misbehaves_by("slow set-up") ||
                    misbehaves_by("frequent crash") ||
                    (misbehaves_by("rare failure") && is_first_time()));
}

/* Without sanitizers, its stray read only gives a wrong answer. */
static inline int references_answer(int marks) {
    static volatile struct { int inside[2], beyond; } table = {.beyond = 1};
    volatile int place = marks > 0 && misbehaves_by("fault in the reference") ? 2 : 0;
    return marks + table.inside[place];
}

#endif
