/* Many Tsu fields with NEON: one at a time. */
#include "puyo/neon.h"

#include "narrow.h"

void gf_tsu_many_neon(gf_tsu_due *due, size_t count) {
    resolve_many(due, count);
}
