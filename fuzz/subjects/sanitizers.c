#include "subjects/sanitizers.h"

#include "subjects/runners/protocol.h"

static void add_options(gf_list *environment, const char *common, const char *asan,
                        const char *msan) {
    gf_list_addf(environment, "ASAN_OPTIONS=" GF_SANITIZE_ALWAYS ":%s:%s", common, asan);
    gf_list_addf(environment, "MSAN_OPTIONS=%s:%s", common, msan);
    gf_list_addf(environment, "UBSAN_OPTIONS=%s", common);
}

void gf_sanitize_subject(gf_list *environment, gf_run_mode mode) {
    GF_AUTO(gf_text)
    common = gf_textf(GF_SANITIZE_SUBJECT ":%s",
                      mode == GF_RUN_PLAIN ? GF_SANITIZE_PLAIN : GF_SANITIZE_WARM);
    add_options(environment, common.data, GF_SANITIZE_SUBJECT_ASAN, "");
}

void gf_sanitize_engine(gf_list *environment) {
    add_options(environment, GF_SANITIZE_ENGINE, GF_SANITIZE_ENGINE_ASAN, GF_SANITIZE_ENGINE_MSAN);
}
