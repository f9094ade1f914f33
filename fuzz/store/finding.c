#include "store/finding.h"

static void free_trace(gf_stored_trace *trace) {
    for (size_t i = 0; i < trace->count; i++) {
        gf_list_free(&trace->frames[i].expected);
        gf_list_free(&trace->frames[i].actual);
    }
    free(trace->frames);
    gf_list_free(&trace->drawing);
}

void gf_hints_copy(gf_hints *to, const gf_hints *from) {
    gf_hints_free(to);
    for (const struct gf_suspect *each = from->suspects;
         each && each < from->suspects + from->suspect_count; each++)
        *GF_APPEND(to->suspects, to->suspect_count) = (struct gf_suspect){
            gf_strdup(each->file), each->line, gf_strdup(each->text), gf_strdup(each->hint)};
    to->are_lines_ranked = from->are_lines_ranked;
    gf_text_copy(&to->masked_case, &from->masked_case);
}

void gf_hints_free(gf_hints *hints) {
    for (size_t i = 0; i < hints->suspect_count; i++) {
        free(hints->suspects[i].file);
        free(hints->suspects[i].text);
        free(hints->suspects[i].hint);
    }
    free(hints->suspects);
    gf_text_free(&hints->masked_case);
    *hints = (gf_hints){0};
}

#define free_hints gf_hints_free
#define free_string(string) free(*(string))
#define free_optional(string) free(*(string))
#define free_kind(kind)
#define free_names gf_list_free
#define free_flag(flag)
#define free_count(count)
#define free_step(step)
#define free_decimal(number)
#define free_hash(hash)
#define free_config gf_config_free

void gf_finding_free(gf_finding *finding) {
#define FIELD(type, member, key, listed) free_##type(&finding->member);
#include "store/finding_fields.def"
#undef FIELD
    memset(finding, 0, sizeof *finding);
}

bool gf_is_in_reference(const gf_finding *finding) {
    return strcmp(finding->role, "reference") == 0;
}

/* A file that is gone is taken to have moved, with its project, to one of its name. */
static bool is_same_code(const gf_code *then, const gf_code *now) {
    if (*now->commit.s)
        return then->kind == GF_REVISION ? strcmp(then->words.items[0], now->commit.s) == 0
                                         : strcmp(then->commit.s, now->commit.s) == 0;
    if (then->kind != now->kind || then->words.count != now->words.count)
        return false;
    /* The same files under another name, with other flags or another call, are a variant and no
     * edit. */
    if (strcmp(then->label.s, now->label.s) != 0 &&
        !(gf_list_equal(&then->flags, &now->flags) && gf_have_same_call(then, now)))
        return false;
    for (size_t i = 0; i < then->words.count; i++) {
        const char *was = then->words.items[i];
        const char *is = now->words.items[i];
        gf_path real[2];
        bool same = strcmp(was, is) == 0;
        if (!same && was[0] == '/' && realpath(is, real[1].s))
            same = realpath(was, real[0].s) ? strcmp(real[0].s, real[1].s) == 0
                                            : strcmp(gf_base_name(was), gf_base_name(is)) == 0;
        if (!same)
            return false;
    }
    return true;
}

gf_relation gf_relation_to(const gf_finding *finding, const gf_config *config) {
    const gf_config *then = &finding->config;
    if (strcmp(then->sim_name.s, config->sim_name.s) != 0 ||
        (then->description.size == 0) != (config->description.size == 0))
        return GF_UNRELATED;
    bool same_reference = is_same_code(&then->reference, &config->reference);
    if (gf_is_in_reference(finding) && gf_is_given(&then->reference))
        return same_reference ? GF_SAME_CODE : GF_UNRELATED;
    if (!is_same_code(&then->subject, &config->subject))
        return GF_UNRELATED;
    if (same_reference)
        return GF_SAME_CODE;
    return gf_text_equal(&then->description, &config->description) ? GF_OTHER_REFERENCE
                                                                   : GF_UNRELATED;
}

gf_name gf_finding_id(const gf_config *config, const char *signature, int generation) {
    GF_AUTO(gf_text) key = gf_textf("%s %s %d", gf_config_target(config).s, signature, generation);
    return gf_namef("%s-%s", config->sim_name.s, gf_short_hash(gf_hash(key.data, key.size)).s);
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
