#include "system/cpu.h"

#include "support/files.h"
#include "support/span.h"
#include "support/suggest.h"

#define FEATURES                                                                                   \
    "sse2 sse3 ssse3 sse4.1 sse4.2 popcnt lzcnt bmi bmi1 bmi2 aes pclmul fma f16c gfni vaes "      \
    "vpclmulqdq avx avx2 avxvnni avx512f avx512bw avx512cd avx512dq avx512vl avx512ifma "          \
    "avx512vbmi avx512vbmi2 avx512vnni avx512bitalg avx512vpopcntdq avx512bf16 avx512fp16 "        \
    "neon sve sve2"

/* Linux writes some with a '_' or for a '.', and has names of its own for a few. */
static gf_name plain_name(gf_span name) {
    static const char *const aliases[][2] = {{"pni", "sse3"},
                                             {"abm", "lzcnt"},
                                             {"bmi1", "bmi"},
                                             {"pclmulqdq", "pclmul"},
                                             {"asimd", "neon"}};
    gf_name plain = {""};
    for (size_t i = 0, size = 0; i < name.size && size + 1 < sizeof plain.s; i++)
        if (!strchr("._", name.data[i]))
            plain.s[size++] = name.data[i];
    for (size_t i = 0; i < GF_COUNT(aliases); i++)
        if (strcmp(plain.s, aliases[i][0]) == 0)
            return gf_namef("%s", aliases[i][1]);
    return plain;
}

bool gf_cpu_has(const char *feature) {
    GF_AUTO(gf_text) info = {0};
    gf_read_start(&info, "/proc/cpuinfo", 1 << 14, GF_UNHEEDED);
    gf_name wanted = plain_name(gf_span_of_string(feature));
    for (gf_span line, token, rest = gf_span_of(&info); gf_next_line(&line, &rest);) {
        if (!gf_starts_with(line.data, "flags") && !gf_starts_with(line.data, "Features"))
            continue;
        while (gf_next_token(&token, &line))
            if (strcmp(plain_name(token).s, wanted.s) == 0)
                return true;
    }
    return false;
}

bool gf_check_cpu_feature(const char *feature, gf_error *error) {
    GF_AUTO(gf_list) known = {0};
    gf_list_add_words(&known, FEATURES);
    return gf_list_has(&known, feature) || gf_cpu_has(feature) ||
           gf_fail_unknown(error, "CPU feature", feature, &known);
}
