#include "store/finding.h"

static void free_trace(gf_stored_trace *trace) {
    for (size_t i = 0; i < trace->count; i++) {
        gf_list_free(&trace->frames[i].expected);
        gf_list_free(&trace->frames[i].actual);
    }
    free(trace->frames);
}

#define free_string(string) free(*(string))
#define free_optional(string) free(*(string))
#define free_kind(kind)
#define free_names gf_list_free
#define free_flag(flag)
#define free_count(count)
#define free_decimal(number)
#define free_hash(hash)
#define free_setup gf_setup_free

void gf_finding_free(gf_finding *finding) {
#define FIELD(type, member, key, listed) free_##type(&finding->member);
#include "store/finding_fields.def"
#undef FIELD
    memset(finding, 0, sizeof *finding);
}

gf_name gf_finding_id(const gf_setup *setup, const char *signature, int generation) {
    GF_AUTO(gf_text) key = gf_textf("%s %s %d", gf_setup_target(setup).s, signature, generation);
    return gf_namef("%s-%s", setup->sim_name.s, gf_short_hash(gf_hash(key.data, key.size)).s);
}

void gf_findings_take(gf_findings *findings, gf_finding *finding) {
    *GF_APPEND(findings->items, findings->count) = *finding;
    memset(finding, 0, sizeof *finding);
}

void gf_findings_free(gf_findings *findings) {
    for (size_t i = 0; i < findings->count; i++)
        gf_finding_free(&findings->items[i]);
    free(findings->items);
    *findings = (gf_findings){0};
}
