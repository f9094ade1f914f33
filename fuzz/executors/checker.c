#include "executors/checker.h"

#include "compare/excerpt.h"
#include "system/scratch.h"

enum { INPUT, OUTPUT, ANSWER, FILES };
enum { SECONDS_TO_CHECK = 30 };
/* testlib's codes for a wrong output. Its 3 is the checker's own failure, and its 7 gives points.
 */
enum { WRONG_ANSWER = 1, PRESENTATION_ERROR = 2, DIRT = 4, UNEXPECTED_END = 8 };

static bool write_files(gf_checker_program *p, const gf_text *const *texts, gf_error *error) {
    static const char *const names[FILES] = {"input", "output", "answer"};
    bool is_first = !*p->folder.s;
    if (is_first && !gf_scratch_folder(&p->folder, "checker", error))
        return false;
    for (int i = 0; is_first && i < FILES; i++)
        gf_list_add(&p->build.plain, gf_join(p->folder.s, names[i]).s);
    for (int i = 0; i < FILES; i++)
        if (!gf_write_scratch(gf_join(p->folder.s, names[i]).s, texts[i], error))
            return false;
    return true;
}

static void run(gf_checker_program *p, const gf_text *const *texts) {
    gf_error error;
    do {
        gf_result_clear(&p->result);
        if (!write_files(p, texts, &error)) {
            gf_set_failure(&p->result.ending, GF_BROKEN, "", "%s", error.message);
            return;
        }
        gf_launcher_run(&p->launcher, &p->result, GF_START_PLAIN);
        gf_supply_module(&p->supplies, &p->launcher, &p->result);
    } while (p->result.set_up_changed);
}

static bool has_rejected(const gf_checker_program *p) {
    int status = p->launcher.exit.status;
    int code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    return p->result.ending.kind == GF_CRASH && p->result.lacks.size == 0 &&
           (code == WRONG_ANSWER || code == PRESENTATION_ERROR || code == DIRT ||
            code == UNEXPECTED_END);
}

static gf_agreement give_up(gf_failure *failure, const gf_checker_program *p, const char *what,
                            const gf_text *const *texts) {
    gf_name words = gf_last_words(&p->result);
    gf_set_failure(
        failure, GF_BROKEN, "",
        "the checker %s %s (%.100s): %s\nThe case:\n%s\nThe output:\n%s\nThe answer:\n%s",
        gf_code_name(p->launcher.workspace.code), what, p->result.ending.summary, words.s,
        gf_excerpt(texts[INPUT]).s, gf_excerpt(texts[OUTPUT]).s, gf_excerpt(texts[ANSWER]).s);
    return GF_COMPARISON_BROKEN;
}

static gf_agreement ask(gf_checker *self, gf_failure *difference, const gf_text *input,
                        const gf_text *output, const gf_text *answer) {
    gf_checker_program *p = (gf_checker_program *)self;
    const gf_text *texts[FILES] = {input, output, answer};
    bool is_known = true;
    for (int i = 0; i < FILES; i++)
        is_known = is_known && gf_text_equal(texts[i], &p->accepted[i]);
    if (is_known)
        return GF_SAME;
    run(p, texts);
    if (p->result.ending.kind == GF_PASS) {
        for (int i = 0; i < FILES; i++)
            gf_text_copy(&p->accepted[i], texts[i]);
        return GF_SAME;
    }
    if (!has_rejected(p))
        return give_up(difference, p, "fails", texts);
    gf_set_failure(difference, GF_MISMATCH, "checker", "the checker %s rejects the output: %s",
                   gf_code_name(p->launcher.workspace.code), gf_last_words(&p->result).s);
    /* A script that throws exits with 1 as well, so a rejection counts only if the answer passes.
     */
    texts[OUTPUT] = answer;
    run(p, texts);
    return p->result.ending.kind == GF_PASS
               ? GF_DIFFERENT
               : give_up(difference, p, "does not accept the expected answer itself", texts);
}

gf_checker *gf_checker_of(gf_checker_program *p, const gf_config *config) {
    const gf_code *code = &config->checker;
    if (code->kind == GF_OWN)
        return NULL;
    gf_list_add_all(&p->build.plain, &code->builds[code->build_count - 1].plain);
    p->launcher = (gf_launcher){.build = &p->build,
                                .resources = gf_default_resources,
                                .workspace.code = code,
                                .seconds = SECONDS_TO_CHECK};
    p->checker.ask = ask;
    return &p->checker;
}

void gf_checker_program_free(gf_checker_program *p) {
    gf_launcher_free(&p->launcher);
    gf_supplies_free(&p->supplies);
    gf_result_free(&p->result);
    gf_list_free(&p->build.plain);
    for (int i = 0; i < FILES; i++)
        gf_text_free(&p->accepted[i]);
    if (*p->folder.s)
        gf_remove_tree(p->folder.s);
}
