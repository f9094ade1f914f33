#include "pool/kept_cases.h"

#include "compare/remarks.h"
#include "executors/build/build.h"
#include "input/codec.h"
#include "store/corpus.h"

bool gf_can_count_lines(const gf_code *code) {
    return !gf_is_brief() && gf_language_of(code) && gf_language_of(code)->build_counting;
}

gf_path gf_kept_folder(const gf_config *config) {
    return gf_join(gf_parent(config->remarks.s).s, "kept");
}

bool gf_keep_case(const gf_executor_set *set, const gf_case *c, gf_error *error) {
    enum { MOST_NUMBERS = 1 << 18 }; /* whose text costs far more than their run */
    if (!gf_can_count_lines(&set->config->subject))
        return true;
    if (set->config->subject.call && gf_case_size(c) > MOST_NUMBERS) {
        gf_remark(set->config->remarks.s, "lines were not counted on cases of over %d cells",
                  MOST_NUMBERS);
        return true;
    }
    GF_AUTO(gf_text) text = {0};
    gf_path folder = gf_kept_folder(set->config);
    gf_encode(&text, &set->domain, c);
    return gf_make_folders(folder.s, error) &&
           gf_write_scratch(gf_join(folder.s, gf_content_name(&text).s).s, &text, error);
}
