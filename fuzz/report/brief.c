#include "report/brief.h"

#include "support/escape.h"

static gf_brief *add(gf_briefs *briefs, const char *id, const char *summary, const char *file,
                     const gf_text *repro) {
    gf_brief *brief = GF_APPEND(briefs->items, briefs->count);
    gf_add_plain(&brief->id, id);
    gf_add_plain(&brief->summary, summary);
    gf_add_plain(&brief->file, file);
    gf_add_plain(&brief->repro, repro->data);
    return brief;
}

gf_brief *gf_add_finding_brief(gf_briefs *briefs, const gf_finding *finding) {
    GF_AUTO(gf_text) repro = {0};
    gf_add_command(&repro, "repro", gf_absolute(finding->folder.s).s);
    gf_path file = gf_relative(gf_absolute(gf_finding_case(finding).s).s);
    gf_brief *brief = add(briefs, finding->id, finding->summary, file.s, &repro);
    brief->finding = finding;
    brief->sim = finding->sim;
    brief->kind = finding->kind;
    return brief;
}

gf_brief *gf_add_file_brief(gf_briefs *briefs, const gf_invocation *invocation, const char *file,
                            const char *sim, gf_culprit culprit, const char *summary) {
    GF_AUTO(gf_text) repro = {0};
    gf_add_command(&repro, invocation->raw ? "repro --raw" : "repro", invocation->sim);
    gf_text_puts(&repro, " ");
    gf_escape_shell(&repro, gf_relative(file).s);
    gf_text_puts(&repro, gf_string(&invocation->words));
    gf_brief *brief = add(briefs, gf_base_name(file), summary, file, &repro);
    brief->sim = sim;
    brief->kind = culprit.kind;
    brief->culprit = culprit;
    return brief;
}

gf_briefs gf_briefs_of(const gf_findings *findings) {
    gf_briefs briefs = {0};
    for (size_t i = 0; i < findings->count; i++)
        gf_add_finding_brief(&briefs, &findings->items[i]);
    return briefs;
}

void gf_briefs_free(gf_briefs *briefs) {
    for (size_t i = 0; i < briefs->count; i++) {
        gf_text_free(&briefs->items[i].id);
        gf_text_free(&briefs->items[i].summary);
        gf_text_free(&briefs->items[i].file);
        gf_text_free(&briefs->items[i].repro);
    }
    free(briefs->items);
    *briefs = (gf_briefs){0};
}
