#include "run/promote.h"

#include "compare/views_text.h"
#include "executors/named_code.h"

bool gf_pin_case(const char *path, gf_executor_set *set, const gf_case *c, gf_error *error) {
    if (!gf_has_reference(set->config))
        return gf_fail(error, "%s: its answer cannot be pinned without --reference FILE", path);
    if (gf_holds_other_case(path, set->config, c))
        return gf_fail(error, "%s: holds another case already", path);
    GF_AUTO(gf_result) answer = {0};
    gf_execute(set->test.reference, &answer, c, GF_RUN_PLAIN);
    if (answer.ending.kind != GF_PASS)
        return gf_fail(error, "%s: the reference gives no answer: %s",
                       gf_with_extension(gf_base_name(path), "").s, answer.ending.summary);
    GF_AUTO(gf_text) text = gf_answer_text(&set->domain, &answer);
    return gf_make_folders(gf_parent(path).s, error) &&
           gf_write_file(gf_with_extension(path, ".out").s, &text, error) &&
           gf_write_case(path, &set->domain, c, error);
}

/* Or the reference's answer would take the place of one that the user trusts. */
static bool agrees_with_pinned(gf_executor_set *set, const gf_case_file *file, gf_error *error) {
    GF_AUTO(gf_result) answer = {0};
    gf_failure how;
    if (!file->has_pinned)
        return true;
    gf_execute(set->test.reference, &answer, &file->input, GF_RUN_PLAIN);
    return answer.ending.kind != GF_PASS ||
           gf_compare(&how, &set->test.comparator, &answer, &file->pinned) == GF_SAME ||
           gf_fail(error, "%s: the reference gives another answer; replay the case to see both",
                   file->pinned_path.s);
}

bool gf_promote(gf_path *written, gf_config *config, const gf_promotion *p, gf_error *error) {
    GF_AUTO(gf_case_file) file = {.is_raw = p->is_raw};
    GF_AUTO(gf_executor_set) set = {0};
    gf_path name;
    if (!gf_case_file_open(&file, config, p->path, p->dir, error) ||
        !gf_name_case(&name, &file, p->name, error))
        return false;
    if (file.of_finding && file.finding.state == GF_OBSOLETE)
        return gf_fail(error, "%s: is obsolete: the description no longer allows its case",
                       p->path);
    if (config->reference.kind != GF_REVISION) /* only the reference's answer is needed */
        gf_code_free(&config->subject);
    if (!gf_take_subject_for_reference(config, error))
        return false;
    if (!gf_has_given_code(config) && config->sim->reference) { /* these were for the subject */
        gf_code_free(&config->validator);
        gf_code_free(&config->checker);
        gf_list_free(&config->flags);
        config->tolerance = (gf_name){""};
    }
    gf_path folder =
        gf_corpus_folder(p->corpus ? p->corpus : gf_corpus_to_write(config).s, config->sim);
    *written = gf_pathf("%s/%s.in", folder.s, name.s);
    return gf_config_build(config, error) && gf_executor_set_open(&set, config, error) &&
           agrees_with_pinned(&set, &file, error) &&
           gf_pin_case(written->s, &set, &file.input, error);
}
