/* The one place that asks the CPU what it can run. */
#include "backend.h"

#include <string.h>

static bool always(void) {
    return true;
}

#if defined(__x86_64__)
/* These built-ins also check that the operating system saves the wide registers. */
static bool has_avx2(void) {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
}

static bool has_avx512(void) {
    return has_avx2() && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
}
#endif

/* Slowest first. */
static const gf_core cores[] = {
    {"portable", always, &gf_puyo_portable, &gf_bomberman_portable, &gf_tsu_portable},
#if defined(__x86_64__)
    {"avx2", has_avx2, &gf_puyo_avx2, &gf_bomberman_avx2, &gf_tsu_avx2},
    {"avx512", has_avx512, &gf_puyo_avx512, &gf_bomberman_avx512, &gf_tsu_avx512},
#else
    {.name = "avx2"},
    {.name = "avx512"},
#endif
#if defined(__aarch64__)
    {"neon", always, &gf_puyo_neon, &gf_bomberman_neon, &gf_tsu_neon},
#else
    {.name = "neon"},
#endif
};

enum { CORE_COUNT = sizeof cores / sizeof cores[0] };

static bool runs_here(const gf_core *core) {
    return core->runs_here && core->runs_here();
}

const gf_core *gf_core_best(void) {
    const gf_core *core = &cores[CORE_COUNT - 1];
    while (!runs_here(core))
        core--;
    return core;
}

const gf_core *gf_core_named(const char *name) {
    for (size_t i = 0; i < CORE_COUNT; i++)
        if (strcmp(cores[i].name, name) == 0 && runs_here(&cores[i]))
            return &cores[i];
    return NULL;
}

const char *gf_core_known(size_t index) {
    return index < CORE_COUNT ? cores[index].name : NULL;
}

const char *gf_core_name(const gf_core *core) {
    return core->name;
}
