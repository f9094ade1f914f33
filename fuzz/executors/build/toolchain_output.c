#include "executors/build/toolchain_output.h"

#include "runtime/module.h"
#include "support/files.h"
#include "support/span.h"

#include <fnmatch.h>

/* Takes a quoted name, with C's escapes, from after its opening quote. Returns what follows it. */
static const char *unquote(gf_text *name, const char *at) {
    while (*at && *at != '"' && *at != '\n') {
        char byte = *at++;
        if (byte == '\\' && strspn(at, "01234567") >= 3) {
            byte = (char)((at[0] - '0') << 6 | (at[1] - '0') << 3 | (at[2] - '0'));
            at += 3;
        } else if (byte == '\\' && *at) {
            byte = (char)(*at == 'n' ? '\n' : *at == 't' ? '\t' : *at);
            at++;
        }
        gf_text_add(name, &byte, 1);
    }
    return at + (*at == '"');
}

/* A marker reads: # LINE "FILE" FLAGS. Flag 1 enters a file, and 3 says that it is the system's. */
void gf_list_included_files(gf_list *files, const gf_text *preprocessed) {
    const char *marker = "\n# 1 \"";
    for (const char *at = gf_string(preprocessed); (at = strstr(at, marker));) {
        GF_AUTO(gf_text) name = {0};
        at = unquote(&name, at + strlen(marker));
        gf_path path = gf_absolute(gf_string(&name));
        if (gf_starts_with(at, " 1\n") && gf_is_file(path.s) && !gf_list_has(files, path.s))
            gf_list_add(files, path.s);
    }
}

void gf_list_prerequisites(gf_list *files, const gf_text *rule) {
    GF_AUTO(gf_text) word = {0};
    for (const char *at = gf_string(rule); *at; at++) {
        bool is_escaped =
            (at[0] == '\\' && at[1] && strchr(" \t#", at[1])) || gf_starts_with(at, "$$");
        at += is_escaped;
        if (is_escaped || !strchr(" \t\n", *at)) {
            gf_text_add(&word, at, 1);
            continue;
        }
        gf_path path = gf_absolute(gf_string(&word));
        if (word.size > 0 && gf_is_file(path.s) && !gf_list_has(files, path.s))
            gf_list_add(files, path.s);
        gf_text_truncate(&word, 0);
    }
}

void gf_cut_repeated_errors(gf_text *diagnostics) {
    for (gf_span line, rest = gf_span_of(diagnostics); gf_next_line(&line, &rest);) {
        size_t before = (size_t)(line.data - diagnostics->data);
        if (memmem(line.data, line.size, "error: ", 7) &&
            memmem(diagnostics->data, before, line.data, line.size)) {
            gf_text_truncate(diagnostics, before);
            return;
        }
    }
}

size_t gf_count_errors(const gf_text *diagnostics) {
    size_t count = 0;
    for (const char *at = gf_string(diagnostics); (at = strstr(at, "error: ")); at++)
        count++;
    return count;
}

gf_name gf_first_error(const gf_text *diagnostics) {
    gf_span first = {"", 0};
    for (gf_span line, rest = gf_span_of(diagnostics); gf_next_line(&line, &rest);) {
        bool is_error = memmem(line.data, line.size, "error: ", 7) ||
                        memmem(line.data, line.size, "undefined reference", 19);
        if (is_error || first.size == 0)
            first = line;
        if (is_error)
            break;
    }
    const char *place_end = memchr(first.data, ':', first.size);
    const char *slash =
        place_end ? memrchr(first.data, '/', (size_t)(place_end - first.data)) : NULL;
    gf_span_take(&first, slash ? (size_t)(slash + 1 - first.data) : 0, 0);
    return gf_namef("%.*s", (int)gf_shorter(first.size, 200), first.data);
}

