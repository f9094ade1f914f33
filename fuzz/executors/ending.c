#include "executors/ending.h"

#include "executors/stack.h"
#include "runtime/protocol.h"

#include <ctype.h>

void gf_set_hang(gf_failure *ending, const gf_stopwatch *watch) {
    if (watch->is_cut_off)
        gf_set_failure(ending, GF_BROKEN, "", "was still running when the time ran out");
    else if (watch->asleep > watch->cpu)
        gf_set_failure(ending, GF_HANG, "", "no answer within %.1f s, in which it mostly slept",
                       gf_own_seconds(watch));
    else
        gf_set_failure(ending, GF_HANG, "", "no answer within %.1f s of CPU time",
                       gf_charged_seconds(watch));
    ending->cpu_seconds = watch->cpu;
    ending->was_asleep = watch->asleep > watch->cpu;
}

/* What came before the watch's first reading, and after its last, goes by the wall clock. */
void gf_set_time_taken(gf_result *result, const gf_stopwatch *watch, double began) {
    result->seconds = gf_now() - began - (watch->wall - gf_own_seconds(watch));
}

static int line_size(const char *line) {
    return (int)strcspn(line, "\n");
}

/* What libc or the C++ library said before it aborted: a container's check, or what was thrown. */
static const char *last_words(const char *log) {
    static const char *const marks[] = {"Assertion ", "what():  ", "terminate called "};
    for (size_t i = 0; i < GF_COUNT(marks); i++)
        if (strstr(log, marks[i]))
            return strstr(log, marks[i]);
    return "";
}

static bool could_not_start(const char *report) {
    return strstr(report, "ReserveShadowMemoryRange failed") ||
           strstr(report, "Shadow memory range interleaves") ||
           strstr(report, "can not mmap the shadow memory");
}

bool gf_names_a_fault(const gf_text *report) {
    return strstr(gf_string(report), ": runtime error: ") ||
           strstr(gf_string(report), "Sanitizer: ");
}

static bool read_sanitizer_report(gf_failure *ending, const char *report, const char *log) {
    static const char *const signals[] = {"SEGV", "ABRT", "FPE", "BUS", "ILL", "stack-overflow"};
    const char *undefined = strstr(report, ": runtime error: ");
    const char *named = strstr(report, "Sanitizer: ");
    if (could_not_start(report)) {
        gf_set_failure(ending, GF_BROKEN, "", "a sanitizer cannot start; is ulimit -v set?\n%s",
                       report);
        return true;
    }
    if (!undefined && !named)
        return false;
    const char *what =
        undefined ? undefined + strlen(": runtime error: ") : named + strlen("Sanitizer: ");
    int size = undefined ? line_size(what) : (int)strcspn(what, " :\n");
    gf_kind kind = GF_SANITIZER;
    for (size_t i = 0; i < GF_COUNT(signals); i++)
        if (gf_starts_with(what, signals[i]))
            kind = GF_CRASH;
    GF_AUTO(gf_text) site = {0};
    GF_AUTO(gf_text) place = {0};
    gf_read_stack(&site, &place, what);
    if (gf_starts_with(what, "detected memory leaks")) {
        gf_set_failure(ending, GF_LEAK, gf_string(&site),
                       "memory is leaked each time this case runs; it was allocated%s",
                       place.size > 0 ? place.data : " in a library");
        return true;
    }
    const char *cause = gf_starts_with(what, "ABRT") ? last_words(log) : "";
    if (place.size == 0 && strstr(what, " in check_what_the_call_gives "))
        gf_text_puts(&place, " in what the call has written or given");
    else if (place.size == 0 && strstr(what, " in gridfuzz_msan_show "))
        gf_text_puts(&place, " in the cells that gridfuzz_show has filled");
    /* A stack runs out in whichever function happens to be on top. */
    gf_set_failure(
        ending, kind, gf_starts_with(what, "stack-overflow") ? "stack overflow" : gf_string(&site),
        "%.*s%s%s%.*s", size, what, gf_string(&place), *cause ? ": " : "", line_size(cause), cause);
    ending->stack = gf_hash_stack(what);
    return true;
}

/* The line on which Python, Java or Node names what was thrown, from that name on. The program's
 * own prints come first, so it is the last such line. */
static const char *find_exception(const gf_text *log) {
    const char *found = NULL;
    for (gf_span token, rest = gf_span_of(log); gf_next_token(&token, &rest);) {
        size_t size = token.size - (token.data[token.size - 1] == ':');
        bool begins_line = token.data == log->data || token.data[-1] == '\n' ||
                           (token.data - log->data > 1 && token.data[-2] == '"');
        if (begins_line && ((size >= 5 && memcmp(token.data + size - 5, "Error", 5) == 0) ||
                            (size > 9 && memcmp(token.data + size - 9, "Exception", 9) == 0)))
            found = token.data;
    }
    return found;
}

/* The function that threw, or "". Python lists frames before the name, and the others after it.
 * A stack runs out in whichever function happens to be on top. */
