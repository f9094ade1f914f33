/* A user's code runs in another process or module, so the engine does not see its comparisons. They
 * are made again here, where libFuzzer's value profile and AFL++'s CmpLog take them. */
#include "targets/target.h"

#include <ctype.h>
#include <inttypes.h>

void __sanitizer_cov_trace_cmp4(uint32_t a, uint32_t b);
void __sanitizer_cov_trace_cmp8(uint64_t a, uint64_t b);

/* Engines tell comparisons apart by their caller, so there are many, and none makes a tail call. */
#define CALLER(n)                                                                                  \
    static void compare_##n(uint64_t a, uint64_t b) {                                              \
        if ((a | b) >> 32)                                                                         \
            __sanitizer_cov_trace_cmp8(a, b);                                                      \
        else                                                                                       \
            __sanitizer_cov_trace_cmp4((uint32_t)a, (uint32_t)b);                                  \
        __asm__ volatile("");                                                                      \
    }
#define NAME(n) compare_##n,
#define FOUR(X, n) X(n##0) X(n##1) X(n##2) X(n##3)
#define SIXTEEN(X, n) FOUR(X, n##0) FOUR(X, n##1) FOUR(X, n##2) FOUR(X, n##3)
#define CALLERS(X) SIXTEEN(X, 0) SIXTEEN(X, 1) SIXTEEN(X, 2) SIXTEEN(X, 3)

CALLERS(CALLER)

enum { MOST_UNMET = 256 };

/* Of the last case: the comparisons whose sides never met. */
static struct {
    uint64_t operands[MOST_UNMET][2];
    int count;
} unmet;

void gf_feed_comparisons(const gf_comparisons *log) {
    static void (*const callers[])(uint64_t, uint64_t) = {CALLERS(NAME)};
    unmet.count = 0;
    for (size_t site = 0; log && site < GF_COMPARISON_SITES && unmet.count < MOST_UNMET; site++) {
        const uint64_t *operands = log->operands[site];
        if (!log->closeness[site] || operands[0] == operands[1])
            continue;
        callers[site % GF_COUNT(callers)](operands[0], operands[1]);
        memcpy(unmet.operands[unmet.count++], operands, sizeof *unmet.operands);
    }
}

/* A number stands alone in a case's text. */
static const char *find_number(const gf_text *text, const gf_name *number) {
    size_t size = strlen(number->s);
    for (const char *at = gf_string(text); (at = strstr(at, number->s)); at++)
        if ((at == text->data || isspace((unsigned char)at[-1])) &&
            !isdigit((unsigned char)at[size]))
            return at;
    return NULL;
}

bool gf_meet_a_comparison(gf_text *mutant, const uint8_t *data, size_t size, uint64_t seed) {
    enum { TRIES = 8 };
    GF_AUTO(gf_text) text = {0};
    gf_rng rng = {seed};
    gf_text_add(&text, data, unmet.count > 0 ? size : 0);
    for (int i = 0; i < TRIES && unmet.count > 0; i++) {
        const uint64_t *operands = unmet.operands[gf_below(&rng, unmet.count)];
        int side = gf_below(&rng, 2);
        gf_name number = gf_namef("%" PRId64, (int64_t)operands[side]);
        const char *at = find_number(&text, &number);
        if (!at)
            continue;
        gf_text_truncate(mutant, 0);
        gf_text_add(mutant, text.data, (size_t)(at - text.data));
        gf_text_printf(mutant, "%" PRId64 "%s", (int64_t)operands[!side], at + strlen(number.s));
        return true;
    }
    return false;
}
