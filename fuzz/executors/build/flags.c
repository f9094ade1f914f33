#include "executors/build/flags.h"

#include <ctype.h>

#define PATH_FLAGS "-I -L -isystem -iquote -idirafter"

/* Returns false if a quote is left open. */
static bool take_word(gf_text *word, const char **rest) {
    char quote = '\0';
    for (; **rest && (quote || !isspace((unsigned char)**rest)); ++*rest) {
        if (**rest == quote)
            quote = '\0';
        else if (!quote && strchr("'\"", **rest))
            quote = **rest;
        else
            gf_text_add(word, *rest, 1);
    }
    return !quote;
}

static void add_flag(gf_list *flags, const char *word) {
    GF_AUTO(gf_list) prefixes = {0};
    gf_list_add_words(&prefixes, PATH_FLAGS);
    for (size_t i = 0; i < prefixes.count; i++) {
        const char *prefix = prefixes.items[i];
        if (gf_starts_with(word, prefix) && word[strlen(prefix)]) {
            gf_list_addf(flags, "%s%s", prefix, gf_absolute(word + strlen(prefix)).s);
            return;
        }
    }
    gf_list_add(flags, *word != '-' && gf_is_file(word) ? gf_absolute(word).s : word);
}

bool gf_add_flags(gf_list *flags, const char *text, gf_error *error) {
    GF_AUTO(gf_text) word = {0};
    for (const char *rest = text; *(rest += strspn(rest, " \t\n\v\f\r"));) {
        if (!take_word(&word, &rest))
            return gf_fail(error, "a quote is not closed in: %s", text);
        if (word.size == 0 || gf_has_word(PATH_FLAGS " -l", word.data))
            continue; /* its value is the next word, and joins it */
        add_flag(flags, word.data);
        gf_text_truncate(&word, 0);
    }
    return word.size == 0 || gf_fail(error, "%s needs a value", word.data);
}

bool gf_is_object(const char *file) {
    return gf_ends_with(file, ".o") || gf_ends_with(file, ".a") || gf_ends_with(file, ".so") ||
           strstr(gf_base_name(file), ".so.");
}

bool gf_is_assembly(const char *file) {
    return gf_ends_with(file, ".s") || gf_ends_with(file, ".S") || gf_is_nasm(file);
}

bool gf_is_nasm(const char *file) {
    return gf_ends_with(file, ".asm");
}

bool gf_is_cargo_manifest(const char *file) {
    return strcmp(gf_base_name(file), "Cargo.toml") == 0;
}

bool gf_is_header(const char *file) {
    return gf_has_word(".h .hh .hpp .hxx .h++", gf_extension(file));
}

static bool is_for_the_linker(const char *flag) {
    return gf_starts_with(flag, "-l") || gf_starts_with(flag, "-L") ||
           gf_starts_with(flag, "-Wl,") || (*flag != '-' && gf_is_object(flag));
}

void gf_add_compiler_flags(gf_list *command, const gf_list *flags, bool is_cxx) {
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        bool of_other_language = gf_starts_with(flag, "-std=") && !strstr(flag, "++") == is_cxx;
        if (!of_other_language && !is_for_the_linker(flag))
            gf_list_add(command, flag);
    }
}

bool gf_flags_hide_flags(const gf_list *flags) {
    for (size_t i = 0; i < flags->count; i++)
        if (*flags->items[i] == '@')
            return true;
    return false;
}

bool gf_flags_hide_code(const gf_list *flags) {
    for (size_t i = 0; i < flags->count; i++)
        if (is_for_the_linker(flags->items[i]) && !gf_has_word("-lm -lpthread", flags->items[i]))
            return true;
    return gf_flags_hide_flags(flags);
}
