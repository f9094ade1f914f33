#include "subjects/build/source.h"

#include "support/encoding.h"
#include <regex.h>

enum { MOST_HEADERS = 500, LONGEST_NAME = 200 };

static bool convert(gf_text *converted, const gf_text *source, const char *encoding) {
    gf_span rest = gf_span_of(source);
    gf_text_truncate(converted, 0);
    return gf_convert(converted, &rest, encoding) == GF_CONVERTED;
}

bool gf_source_as_utf8(gf_text *converted, const gf_text *source) {
    return !convert(converted, source, "UTF-8") &&
           (convert(converted, source, "CP949") || convert(converted, source, "ISO-8859-1"));
}

bool gf_source_matches(const gf_text *source, const char *pattern, gf_text *last_group) {
    regex_t compiled;
    regmatch_t groups[8];
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NEWLINE) != 0)
        return false;
    bool found = regexec(&compiled, gf_string(source), GF_COUNT(groups), groups, 0) == 0;
    const regmatch_t *last = &groups[compiled.re_nsub];
    if (found && last_group)
        gf_text_add(last_group, source->data + last->rm_so, (size_t)(last->rm_eo - last->rm_so));
    regfree(&compiled);
    return found;
}

void gf_list_with_headers(gf_list *files, const char *path) {
    gf_text text = {0};
    gf_error ignored;
    if (files->count < MOST_HEADERS && !gf_list_has(files, path) &&
        gf_read_file(&text, path, &ignored))
        gf_list_add(files, path);
    for (const char *at = gf_string(&text); (at = strstr(at, "include"));) {
        at += strlen("include");
        at += strspn(at, " \t");
        if (*at != '"')
            continue;
        gf_text header = {0};
        gf_text_printf(&header, "%s%.*s", at[1] == '/' ? "" : gf_join(gf_parent(path).s, "").s,
                       (int)strcspn(at + 1, "\"\n"), at + 1);
        gf_list_with_headers(files, header.data);
        gf_text_free(&header);
    }
    gf_text_free(&text);
}

static bool names_data_file(const char *name) {
    static const char *const endings[] = {".txt", ".in", ".inp", ".out", ".dat", ".input", "stdin"};
    bool is_data = strcmp(name, "input") == 0;
    for (size_t i = 0; i < GF_COUNT(endings); i++)
        is_data = is_data || gf_ends_with(name, endings[i]);
    return is_data && name[0] != '/' && !strstr(name + (gf_starts_with(name, "../") ? 3 : 0), "..");
}

static bool mentions(const char *text, const char *words) {
    gf_list list = {0};
    bool found = false;
    gf_list_add_words(&list, words);
    for (size_t i = 0; i < list.count; i++)
        found = found || strcasestr(text, list.items[i]);
    gf_list_free(&list);
    return found;
}

/* `call` is the text that leads up to the name, and `mode` what follows it. A log is neither the
 * input nor the answer, and stays an ordinary file. */
static void add_data_file(gf_code *code, const char *name, const char *call, const char *mode) {
    mode += strspn(mode, " ,");
    bool written = (mode[0] && strchr("\"'", mode[0]) && mode[1] && strchr("wa", mode[1])) ||
                   mentions(call, "ofstream write") ||
                   mentions(gf_base_name(name), "output .out result");
    gf_list *names = written ? &code->output_names : &code->input_names;
    if (!mentions(gf_base_name(name), "log debug dbg trace err") && !gf_list_has(names, name))
        gf_list_add(names, name);
}

/* Any short string that looks like the name of a data file. Pairing every quote with the next one
 * finds too much, which does no harm. */
void gf_find_data_files(gf_code *code, const gf_text *source) {
    for (const char *at = gf_string(source); (at = strpbrk(at, "\"'`")); at++) {
        size_t size = strcspn(at + 1, (char[]){*at, '\n', '\0'});
        if (size > LONGEST_NAME || at[1 + size] != *at)
            continue;
        gf_text name = {0};
        for (size_t i = 1; i <= size; i += 1 + (at[i] == '\\' && at[i + 1] == '\\'))
            gf_text_add(&name, &at[i], 1);
        const char *call = at;
        while (call > source->data && !strchr("\n;\"'", call[-1]))
            call--;
        GF_AUTO(gf_text) lead = gf_textf("%.*s", (int)(at - call), call);
        if (names_data_file(gf_string(&name)))
            add_data_file(code, name.data, lead.data, at + size + 2);
        gf_text_free(&name);
    }
}
