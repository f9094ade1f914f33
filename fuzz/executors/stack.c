/* A frame reads "#0 0x55d3 in void pack<int>(int*) /src/avx2.c:14:21" or, without names,
 * "#0 0x55d3 (host+0x1f2)". */
#include "executors/stack.h"

#include "runtime/module.h"

enum { NAMED_FRAMES = 2, RAW_FRAMES = 3 };

/* Passes a bracket and all up to its partner. */
static const char *skip_brackets(const char *at) {
    int depth = 0;
    do
        depth += (strchr("<({[", *at) != NULL) - (strchr(">)}]", *at) != NULL);
    while (*++at && depth > 0);
    return at;
}

/* Without its return type, its template's arguments and its parameters. */
static gf_text function_name(const char *at) {
    gf_text name = {0};
    const char *file = strstr(at, " /");
    const char *parameters = strchr(at, '(');
    bool is_cxx = parameters && parameters[1] != '/' && (!file || parameters < file);
    while (*at) {
        size_t symbol = gf_ends_with(gf_string(&name), "operator") ? 1 + strcspn(at + 1, "(") : 0;
        if (symbol > 0) {
            gf_text_add(&name, at, symbol);
            break;
        }
        if (strchr("<({[", *at)) {
            const char *after = skip_brackets(at);
            bool is_scope = gf_starts_with(after, "::") || gf_starts_with(after, " const::");
            if (*at == '(' && !is_scope)
                break;
            at = after + (is_scope ? strcspn(after, ":") + (name.size == 0 ? 2 : 0) : 0);
        } else if (*at != ' ') {
            gf_text_add(&name, at++, 1);
        } else if (is_cxx) {
            gf_text_truncate(&name, 0);
            at++;
        } else {
            break;
        }
    }
    return name;
}

/* Frames of the sanitizer, the libraries and the intrinsics say nothing about whose fault it is. */
static bool is_foreign(const char *frame, const char *name) {
    static const char *const names[] = {"__", "_mm", "std::", "operator new", "operator delete"};
    static const char *const places[] = {" /usr/include/",
                                         " /usr/lib",
                                         " /usr/bin/../",
                                         " /usr/local/include/",
                                         "libsanitizer",
                                         "compiler-rt",
                                         "(/lib",
                                         "/sysdeps/",
                                         " stdlib/",
                                         " assert/",
                                         " nptl/",
                                         " libio/",
                                         " csu/",
                                         " /rustc/",
                                         " library/std/",
                                         "/gridfuzz.rs",
                                         " expect module_msan.c",
                                         " add_move module_msan.c"};
    for (size_t i = 0; i < GF_COUNT(names); i++)
        if (gf_starts_with(name, names[i]))
            return true;
    for (size_t i = 0; i < GF_COUNT(places); i++)
        if (strstr(frame, places[i]))
            return true;
    /* The runtime's own functions have a module in place of a source line. */
    return gf_ends_with(frame, ")");
}

static bool add_named_frame(gf_text *site, gf_text *place, const char *frame) {
    const char *function = strstr(frame, " in ");
    GF_AUTO(gf_text) name = function_name(function ? function + strlen(" in ") : "");
    if (name.size == 0 || is_foreign(frame, name.data))
        return false;
    const char *slash = strrchr(frame, '/');
    if (site->size == 0 && slash)
        gf_text_printf(place, " in %s (%s)", name.data, slash + 1);
    gf_text_printf(site, "%s%s", site->size ? " < " : "", name.data);
    return true;
}

static bool is_of_a_model(const char *frame) {
    const char *name = strstr(frame, " in gridfuzz_");
    name = name ? name + strlen(" in gridfuzz_") : "";
    return gf_has_word(GF_MODEL_FUNCTIONS, gf_namef("%.*s", (int)strcspn(name, " "), name).s);
}

uint64_t gf_hash_stack(const char *report) {
    const char *first = strstr(report, "    #0 ");
    uint64_t hash = 0;
    for (gf_span line, rest = gf_span_of_string(first ? first : "");
         gf_next_line(&line, &rest) && gf_starts_with(line.data, "    #");) {
        const char *offset = memmem(line.data, line.size, "+0x", 3);
        if (offset)
            hash = 3 * hash + gf_hash(offset, strcspn(offset, ")\n"));
    }
    return hash;
}

void gf_read_stack(gf_text *site, gf_text *place, const char *report) {
    GF_AUTO(gf_text) raw = {0};
    const char *first = strstr(report, "    #0 ");
    gf_span rest = gf_span_of_string(first ? first : "");
    gf_span line;
    for (int named = 0, seen = 0;
         named < NAMED_FRAMES && gf_next_line(&line, &rest) && gf_starts_with(line.data, "    #");
         seen++) {
        GF_AUTO(gf_text) frame = gf_textf("%.*s", (int)line.size, line.data);
        const char *offset = strstr(frame.data, "+0x");
        if (offset && seen < RAW_FRAMES)
            gf_text_add(&raw, offset, strcspn(offset, ")"));
        if (strstr(frame.data, "fuzz/modules/")) { /* a wild call has left no frame */
            gf_text_puts(site, site->size > 0 ? "" : "an unknown function");
            break;
        }
        named += add_named_frame(site, place, frame.data);
        if (is_of_a_model(frame.data)) /* what has called it is the harness */
            break;
    }
    if (site->size == 0)
        gf_text_copy(site, &raw);
}

static bool is_frame(const char *line) {
    return gf_starts_with(line, "    #") || gf_starts_with(line, "  File \"") ||
           gf_starts_with(line, "\tat ");
}

gf_span gf_find_frames(const gf_text *log) {
    gf_span frames = {"", 0};
    for (gf_span line, rest = gf_span_of(log);
         gf_next_line(&line, &rest) && (frames.size == 0 || is_frame(line.data));) {
        if (frames.size == 0)
            frames.data = line.data;
        if (is_frame(line.data))
            frames.size = (size_t)(rest.data - frames.data);
    }
    return frames;
}

static bool is_of_the_harness(gf_span frame) {
    const char *const places[] = {"fuzz/modules/", "/runtime/gridfuzz.rs"};
    for (size_t i = 0; i < GF_COUNT(places); i++)
        if (memmem(frame.data, frame.size, places[i], strlen(places[i])))
            return true;
    return false;
}

gf_text gf_with_users_frames(const gf_text *log) {
    gf_span frames = gf_find_frames(log);
    gf_text shorter = {0};
    for (gf_span line, rest = frames;
         gf_next_line(&line, &rest) && gf_starts_with(line.data, "    #");) {
        GF_AUTO(gf_text) frame = gf_textf("%.*s", (int)line.size, line.data);
        GF_AUTO(gf_text) site = {0};
        GF_AUTO(gf_text) place = {0};
        if (!add_named_frame(&site, &place, frame.data))
            continue;
        gf_text_add(&shorter, log->data, (size_t)(frames.data - log->data));
        do {
            gf_text_printf(&shorter, "%.*s\n", (int)line.size, line.data);
        } while (gf_next_line(&line, &rest) && !is_of_the_harness(line));
        const char *after = frames.data + frames.size;
        gf_text_add(&shorter, after, log->size - (size_t)(after - log->data));
        return shorter;
    }
    gf_text_copy(&shorter, log);
    return shorter;
}
