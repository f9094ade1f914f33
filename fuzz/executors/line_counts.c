#include "executors/line_counts.h"

#include "support/files.h"

static gf_counted_file *file_at(gf_line_counts *counts, const char *name) {
    gf_path path = gf_normal(name);
    for (size_t i = 0; i < counts->count; i++)
        if (strcmp(counts->files[i].path, path.s) == 0)
            return &counts->files[i];
    gf_counted_file *file = GF_APPEND(counts->files, counts->count);
    file->path = gf_strdup(path.s);
    return file;
}

static int by_line(const void *a, const void *b) {
    return ((const gf_line_count *)a)->line - ((const gf_line_count *)b)->line;
}

/* A header of several objects has its lines more than once. */
static void add_up_repeats(gf_counted_file *file) {
    size_t kept = 0;
    if (file->line_count > 1)
        qsort(file->lines, file->line_count, sizeof *file->lines, by_line);
    for (size_t i = 0; i < file->line_count; i++) {
        if (kept > 0 && file->lines[kept - 1].line == file->lines[i].line)
            file->lines[kept - 1].count += file->lines[i].count;
        else
            file->lines[kept++] = file->lines[i];
    }
    file->line_count = kept;
}

/* A line reads "COUNT:LINE:TEXT", where COUNT is "-" for no code, and "#####" or "=====" for code
 * that never ran. Line 0 names the file of those that follow. After a template's lines come
 * those of each instance, between rules, and they are in its counts already. */
gf_line_counts gf_parse_line_counts(gf_span text) {
    GF_AUTO(gf_text) copy = {0};
    gf_line_counts counts = {0};
    gf_counted_file *file = NULL;
    bool follows_rule = false;
    bool is_in_instance = false;
    for (gf_span each; gf_next_line(&each, &text);) {
        gf_text_truncate(&copy, 0);
        gf_text_add(&copy, each.data, each.size);
        const char *line = copy.data + strspn(copy.data, " ");
        size_t size = strspn(line, "0123456789#=-*");
        char *rest = NULL;
        bool is_rule = gf_starts_with(line, "----");
        is_in_instance = !is_rule && (is_in_instance || (follows_rule && size == 0));
        follows_rule = is_rule;
        if (size == 0 || line[size] != ':' || is_in_instance)
            continue;
        int number = (int)gf_clamp(strtol(line + size + 1, &rest, 10), 0, INT32_MAX / 2);
        if (number == 0 && gf_starts_with(rest, ":Source:"))
            file = file_at(&counts, rest + strlen(":Source:"));
        if (number > 0 && *line != '-' && file)
            *GF_APPEND(file->lines, file->line_count) =
                (gf_line_count){number, strtoull(line, NULL, 10)};
    }
    for (size_t i = 0; i < counts.count; i++)
        add_up_repeats(&counts.files[i]);
    return counts;
}

void gf_add_line_counts(gf_line_counts *to, const gf_counted_file *from) {
    gf_counted_file *file = file_at(to, from->path);
    gf_text_copy(&file->source, &from->source);
    for (size_t i = 0; i < from->line_count; i++)
        *GF_APPEND(file->lines, file->line_count) = from->lines[i];
    add_up_repeats(file);
}

size_t gf_lines_reached(const gf_counted_file *file) {
    size_t reached = 0;
    for (size_t i = 0; i < file->line_count; i++)
        reached += file->lines[i].count > 0;
    return reached;
}

void gf_line_counts_free(gf_line_counts *counts) {
    for (size_t i = 0; i < counts->count; i++) {
        free(counts->files[i].path);
        gf_text_free(&counts->files[i].source);
        free(counts->files[i].lines);
    }
    free(counts->files);
    *counts = (gf_line_counts){0};
}
