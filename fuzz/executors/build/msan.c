#include "executors/build/msan.h"

#include "executors/build/flags.h"
#include "support/span.h"
#include "system/install.h"

#include <ctype.h>
#include <fnmatch.h>

bool gf_may_suit_msan(const gf_code *code) {
    const char *is_off = getenv("GRIDFUZZ_NO_MSAN");
    for (size_t i = 0; i < code->units.count; i++)
        if (!gf_ends_with(code->units.items[i], ".c"))
            return false;
    for (size_t i = 0; i < code->all_flags.count; i++)
        if (gf_starts_with(code->all_flags.items[i], "-fopenmp") ||
            gf_starts_with(code->all_flags.items[i], "-fsanitize="))
            return false;
    return code->is_subject && !(is_off && *is_off) && !gf_flags_hide_code(&code->all_flags) &&
           (!code->is_model || gf_exists(gf_host_path(GF_MSAN_HOST_OF_MODELS).s));
}

static bool is_hidden(const char *word) {
    static const char *const patterns[] = {"asm",
                                           "__asm",
                                           "__asm__",
                                           "gets",
                                           "syscall",
                                           "dlopen",
                                           "*_maskstore*",
                                           "*_maskmove*",
                                           "*_i[36][24]scatter*",
                                           "*_scatter[sd]iv*",
                                           "*_storeu_epi*",
                                           "*_compressstoreu_*",
                                           "vst[1-4]*"};
    for (size_t i = 0; i < GF_COUNT(patterns); i++)
        if (fnmatch(patterns[i], word, 0) == 0)
            return true;
    return false;
}

/* A marker reads: # LINE "FILE" FLAGS, where flag 3 says that what follows is the system's. */
gf_name gf_word_hidden_from_msan(const gf_text *preprocessed) {
    bool is_users = false;
    for (gf_span line, rest = gf_span_of(preprocessed); gf_next_line(&line, &rest);) {
        const char *end = line.data + line.size;
        const char *quote =
            gf_starts_with(line.data, "# ") ? memrchr(line.data, '"', line.size) : NULL;
        if (quote)
            is_users = !memchr(quote, '3', (size_t)(end - quote));
        for (const char *at = line.data; is_users && !quote && at < end; at++) {
            const char *word = at;
            while (isalnum((unsigned char)*at) || *at == '_')
                at++;
            gf_name name =
                at - word >= 3 ? gf_namef("%.*s", (int)(at - word), word) : (gf_name){""};
            if (*name.s && is_hidden(name.s))
                return name;
        }
    }
    return (gf_name){""};
}
