#include "subjects/line_counts.h"

#include "support/files.h"

int gf_compare_line_places(const void *a, const void *b) {
    const gf_line_count *first = a;
    const gf_line_count *second = b;
    if (first->file != second->file)
        return first->file < second->file ? -1 : 1;
    return first->line != second->line ? first->line - second->line
                                       : first->branch - second->branch;
}

static size_t place_in(gf_list *files, const char *name) {
    gf_path path = gf_normal(name);
    size_t place = 0;
    while (place < files->count && strcmp(files->items[place], path.s) != 0)
        place++;
    if (place == files->count)
        gf_list_add(files, path.s);
    return place;
}

/* A line reads "COUNT:LINE:TEXT", where COUNT is "-" for no code, and "#####" or "=====" for code
 * that never ran. "branch NUMBER taken COUNT" lines follow it. Returns true if `at` is a new count.
 */
static bool read_line(gf_line_count *at, gf_list *files, char *line) {
    char *rest = NULL;
    line += strspn(line, " ");
    if (gf_starts_with(line, "branch ") && at->line > 0) {
        at->branch = (int)strtol(line + strlen("branch "), &rest, 10);
        at->count =
            gf_starts_with(rest, " taken ") ? strtoull(rest + strlen(" taken "), NULL, 10) : 0;
        return !strstr(rest, "(throw)");
    }
    size_t size = strspn(line, "0123456789#=-*");
    if (size == 0 || line[size] != ':')
        return false;
    *at = (gf_line_count){at->file,
                          (int)gf_clamp(strtol(line + size + 1, &rest, 10), 0, INT32_MAX / 2),
                          GF_WHOLE_LINE, strtoull(line, NULL, 10)};
    if (at->line == 0 && gf_starts_with(rest, ":Source:"))
        at->file = place_in(files, rest + strlen(":Source:"));
    return at->line > 0 && *line != '-' && at->file < files->count;
}

/* A template, or a header of several objects, has its lines more than once. */
static void add_up_repeats(gf_line_counts *counts) {
    size_t kept = 0;
    if (counts->count > 1)
        qsort(counts->items, counts->count, sizeof *counts->items, gf_compare_line_places);
    for (size_t i = 0; i < counts->count; i++) {
        if (kept > 0 && gf_compare_line_places(&counts->items[kept - 1], &counts->items[i]) == 0)
            counts->items[kept - 1].count += counts->items[i].count;
        else
            counts->items[kept++] = counts->items[i];
    }
    counts->count = kept;
}

gf_line_counts gf_parse_line_counts(gf_list *files, gf_span text) {
    GF_AUTO(gf_text) copy = {0};
    gf_line_counts counts = {0};
    gf_line_count at = {.file = SIZE_MAX};
    for (gf_span line; gf_next_line(&line, &text);) {
        gf_text_truncate(&copy, 0);
        gf_text_add(&copy, line.data, line.size);
        if (read_line(&at, files, copy.data))
            *GF_APPEND(counts.items, counts.count) = at;
    }
    add_up_repeats(&counts);
    return counts;
}

void gf_add_whole_lines(gf_line_counts *to, gf_list *files, const gf_line_counts *from,
                        const gf_list *their_files) {
    size_t place = 0;
    for (size_t i = 0, file = SIZE_MAX; i < from->count; i++) {
        gf_line_count line = from->items[i];
        if (line.file != file)
            place = place_in(files, their_files->items[file = line.file]);
        line.file = place;
        if (line.branch == GF_WHOLE_LINE)
            *GF_APPEND(to->items, to->count) = line;
    }
    add_up_repeats(to);
}

uint64_t gf_count_at(const gf_line_counts *counts, const gf_line_count *place) {
    const gf_line_count *found = counts->count ? bsearch(place, counts->items, counts->count,
                                                         sizeof *place, gf_compare_line_places)
                                               : NULL;
    return found ? found->count : 0;
}

void gf_line_counts_free(gf_line_counts *counts) {
    free(counts->items);
    *counts = (gf_line_counts){0};
}
