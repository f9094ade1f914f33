/* Many Tsu fields on any CPU: one at a time. */
#include "puyo/portable.h"

#include "narrow.h"

void gf_tsu_many_portable(gf_tsu_due *due, size_t count) {
    resolve_many(due, count);
}
