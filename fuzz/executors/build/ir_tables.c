#include "executors/build/ir_tables.h"

#include <inttypes.h>

uint64_t gf_entries_of(const char *type) {
    uint64_t entries = 1;
    for (const char *at = type; (at = strchr(at, '['));)
        entries *= strtoull(++at, NULL, 10);
    return entries;
}

void gf_add_table(gf_text *ir, const char *name, const char *type, uint64_t first_point) {
    gf_text_printf(ir,
                   "@gridfuzz.table.%zu = internal global {i64, i8*, i32, i32} {i64 %" PRIu64
                   ", i8* bitcast (%s* %s to i8*), i32 %" PRIu64 ", i32 %ld}, "
                   "section \"gridfuzz_tables\", align 8\n",
                   ir->size, first_point, type, name, gf_entries_of(type),
                   strtol(strchr(type, 'i') + 1, NULL, 10) / 8);
}
