/* Linked into the build that mutation.h describes. */
#include "mutation.h"

#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { OUT_OF_STEPS = 3, MOST_PROBES = 64 };

/* Each object lists its small arrays of integers in this section. */
typedef struct {
    uint64_t first_point;
    char *entries;
    uint32_t count, width;
} table;

extern const table __start_gridfuzz_tables[] __attribute__((weak));
extern const table __stop_gridfuzz_tables[] __attribute__((weak));

static gf_mutation *mutation;
static struct {
    bool is_due, value;
} joined; /* a condition that the next one is to be joined with */

static void note(uint64_t point, int64_t value) {
    for (uint64_t i = 0; i < MOST_PROBES; i++) {
        uint64_t place = (point % GF_MOST_POINTS + i) % GF_MOST_POINTS;
        uint64_t there = mutation->reached[place].point;
        if (!there && __sync_bool_compare_and_swap(&mutation->reached[place].point, 0, point))
            mutation->places[__sync_fetch_and_add(&mutation->reached_count, 1) % GF_MOST_POINTS] =
                place;
        if (mutation->reached[place].point != point)
            continue;
        mutation->reached[place].outcomes |= value ? 2 : 1;
        return;
    }
}

static uint64_t changed(uint64_t value) {
    switch (mutation->change) {
    case GF_ONE_MORE:
        return value + 1;
    case GF_ONE_LESS:
        return value - 1;
    case GF_NEGATED:
        return -value;
    case GF_INVERTED:
        return ~value;
    case GF_DOUBLED:
        return value << 1;
    case GF_HALVED:
        return value >> 1;
    case GF_AND_FOR_OR:
    case GF_OR_FOR_AND: /* it must not skip the next one */
        joined.is_due = true;
        joined.value = value;
        return mutation->change == GF_OR_FOR_AND;
    default:
        return mutation->change == GF_ALWAYS ? UINT64_MAX : 0;
    }
}

/* A model's process lasts from mutant to mutant, so the last change is undone first. A table in a
 * header has a copy in each object. */
static void change_tables(void) {
    static uint64_t changed_point;
    static uint64_t original;
    uint64_t earlier_point = changed_point;
    uint64_t earlier_original = original;
    changed_point = mutation->change == GF_UNCHANGED ? 0 : mutation->point;
    for (const table *t = __start_gridfuzz_tables; t < __stop_gridfuzz_tables; t++) {
        for (uint64_t i = 0; i < t->count; i++) {
            uint64_t point = t->first_point + (i << GF_KIND_BITS);
            char *entry = t->entries + i * t->width;
            if (point == earlier_point)
                memcpy(entry, &earlier_original, t->width);
            if (mutation->change == GF_UNCHANGED)
                note(point, 1);
            if (point != changed_point)
                continue;
            original = 0;
            memcpy(&original, entry, t->width);
            memcpy(entry, &(uint64_t){changed(original)}, t->width);
        }
    }
}

/* Before a server forks, so that no case pays for it. */
__attribute__((constructor(101))) static void map_mutation(void) {
    const char *path = getenv(GF_ENV_MUTATION);
    int file = path ? open(path, O_RDWR) : -1;
    mutation = mmap(NULL, sizeof *mutation, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (mutation == MAP_FAILED)
        abort();
    close(file);
}

static inline void take_step(void) {
    if (mutation->steps++ == 0) {
        joined.is_due = false;
        change_tables();
    }
    if (mutation->steps > mutation->most_steps)
        _exit(OUT_OF_STEPS);
}

/* Whether this edit is the one that is made. */
bool gridfuzz_edit(uint64_t point, bool differs);
bool gridfuzz_edit(uint64_t point, bool differs) {
    take_step();
    if (mutation->change == GF_UNCHANGED)
        note(point, differs);
    return point == mutation->point;
}

int64_t gridfuzz_vary(uint64_t point, int64_t value);
int64_t gridfuzz_vary(uint64_t point, int64_t value) {
    take_step();
    if (mutation->change == GF_UNCHANGED) {
        note(point, value);
        return value;
    }
    if (joined.is_due && gf_kind_of_point(point) == GF_POINT_CONDITION) {
        joined.is_due = false;
        if (point >> GF_LINE_SHIFT != mutation->point >> GF_LINE_SHIFT)
            _exit(OUT_OF_STEPS); /* no edit of one line joins these two */
        return mutation->change == GF_AND_FOR_OR ? joined.value && value : joined.value || value;
    }
    return point == mutation->point ? (int64_t)changed((uint64_t)value) : value;
}
