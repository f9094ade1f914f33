/* The keys in which a description names its code, as they are written: no file is looked for. */
#ifndef GRIDFUZZ_CODE_KEYS_H
#define GRIDFUZZ_CODE_KEYS_H

#include "description/description.h"

typedef enum {
    GF_NO_PIECE,
    GF_PIECE_FILE,
    GF_PIECE_COMMAND,
    GF_PIECE_LINK,
    GF_PIECE_GIT
} gf_piece_kind;

/* Its strings are the description's, and live as long. */
typedef struct {
    gf_piece_kind kind;
    const char *name; /* its key */
    const char *flags;
    const char *call; /* or NULL */
    gf_list words, needs;
} gf_piece;

typedef struct {
    gf_piece reference, validator, checker, generator;
    gf_piece *subjects;
    size_t subject_count;
    const char *flags;
    bool has_tolerance;
    double tolerance;
} gf_code_keys;

bool gf_read_code_keys(gf_code_keys *keys, const gf_description *description, gf_error *error);
void gf_code_keys_free(gf_code_keys *keys);

/* Appends the description as compact JSON, without those keys. */
void gf_dump_without_code(gf_text *text, const gf_description *description);

#endif
