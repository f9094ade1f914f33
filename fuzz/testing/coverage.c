#include "testing/coverage.h"

#include "compare/remarks.h"
#include "input/codec.h"
#include "store/case_file.h"
#include "store/corpus.h"
#include "subjects/line_meter.h"

#include <math.h>

static const double share_of_a_run = 0.1, least_seconds = 1;

gf_path gf_kept_folder(const gf_setup *setup) {
    return gf_join(gf_parent(setup->remarks.s).s, "kept");
}

bool gf_keep_case(const gf_subject_set *set, const gf_case *c, gf_error *error) {
    if (!gf_can_count_lines(&set->setup->subject))
        return true;
    GF_AUTO(gf_text) text = {0};
    gf_path folder = gf_kept_folder(set->setup);
    gf_encode(&text, &set->domain, c);
    return gf_make_folders(folder.s, error) &&
           gf_write_scratch(gf_join(folder.s, gf_content_name(&text).s).s, &text, error);
}

bool gf_add_files_of(gf_list *files, const char *folder, gf_error *error) {
    return !gf_exists(folder) || gf_find_cases(files, folder, NULL, error);
}

static size_t run_cases(gf_line_meter *meter, const gf_setup *setup, const gf_list *cases,
                        double seconds) {
    double deadline = gf_now() + seconds;
    size_t count = 0;
    for (size_t i = 0; i < cases->count && !gf_stop_signal && gf_now() < deadline; i++) {
        GF_AUTO(gf_case_file) file = {0};
        gf_error left_out;
        count += gf_case_file_read(&file, cases->items[i], setup, &left_out) &&
                 gf_line_meter_run(meter, &file.input);
    }
    return count;
}

void gf_measure_coverage(gf_coverage *coverage, const gf_subject_set *set, const gf_list *cases,
                         double run_seconds) {
    const gf_setup *setup = set->setup;
    GF_AUTO(gf_line_meter) meter = {0};
    GF_AUTO(gf_coverage) taken = {.kept = cases->count};
    gf_error why;
    if (cases->count == 0 || gf_stop_signal || !gf_can_count_lines(&setup->subject))
        return;
    bool ok = gf_line_meter_open(&meter, setup, &set->domain, &why);
    meter.subject.validator = set->test.reference->validator; /* a seed may be no legal case */
    if (ok)
        taken.cases =
            run_cases(&meter, setup, cases, fmax(least_seconds, share_of_a_run * run_seconds));
    if (!ok || !gf_line_meter_take(&taken.lines, &meter, &why)) {
        gf_remark(setup->remarks.s, "lines were not counted: %s", why.message);
        return;
    }
    bool has_run = false;
    for (size_t i = 0; i < taken.lines.count; i++)
        has_run |= taken.lines.items[i].count > 0;
    gf_list_add_all(&taken.files, &meter.files);
    if (has_run) /* a program that ends with _exit() writes no counts */
        gf_merge_coverage(coverage, &taken);
}

void gf_merge_coverage(gf_coverage *into, const gf_coverage *from) {
    gf_add_whole_lines(&into->lines, &into->files, &from->lines, &from->files);
    into->cases += from->cases;
    into->kept += from->kept;
}

void gf_coverage_free(gf_coverage *coverage) {
    gf_list_free(&coverage->files);
    gf_line_counts_free(&coverage->lines);
}
