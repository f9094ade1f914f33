/* What differs between libFuzzer and AFL++: how they start, and where they leave things. */
#ifndef GRIDFUZZ_ENGINE_H
#define GRIDFUZZ_ENGINE_H

#include "subjects/setup.h"

typedef struct {
    const char *name;
    const char *tool;     /* needed on the PATH, or NULL */
    size_t longest_input; /* that it can take whole */
    /* Inside the working folder, where "seeds" is what it starts from. */
    const char *finds, *deaths;
    /* Adds to the command and the environment; `target` is the fuzz target's path. */
    void (*configure)(gf_list *command, gf_list *environment, const char *target, size_t longest,
                      int timeout, uint64_t seed);
    /* Whether a file among the deaths is proof of a crash, not of a time-out or a kill. */
    bool (*proves_crash)(const char *name);
} gf_engine;

extern const gf_engine gf_engines[2];

gf_path gf_target_path(const gf_engine *engine, const char *build, const gf_setup *setup);

/* What a target, and the AFL++ mutator, need to know of the setup. */
void gf_target_environment(gf_list *environment, const gf_setup *setup);

#endif
