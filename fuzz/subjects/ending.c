#include "subjects/ending.h"

#include <sys/wait.h>

enum { NAMED_FRAMES = 2, RAW_FRAMES = 3 };

void gf_set_hang(gf_result *result, double seconds) {
    gf_set_failure(&result->ending, GF_HANG, "", "no answer within %.1f s", seconds);
}

static int line_size(const char *line) {
    return (int)strcspn(line, "\n");
}

/* Frames of the sanitizer, the libraries and the intrinsics say nothing about whose fault it is. */
static bool is_foreign(const char *frame) {
    static const char *const marks[] = {" in __",           " in _mm",      " in std::",   " /usr/",
                                        " in operator new", "libsanitizer", "compiler-rt", "(/lib",
                                        "/sysdeps/",        " stdlib/",     " assert/",    " nptl/",
                                        " libio/",          " csu/"};
    for (size_t i = 0; i < GF_COUNT(marks); i++)
        if (memmem(frame, (size_t)line_size(frame), marks[i], strlen(marks[i])))
            return true;
    /* The runtime's own functions have a module in place of a source line. */
    return frame[line_size(frame) - 1] == ')';
}

/* Frames read "#0 0x55d3 in pack_word /src/avx2.c:14:21", or raw, "#0 0x55d3 (probe+0x1f2)". */
static void read_frames(gf_text *site, gf_text *place, const char *report) {
    gf_text raw = {0};
    const char *frame = strstr(report, "    #0 ");
    for (int named = 0, seen = 0; frame && gf_starts_with(frame, "    #") && named < NAMED_FRAMES;
         seen++) {
        size_t size = (size_t)line_size(frame);
        const char *function = memmem(frame, size, " in ", 4);
        const char *offset = memmem(frame, size, "+0x", 3);
        if (offset && seen < RAW_FRAMES)
            gf_text_add(&raw, offset, strcspn(offset, ")\n"));
        if (function && !is_foreign(frame)) {
            const char *slash = memrchr(frame, '/', size);
            int name = (int)strcspn(function + 4, " (\n");
            gf_text_printf(site, "%s%.*s", named ? " < " : "", name, function + 4);
            if (named++ == 0 && slash)
                gf_text_printf(place, " in %.*s (%.*s)", name, function + 4, line_size(slash + 1),
                               slash + 1);
        }
        frame = frame[size] ? frame + size + 1 : NULL;
    }
    if (site->size == 0)
        gf_text_copy(site, &raw);
    gf_text_free(&raw);
}

static bool read_sanitizer_report(gf_failure *ending, const char *log) {
    static const char *const signals[] = {"SEGV", "ABRT", "FPE", "BUS", "ILL", "stack-overflow"};
    const char *undefined = strstr(log, ": runtime error: ");
    const char *report = strstr(log, "Sanitizer: ");
    const char *what = undefined ? undefined + strlen(": runtime error: ")
                       : report  ? report + strlen("Sanitizer: ")
                                 : NULL;
    if (!what)
        return false;
    int size = undefined ? line_size(what) : (int)strcspn(what, " :\n");
    gf_kind kind = GF_SANITIZER;
    for (size_t i = 0; i < GF_COUNT(signals); i++)
        if (gf_starts_with(what, signals[i]))
            kind = GF_CRASH;
    gf_text site = {0};
    gf_text place = {0};
    read_frames(&site, &place, what);
    /* A stack runs out in whichever function happens to be on top. */
    gf_set_failure(ending, kind,
                   gf_starts_with(what, "stack-overflow") ? "stack overflow" : gf_string(&site),
                   "%.*s%s", size, what, gf_string(&place));
    gf_text_free(&site);
    gf_text_free(&place);
    return true;
}

/* The line on which Python, Java or Node names what was thrown, from that name on. */
static const char *find_exception(const gf_text *log) {
    for (gf_span token, rest = gf_span_of(log); gf_next_token(&token, &rest);) {
        size_t size = token.size - (token.data[token.size - 1] == ':');
        bool begins_line = token.data == log->data || token.data[-1] == '\n' ||
                           (token.data - log->data > 1 && token.data[-2] == '"');
        if (begins_line && ((size >= 5 && memcmp(token.data + size - 5, "Error", 5) == 0) ||
                            (size > 9 && memcmp(token.data + size - 9, "Exception", 9) == 0)))
            return token.data;
    }
    return NULL;
}

void gf_read_ending(gf_result *result, gf_exit exit) {
    gf_failure *ending = &result->ending;
    const char *log = gf_string(&result->log);
    const char *thrown = find_exception(&result->log);
    char site[128];
    if (exit.out_of_memory) {
        gf_set_failure(ending, GF_CRASH, "memory limit", "it went past the memory limit");
    } else if (read_sanitizer_report(ending, log)) {
        return;
    } else if (thrown) {
        gf_format(site, sizeof site, "%.*s", (int)strcspn(thrown, ": \n"), thrown);
        gf_set_failure(ending, GF_CRASH, site, "%.*s", line_size(thrown), thrown);
    } else if (WIFSIGNALED(exit.status)) {
        const char *name = strsignal(WTERMSIG(exit.status));
        gf_set_failure(ending, GF_CRASH, gf_was_killed(exit) ? GF_SITE_KILLED : name,
                       "it died of signal %d (%s)", WTERMSIG(exit.status), name);
    } else {
        gf_set_failure(ending, GF_CRASH, "exit code", "it ended with exit code %d",
                       WEXITSTATUS(exit.status));
    }
}
