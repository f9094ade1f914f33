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

/* A number stands alone in a case's text. */
static const char *find_number(const gf_text *text, const gf_name *number) {
    size_t size = strlen(number->s);
    for (const char *at = gf_string(text); (at = strstr(at, number->s)); at++)
        if ((at == text->data || isspace((unsigned char)at[-1])) &&
            !isdigit((unsigned char)at[size]))
            return at;
    return NULL;
}

/* The engines write an operand as bytes, where a case has digits. So now and then they are handed
 * the input with one side of a comparison in the place of the other. */
static bool propose(const uint64_t *operands, const gf_text *input, int side) {
    gf_name number = gf_namef("%" PRId64, (int64_t)operands[side]);
    const char *at = find_number(input, &number);
    if (!at)
        return false;
    GF_AUTO(gf_text)
    text = gf_textf("%.*s%" PRId64 "%s", (int)(at - input->data), input->data,
                    (int64_t)operands[!side], at + strlen(number.s));
    gf_suggest(gf_target_link(), &text);
    return true;
}

void gf_feed_comparisons(const gf_comparisons *log, const uint8_t *data, size_t size) {
    enum { PROPOSAL_ODDS = 4, TRIES = 8 };
    static void (*const callers[])(uint64_t, uint64_t) = {CALLERS(NAME)};
    uint16_t unmet[GF_COMPARISON_SLOTS];
    int count = 0;
    for (int slot = 0; slot < GF_COMPARISON_SLOTS; slot++) {
        const uint64_t *operands = log->operands[slot];
        if (!log->closeness[slot] || operands[0] == operands[1])
            continue;
        callers[slot % GF_COUNT(callers)](operands[0], operands[1]);
        unmet[count++] = (uint16_t)slot;
    }
    gf_rng rng = {(uint64_t)(gf_now() * 1e9)}; /* each of AFL++'s forks must draw otherwise */
    if (count == 0 || !gf_one_in(&rng, PROPOSAL_ODDS))
        return;
    GF_AUTO(gf_text) input = {0};
    gf_text_add(&input, data, size);
    for (int i = 0;
         i < TRIES && !propose(log->operands[unmet[gf_below(&rng, count)]], &input, i % 2); i++)
        continue;
}
