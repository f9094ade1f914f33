/* A build that can be any of its own mutants. Each value that it may change passes through one
 * function, with the number of its point. That number says all there is to know of the point, so no
 * table goes with the build. mutation.py has the same layout. */
#ifndef GRIDFUZZ_MUTATION_H
#define GRIDFUZZ_MUTATION_H

#include <stdint.h>

typedef enum {
    GF_POINT_CONDITION,
    GF_POINT_NUMBER,
    GF_POINT_MASK,
    GF_POINT_NAME,  /* its value is whether another variable takes this one's place */
    GF_POINT_ENTRY, /* of a table */
    GF_POINT_EDIT,  /* a place where `score` can plant a fault; its value is whether that differs */
} gf_point_kind;

typedef enum {
    GF_UNCHANGED,
    GF_ONE_MORE,
    GF_ONE_LESS,
    GF_NEGATED,
    GF_INVERTED,
    GF_ALWAYS, /* all ones */
    GF_NEVER,
    GF_AND_FOR_OR, /* between this condition and the next of its line */
    GF_OR_FOR_AND,
    GF_DOUBLED,
    GF_HALVED,
} gf_change;

/* From the top: a hash of the file's path, the line, a number within that line, and the kind. */
enum { GF_KIND_BITS = 3, GF_SERIAL_BITS = 21, GF_LINE_BITS = 20, GF_FILE_BITS = 19 };
enum {
    GF_LINE_SHIFT = GF_KIND_BITS + GF_SERIAL_BITS,
    GF_FILE_SHIFT = GF_LINE_SHIFT + GF_LINE_BITS
};

static inline uint64_t gf_file_key(const char *path) {
    uint64_t key = 0;
    for (; *path; path++)
        key = (key * 257 + (uint8_t)*path) % ((1 << GF_FILE_BITS) - 1);
    return key;
}

static inline uint64_t gf_point_number(uint64_t file_key, uint64_t line, uint64_t serial,
                                       gf_point_kind kind) {
    return file_key << GF_FILE_SHIFT | line % (1 << GF_LINE_BITS) << GF_LINE_SHIFT |
           serial % (1 << GF_SERIAL_BITS) << GF_KIND_BITS | kind;
}

static inline gf_point_kind gf_kind_of_point(uint64_t number) {
    return (gf_point_kind)(number % (1 << GF_KIND_BITS));
}

enum { GF_MOST_POINTS = 131071 }; /* a prime */

/* It lies in the file that GF_ENV_MUTATION names. */
typedef struct {
    uint64_t point, change;
    uint64_t steps, most_steps; /* a run ends once it has passed so many points */
    /* An unchanged run notes each point that it reaches, at its number or the next free place. */
    uint64_t reached_count, places[GF_MOST_POINTS];
    struct gf_reached_point {
        uint64_t point;
        uint64_t outcomes; /* 1 if its value was ever zero, and 2 if it was ever anything else */
    } reached[GF_MOST_POINTS];
} gf_mutation;

#define GF_ENV_MUTATION "GRIDFUZZ_MUTATION"
#define GF_ENV_EDITS "GRIDFUZZ_EDITS" /* if it is set, Python's points are edits */

#endif
