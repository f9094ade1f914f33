#include "executors/stand_in.h"

#include "compare/remarks.h"
#include "input/domain.h"

static void solve(gf_executor *self, gf_result *result, const gf_case *c, gf_run_mode mode) {
    gf_stand_in *stand_in = self->context;
    (void)mode;
    if (self->form == GF_FORM_NONE) {
        if (!stand_in->has_remarked)
            gf_remark(stand_in->remarks,
                      "answers went unchecked, for want of a reference or, under replay, a .out "
                      "file; only "
                      "%scrashes, sanitizers' reports and hangs were looked for",
                      stand_in->has_properties ? "broken properties, " : "");
        stand_in->has_remarked = true;
    } else if (gf_case_equal(c, &stand_in->pinned_case)) {
        gf_text_copy(&result->outcome.answer, &stand_in->pinned_answer);
    } else {
        gf_set_failure(&result->ending, GF_BROKEN, "", "a pinned answer speaks of one case only");
    }
}

gf_executor gf_stand_in_executor(gf_stand_in *stand_in, const char *remarks) {
    *stand_in = (gf_stand_in){.remarks = remarks, .name = {"reference"}};
    return (gf_executor){.id = GF_REFERENCE_ID,
                         .name = stand_in->name.s,
                         .build = "",
                         .form = GF_FORM_NONE,
                         .solve = solve,
                         .context = stand_in};
}

/* It is compared as printed. Tidying a pasted answer takes the other one for its model, and a
 * subject's cannot be trusted so far. */
void gf_stand_in_pin(gf_executor *subject, const char *name, const gf_case *c,
                     const gf_text *answer) {
    gf_stand_in *stand_in = subject->context;
    subject->form = answer ? GF_FORM_PRINTED : GF_FORM_NONE;
    stand_in->name = gf_namef("%s", answer ? name : "reference");
    if (!answer)
        return;
    gf_case_copy(&stand_in->pinned_case, c);
    gf_text_copy(&stand_in->pinned_answer, answer);
}

void gf_stand_in_free(gf_stand_in *stand_in) {
    gf_case_free(&stand_in->pinned_case);
    gf_text_free(&stand_in->pinned_answer);
}
