/* Where in the user's files an instruction or a global of LLVM's text comes from. */
#ifndef GRIDFUZZ_IR_PLACES_H
#define GRIDFUZZ_IR_PLACES_H

#include "support/span.h"

typedef struct {
    struct gf_ir_node *nodes; /* the debug metadata, by number */
    size_t count;
} gf_ir_places;

typedef struct {
    uint64_t file_key; /* as gf_file_key gives it */
    uint64_t line;     /* 0 if it is not from one of the user's files */
    uint64_t column;
    const char *file; /* in the list of those */
} gf_ir_place;

gf_ir_places gf_read_ir_places(const gf_text *ir, const gf_list *users_files);
/* By the line's "!dbg". */
gf_ir_place gf_ir_place_of(const gf_ir_places *places, gf_span line);
void gf_ir_places_free(gf_ir_places *places);

#endif
