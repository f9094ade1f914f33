#include "triage/pending.h"

#include "input/codec.h"

gf_pending_failure gf_pending_of(const gf_verdict *verdict, const gf_domain *domain,
                                 gf_origin origin) {
    gf_pending_failure seen = {
        .failure = verdict->failure, .subject = verdict->subject->id, .origin = origin};
    gf_encode(&seen.input, domain, &verdict->failing_case);
    return seen;
}

void gf_pending_failure_free(gf_pending_failure *seen) {
    gf_text_free(&seen->input);
}

gf_executor gf_unknown_executor(void) {
    return (gf_executor){.id = GF_UNKNOWN_ID, .name = "the fuzz target", .build = ""};
}

static gf_executor subject_with_id(const gf_config *config, int id) {
    gf_executor subject = gf_unknown_executor();
    if (id == GF_UNKNOWN_ID)
        return subject;
    subject.id = id;
    subject.name = gf_subject_name_in(config, id);
    return subject;
}

int gf_subject_id_of(const gf_finding *finding, const gf_config *config) {
    return gf_is_in_reference(finding) ? GF_REFERENCE_ID
                                       : gf_subject_id_named(config, finding->subject);
}

bool gf_save_pending(gf_pending_failure *seen, const gf_config *config, const char *dir,
                     gf_error *error) {
    gf_domain domain;
    if (!gf_file_domain(&domain, config->sim, error))
        return false;
    if (seen->subject == GF_UNKNOWN_ID && !gf_config_domain(&domain, config, error))
        return false; /* an engine's bytes mean a case only within its limits */
    gf_executor subject = subject_with_id(config, seen->subject);
    GF_AUTO(gf_verdict) verdict = {.failure = seen->failure, .subject = &subject};
    gf_decode(&verdict.failing_case, &domain, seen->input.data, seen->input.size);
    gf_evidence evidence = {.config = config,
                            .domain = &domain,
                            .verdict = &verdict,
                            .original = &verdict.failing_case,
                            .origin = &seen->origin,
                            .unconfirmed = !seen->confirmed};
    gf_name name = gf_namef("%s-%012llx", config->sim_name.s, gf_unique_number() >> 16);
    if (!gf_record_finding(gf_pending_path(dir, name.s).s, &evidence, error))
        return false;
    seen->saved = name;
    return true;
}

void gf_drop_saved(gf_pending_failure *seen, const char *dir) {
    if (*seen->saved.s)
        gf_finding_remove(gf_pending_path(dir, seen->saved.s).s);
    seen->saved = (gf_name){""};
}