/* gcc quotes with ‘’, and clang with ''. */
bool gf_says_void_main(const gf_text *diagnostics) {
    static const char *const wordings[] = {
        "return type of 'main' is not", "main' must return 'int'",
        "return type of \u2018main\u2019 is not", "main\u2019 must return \u2018int\u2019"};
    for (size_t i = 0; i < GF_COUNT(wordings); i++)
        if (strstr(gf_string(diagnostics), wordings[i]))
            return true;
    return false;
}

/* Threads, processes, signals, mappings and settings live in the kernel. */
static bool outlasts_a_case(const char *function) {
    static const char *const patterns[] = {"*fork",
                                           "clone",
                                           "system",
                                           "popen",
                                           "exec[lv]*",
                                           "posix_spawn*",
                                           "daemon",
                                           "syscall",
                                           "*prctl",
                                           "thrd_*",
                                           "*signal",
                                           "pthread_create",
                                           "sig*",
                                           "*alarm",
                                           "setitimer",
                                           "timer_*",
                                           "mmap*",
                                           "mremap",
                                           "mprotect",
                                           "*brk",
                                           "mallopt",
                                           "*rlimit*",
                                           "*chdir",
                                           "umask",
                                           "*context",
                                           "setlocale",
                                           "uselocale",
                                           "dlopen",
                                           "GOMP_*",
                                           "__kmpc_*",
                                           "_ZNSt6thread*",
                                           "_ZNSt*filesystem*",
                                           "_ZNSt6locale6global*",
                                           "pthread_key_create",
                                           "clock",
                                           "clock_gettime",
                                           "getrusage",
                                           "times",
                                           "dup*",
                                           "fcntl*"};
    for (size_t i = 0; i < GF_COUNT(patterns); i++)
        if (fnmatch(patterns[i], function, 0) == 0)
            return true;
    return false;
}

gf_name gf_list_model_functions(const gf_text *symbols) {
    static const char *const calls[] = {"gf_expect ", "gf_reject "};
    GF_AUTO(gf_list) functions = {0};
    gf_list_add_words(&functions, GF_MODEL_FUNCTIONS);
    gf_name list = {""};
    for (gf_span line, rest = gf_span_of(symbols); gf_next_line(&line, &rest);) {
        for (size_t i = 0; i < GF_COUNT(calls); i++)
            if (gf_starts_with(line.data, calls[i]) &&
                !gf_has_word(list.s, gf_namef("%.6s", calls[i] + 3).s))
                list = gf_namef("%s %.6s", list.s, calls[i] + 3);
        if (!memmem(line.data, line.size, "gridfuzz_", 9) ||
            memmem(line.data, line.size, "*UND*", 5))
            continue;
        gf_name name = gf_namef("%.*s", (int)strcspn(line.data, " |\n"), line.data);
        for (size_t i = 0; i < functions.count; i++) {
            gf_name plain = gf_namef("gridfuzz_%s", functions.items[i]);
            const char *mangled = strstr(name.s, gf_namef("%zu%s", strlen(plain.s), plain.s).s);
            if (strcmp(name.s, plain.s) == 0)
                list = gf_namef("%s %s", list.s, functions.items[i]);
            else if (mangled && (mangled == name.s + 2 || gf_starts_with(name.s, "_ZN")))
                list = gf_namef("%s ?%s", list.s, functions.items[i]);
        }
    }
    return list;
}

/* A line reads: NAME |VALUE|CLASS|TYPE|SIZE|LINE|SECTION. A program with an allocator of its own
 * has a heap that we do not know. */
bool gf_symbols_outlast_a_case(const gf_text *symbols) {
    for (gf_span line, rest = gf_span_of(symbols); gf_next_line(&line, &rest);) {
        GF_AUTO(gf_text) name = gf_textf("%.*s", (int)strcspn(line.data, " |\n"), line.data);
        bool undefined = memmem(line.data, line.size, "|*UND*", 6) != NULL;
        if (memmem(line.data, line.size, " TLS|", 5) ||
            (undefined ? outlasts_a_case(name.data) : strcmp(name.data, "malloc") == 0))
            return true;
    }
    return false;
}
