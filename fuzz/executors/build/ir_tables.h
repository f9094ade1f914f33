/* Small global arrays of integers in LLVM's text, whose entries runtime/mutation.c can change. */
#ifndef GRIDFUZZ_IR_TABLES_H
#define GRIDFUZZ_IR_TABLES_H

#include "support/base.h"

enum { GF_MOST_ENTRIES = 64 };

/* Of an integer or an array of them, such as "[4 x [2 x i32]]". */
uint64_t gf_entries_of(const char *type);

/* Its entries' points follow one another. */
void gf_add_table(gf_text *ir, const char *name, const char *type, uint64_t first_point);

#endif
