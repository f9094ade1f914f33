/* Line coverage as an lcov tracefile, for editors and coverage services. */
#include "report/run.h"

bool gf_report_lcov(const gf_run *run, gf_error *error) {
    if (!run->lcov)
        return true;
    GF_AUTO(gf_coverage) coverage = gf_all_coverage(gf_tested_in(run));
    GF_AUTO(gf_text) text = {0};
    const gf_line_count *line = coverage.lines.items;
    for (size_t file = 0, left = coverage.lines.count; file < coverage.files.count; file++) {
        size_t lines = 0;
        size_t reached = 0;
        gf_text_printf(&text, "SF:%s\n", coverage.files.items[file]);
        for (; left > 0 && line->file == file; left--, line++, lines++) {
            gf_text_printf(&text, "DA:%d,%llu\n", line->line, (unsigned long long)line->count);
            reached += line->count > 0;
        }
        gf_text_printf(&text, "LF:%zu\nLH:%zu\nend_of_record\n", lines, reached);
    }
    return gf_make_folders(gf_parent(run->lcov).s, error) && gf_write_file(run->lcov, &text, error);
}
