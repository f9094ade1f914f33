#include "executors/checker.h"

#include "compare/excerpt.h"
#include "system/scratch.h"

enum { INPUT, OUTPUT, ANSWER, FILES };
enum { SECONDS_TO_CHECK = 30 };
/* testlib's codes for a wrong output. Its 3 is the checker's own failure, and its 7 gives points.
 */
enum { WRONG_ANSWER = 1, PRESENTATION_ERROR = 2, DIRT = 4, UNEXPECTED_END = 8 };

enum { KATTIS_RIGHT = 42, KATTIS_WRONG = 43 };

#define FEEDBACK "judgemessage.txt"

static const char *const names[FILES] = {"input", "output", "answer"};

static void set_arguments(gf_checker_program *p) {
    static const char *const of_kattis[FILES] = {"input", "answer", ""};
    const gf_code *code = p->launcher.workspace.code;
    gf_list_free(&p->build.plain);
    gf_list_add_all(&p->build.plain, &code->builds[code->build_count - 1].plain);
    for (int i = 0; i < FILES; i++)
        gf_list_addf(&p->build.plain, "%s/%s", p->folder.s,
                     (p->is_for_kattis ? of_kattis : names)[i]);
}

static bool write_files(gf_checker_program *p, const gf_text *const *texts, gf_error *error) {
    if (!*p->folder.s && !gf_scratch_folder(&p->folder, "checker", error))
        return false;
    set_arguments(p);
    gf_text_copy(&p->launcher.input, p->is_for_kattis ? texts[OUTPUT] : &(gf_text){0});
    remove(gf_join(p->folder.s, FEEDBACK).s);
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

static bool has_accepted(const gf_checker_program *p) {
    return p->is_for_kattis ? gf_launcher_exit_code(&p->launcher, &p->result) == KATTIS_RIGHT
                            : p->result.ending.kind == GF_PASS;
}

static bool has_any(const gf_text *log, const char *const *marks) {
    while (*marks && !strstr(gf_string(log), *marks))
        marks++;
    return *marks != NULL;
}

/* An exception exits with 1 too. It is a verdict only if the checker asserted or threw it. */
static bool has_slipped(const gf_text *log) {
    static const char *const traces[] = {"Traceback (most recent call last)", "Exception in thread",
                                         "\n    at ", NULL};
    static const char *const on_purpose[] = {"AssertionError", "\n    raise ", "throw new ", NULL};
    return has_any(log, traces) && !has_any(log, on_purpose);
}

static bool has_rejected(const gf_checker_program *p) {
    int code = gf_launcher_exit_code(&p->launcher, &p->result);
    if (p->is_for_kattis)
        return code == KATTIS_WRONG;
    return p->result.lacks.size == 0 && !has_slipped(&p->result.log) &&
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

static gf_agreement judge(gf_checker_program *p, gf_failure *difference, const gf_text *input,
                          const gf_text *output, const gf_text *answer) {
    const gf_text *texts[FILES] = {input, output, answer};
    run(p, texts);
    if (has_accepted(p)) {
        for (int i = 0; i < FILES; i++)
            gf_text_copy(&p->accepted[i], texts[i]);
        return GF_SAME;
    }
    if (!has_rejected(p))
        return give_up(difference, p, "fails", texts);
    if (gf_exists(gf_join(p->folder.s, FEEDBACK).s))
        gf_read_file(&p->result.log, gf_join(p->folder.s, FEEDBACK).s, GF_UNHEEDED);
    gf_set_failure(difference, GF_MISMATCH, "checker", "the checker %s rejects the output: %s",
                   gf_code_name(p->launcher.workspace.code), gf_last_words(&p->result).s);
    /* One that rejects everything must blame no subject. */
    texts[OUTPUT] = answer;
    run(p, texts);
    return has_accepted(p)
               ? GF_DIFFERENT
               : give_up(difference, p, "does not accept the expected answer itself", texts);
}

/* A checker that cannot judge in testlib's way is Kattis's, if it accepts the answer in that. */
static gf_agreement ask(gf_checker *self, gf_failure *difference, const gf_text *input,
                        const gf_text *output, const gf_text *answer) {
    gf_checker_program *p = (gf_checker_program *)self;
    if (gf_text_equal(input, &p->accepted[INPUT]) && gf_text_equal(output, &p->accepted[OUTPUT]) &&
        gf_text_equal(answer, &p->accepted[ANSWER]))
        return GF_SAME;
    gf_failure why;
    gf_agreement agreement = judge(p, &why, input, output, answer);
    if (agreement == GF_COMPARISON_BROKEN && !p->is_for_kattis &&
        p->result.ending.kind != GF_HANG) {
        p->is_for_kattis = true;
        run(p, (const gf_text *[]){input, answer, answer});
        p->is_for_kattis = has_accepted(p);
        if (p->is_for_kattis)
            agreement = judge(p, &why, input, output, answer);
    }
    if (agreement != GF_SAME)
        *difference = why;
    return agreement;
}

gf_checker *gf_checker_of(gf_checker_program *p, const gf_config *config) {
    const gf_code *code = &config->checker;
    if (code->kind == GF_OWN)
        return NULL;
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
