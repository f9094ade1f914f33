/* What differs between libFuzzer and AFL++: how they start, and where they leave things. */
#ifndef GRIDFUZZ_ENGINE_H
#define GRIDFUZZ_ENGINE_H

#include "executors/config.h"

typedef struct {
    gf_path target;
    size_t longest; /* of its inputs */
    int timeout;
    uint64_t seed;
    bool compares;
} gf_engine_run;

typedef struct {
    const char *name;
    const char *tool;     /* needed on the PATH, or NULL */
    size_t longest_input; /* that it can take whole */
    /* Inside the working folder, where "seeds" is what it starts from. */
    const char *finds, *deaths;

    /* Adds to the command and the environment. */
    void (*configure)(gf_list *command, gf_list *environment, const gf_engine_run *run);
    /* Whether a file among the deaths is proof of a crash, not of a time-out or a kill. */
    bool (*proves_crash)(const char *name);
} gf_engine;

extern const gf_engine gf_engines[2];

/* The "build" of a time slice in which the engine goes by the comparisons of a user's C or C++. */
#define GF_COMPARING "comparisons"

gf_path gf_target_path(const gf_engine *engine, const char *build, const gf_config *config);

/* What a target, and the AFL++ mutator, need to know of the setup. */
void gf_target_environment(gf_list *environment, const gf_config *config);

#endif