static gf_name thrower(const char *log, const char *thrown) {
    gf_name name = {""};
    if (gf_starts_with(thrown, "RecursionError") || strstr(thrown, "StackOverflowError") ||
        strstr(thrown, "Maximum call stack"))
        return name;
    for (const char *at = log; (at = strstr(at, ", in ")) && at < thrown; at++)
        name = gf_namef("%.*s", line_size(at + strlen(", in ")), at + strlen(", in "));
    const char *frame = *name.s ? NULL : strstr(thrown, "at ");
    while (frame && (!isspace((unsigned char)frame[-1]) || gf_starts_with(frame, "at java.")))
        frame = strstr(frame + 1, "at ");
    if (frame) {
        frame += strlen("at ");
        int size = (int)strcspn(frame, " (<:/\n");
        if (frame[size] == '(' || gf_starts_with(frame + size, " ("))
            name = gf_namef("%.*s", size, frame);
    }
    return name.s[0] == '<' ? (gf_name){""} : name;
}

/* A panic has a sanitizer's stack too, whose names outlast an edit, as its line does not. */
static bool read_uncaught(gf_result *result, const gf_text *report) {
    if (!gf_starts_with(gf_string(report), GF_UNCAUGHT))
        return false;
    const char *site = report->data + strlen(GF_UNCAUGHT);
    const char *summary = site + line_size(site) + (site[line_size(site)] != '\0');
    GF_AUTO(gf_text) frames = {0};
    GF_AUTO(gf_text) place = {0};
    gf_read_stack(&frames, &place, summary);
    gf_name given = gf_namef("%.*s", line_size(site), site);
    gf_name named = place.size > 0 ? gf_namef("panic in %s", frames.data) : given;
    bool adds_users_line = place.size > 0 && strstr(given.s, "/rustc/");
    gf_set_failure(&result->ending, GF_CRASH, named.s, "%.*s%s%s", line_size(summary), summary,
                   adds_users_line ? "," : "", adds_users_line ? place.data : "");
    GF_AUTO(gf_text) whole = result->log;
    result->log = gf_textf("%s", whole.data + (summary - report->data));
    return true;
}

/* A Rust program says "thread 'main' panicked at FILE:LINE:COLUMN:", and why on the next line.
 * Before Rust 1.73, it says "panicked at 'WHY', FILE:LINE:COLUMN". */
static bool read_panic(gf_failure *ending, const char *log) {
    const char *place = strstr(log, " panicked at ");
    if (!place)
        return false;
    place += strlen(" panicked at ");
    const char *why = place + line_size(place) + (place[line_size(place)] != '\0');
    int why_size = why[-2] == ':' ? line_size(why) : 0;
    const char *end_of_quote = *place == '\'' ? strstr(place + 1, "', ") : NULL;
    if (end_of_quote) {
        why = place + 1;
        why_size = (int)gf_min(line_size(why), end_of_quote - why);
        place = end_of_quote + strlen("', ");
    }
    gf_name site = gf_namef("panicked at %.*s%s", line_size(place), place, end_of_quote ? ":" : "");
    gf_set_failure(ending, GF_CRASH, site.s, "%s%s%.*s", site.s, why_size > 0 ? " " : "", why_size,
                   why);
    return true;
}

static void read_exit(gf_failure *ending, gf_exit exit, const gf_text *log) {
    const char *thrown = WIFEXITED(exit.status) ? find_exception(log) : NULL;
    if (thrown) {
        gf_name function = thrower(log->data, thrown);
        gf_name site = gf_namef("%.*s%s%s", (int)strcspn(thrown, ": \n"), thrown,
                                *function.s ? " from " : "", function.s);
        gf_set_failure(ending, GF_CRASH, site.s, "%.*s", line_size(thrown), thrown);
    } else if (WIFSIGNALED(exit.status)) {
        const char *name = strsignal(WTERMSIG(exit.status));
        gf_set_failure(ending, GF_CRASH, gf_was_killed(exit) ? GF_SITE_KILLED : name,
                       "it died of signal %d (%s)", WTERMSIG(exit.status), name);
    } else {
        gf_set_failure(ending, GF_CRASH, gf_was_killed(exit) ? GF_SITE_KILLED : "exit code",
                       "it ended with exit code %d", WEXITSTATUS(exit.status));
    }
}

void gf_read_ending(gf_result *result, gf_exit exit, const gf_text *report) {
    GF_AUTO(gf_text) errors = result->log;
    result->log = (gf_text){0};
    gf_text_copy(&result->log, report);
    gf_text_add(&result->log, errors.data, errors.size);
    if (exit.out_of_memory)
        gf_set_failure(&result->ending, GF_CRASH, "memory limit", "it went past the memory limit");
    else if (!read_uncaught(result, report) &&
             !read_sanitizer_report(&result->ending, gf_string(report), gf_string(&errors)) &&
             !read_panic(&result->ending, gf_string(&errors)))
        read_exit(&result->ending, exit, &errors);
}
