/* Line coverage as an lcov tracefile, for editors and coverage services. */
#include "report/run.h"

#include <sys/stat.h>

/* `--lcov mine.c` is an easy slip, and must not cost the file. */
static bool may_replace(const char *path, gf_error *error) {
    GF_AUTO(gf_text) old = {0};
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode) || file.st_size == 0)
        return true;
    return gf_read_file(&old, path, error) &&
           (gf_starts_with(old.data, "SF:") || gf_starts_with(old.data, "TN:") ||
            gf_fail(error, "%s: is no lcov file, so --lcov has left it alone", path));
}

bool gf_report_lcov(const gf_run *run, gf_error *error) {
    if (!run->lcov)
        return true;
    if (!may_replace(run->lcov, error))
        return false;
    GF_AUTO(gf_line_counts) counts = gf_all_line_counts(gf_tested_in(run));
    GF_AUTO(gf_text) text = {0};
    for (const gf_counted_file *file = counts.files; file && file < counts.files + counts.count;
         file++) {
        gf_text_printf(&text, "SF:%s\n", file->path);
        for (size_t i = 0; i < file->line_count; i++)
            gf_text_printf(&text, "DA:%d,%llu\n", file->lines[i].line,
                           (unsigned long long)file->lines[i].count);
        gf_text_printf(&text, "LF:%zu\nLH:%zu\nend_of_record\n", file->line_count,
                       gf_lines_reached(file));
    }
    return gf_make_folders(gf_parent(run->lcov).s, error) && gf_write_file(run->lcov, &text, error);
}
