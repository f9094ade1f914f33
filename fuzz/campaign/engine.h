/* What differs between libFuzzer and AFL++: how they start, and where they leave things. */
#ifndef GRIDFUZZ_ENGINE_H
#define GRIDFUZZ_ENGINE_H

#include "executors/config.h"

typedef struct {
    gf_path target;
    size_t longest; /* of its inputs */
    uint64_t seed;
    bool compares;
} gf_engine_run;

typedef struct {
    const char *name;
    const char *tool;     /* needed on the PATH, or NULL */
    size_t longest_input; /* that it can take whole */
    /* Inside the working folder, where "seeds" is what it starts from. */
    const char *finds;
    /* Adds to the command and the environment. */
    void (*configure)(gf_list *command, gf_list *environment, const gf_engine_run *run);
} gf_engine;

extern const gf_engine gf_engines[2];

/* The program that the engine runs, which hands each input to a worker. */
gf_path gf_bridge_path(const gf_engine *engine);

#endif
