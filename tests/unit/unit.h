/* What the unit tests share. */
#ifndef GRIDFUZZ_TESTS_UNIT_H
#define GRIDFUZZ_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "input/codec.h"
#include "input/generate.h"
#include "input/registry.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

/* Each version of cmocka lacks or deprecates the other's name for this. */
static inline void assert_between_at(int64_t value, int64_t least, int64_t most, const char *file,
                                     int line) {
    if (value < least || value > most)
        fail_msg("%s:%d: %lld is not from %lld to %lld", file, line, (long long)value,
                 (long long)least, (long long)most);
}
#define assert_between(value, least, most)                                                         \
    assert_between_at((int64_t)(value), (int64_t)(least), (int64_t)(most), __FILE__, __LINE__)

static inline gf_domain domain_of(const char *sim, gf_scope scope, const char *limits) {
    gf_domain domain;
    gf_error error;
    assert_true(gf_domain_init(&domain, gf_registered_named(sim), scope, limits, &error));
    return domain;
}

static inline size_t marked_cells(const gf_case *c) {
    size_t count = 0;
    for (size_t i = 0; i < gf_area(c); i++)
        count += c->cells[i] != 0;
    return count;
}

#endif
