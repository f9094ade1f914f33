#include "run/coverage.h"

#include "compare/remarks.h"
#include "executors/build/build.h"
#include "input/codec.h"
#include "pool/kept_cases.h"
#include "store/case_file.h"
#include "store/corpus.h"
#include "system/scratch.h"

#include <math.h>

static const double share_of_a_run = 0.1, least_seconds = 1;

bool gf_add_files_of(gf_list *files, const char *folder, gf_error *error) {
    return !gf_exists(folder) || gf_find_cases(files, folder, NULL, error);
}

/* A run that has just been given a file has run twice, and is counted twice. No case gets longer
 * than all of them have, since none is here for a verdict. */
static size_t run_cases(const gf_executable *counting, const gf_executor_set *set,
                        const gf_list *cases, double seconds) {
    const gf_config *config = set->config;
    GF_AUTO(gf_program) program = {0};
    GF_AUTO(gf_result) result = {0};
    gf_executor subject = gf_program_executor(&program, &config->subject, counting, &set->domain,
                                              config->resources, NULL);
    subject.validator = set->test.reference->validator; /* a seed may be no legal case */
    subject.timeout = (gf_time_rates){.base = seconds / GF_SLEEP_BACKSTOP + least_seconds};
    double deadline = gf_now() + seconds;
    size_t count = 0;
    for (size_t i = 0; i < cases->count && !gf_stop_signal && gf_now() < deadline; i++) {
        GF_AUTO(gf_case_file) file = {0};
        if (!gf_case_file_read(&file, cases->items[i], config, GF_UNHEEDED))
            continue;
        gf_execute(&subject, &result, &file.input, GF_RUN_WARM);
        count += result.ending.kind == GF_PASS;
    }
    return count;
}

/* What is not in the snapshot is the system's.
 */
static void take_users_files(gf_line_counts *lines, const gf_code *code, const gf_text *text) {
    GF_AUTO(gf_line_counts) all = gf_parse_line_counts(gf_span_of(text));
    size_t reached = 0;
    for (gf_counted_file *file = all.files; file && file < all.files + all.count; file++) {
        if (file->line_count == 0 ||
            !gf_read_file(&file->source, gf_snapshot_path(code, file->path).s, GF_UNHEEDED))
            continue;
        gf_add_line_counts(lines, file);
        reached += gf_lines_reached(file);
    }
    if (reached == 0)
        gf_line_counts_free(lines);
}

void gf_measure_coverage(gf_coverage *coverage, const gf_executor_set *set, const gf_list *cases,
                         double run_seconds) {
    const gf_config *config = set->config;
    const gf_code *code = &config->subject;
    if (cases->count == 0 || gf_stop_signal || !gf_can_count_lines(code))
        return;
    GF_AUTO(gf_executable) counting = {0};
    GF_AUTO(gf_text) text = {0};
    gf_build build = gf_build_of_subject(config);
    gf_path folder = {""};
    gf_error why;
    bool ok = gf_scratch_folder(&folder, "lines", &why) &&
              gf_language_of(code)->build_counting(&counting, &build, folder.s, &why);
    coverage->kept = cases->count;
    if (ok)
        coverage->cases =
            run_cases(&counting, set, cases, fmax(least_seconds, share_of_a_run * run_seconds));
    if (ok && gf_language_of(code)->take_counts(&text, folder.s, &why))
        take_users_files(&coverage->lines, code, &text);
    else
        gf_remark(config->remarks.s, "lines were not counted: %s", why.message);
    if (*folder.s)
        gf_remove_tree(folder.s);
}
