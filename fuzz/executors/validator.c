#include "executors/validator.h"

#include "compare/excerpt.h"
#include "compare/remarks.h"

enum { KATTIS_LEGAL = 42 };

/* These are thrown by a slip in the validator, whatever the case. */
static bool is_its_own_fault(const gf_failure *ending) {
    const char *slips = "NameError UnboundLocalError AttributeError TypeError SyntaxError "
                        "ReferenceError java.lang.NullPointerException";
    return gf_has_word(slips, gf_namef("%.*s", (int)strcspn(ending->site, " "), ending->site).s);
}

/* A failed assert() is a refusal too. Any other death says nothing of the case. */
static bool is_refusal(const gf_result *result, gf_exit exit) {
    return result->ending.kind == GF_CRASH && !is_its_own_fault(&result->ending) &&
           result->lacks.size == 0 && !exit.out_of_memory && !gf_was_killed(exit) &&
           (WIFEXITED(exit.status) || WTERMSIG(exit.status) == SIGABRT);
}

static gf_legality run(gf_validator_program *v, const gf_case *c) {
    const gf_result *result = &v->result;
    gf_execute(&v->subject, &v->result, c, GF_RUN_WARM);
    if (gf_may_be_excused(&result->ending))
        gf_execute(&v->subject, &v->result, c, GF_RUN_PLAIN);
    if (result->ending.kind == GF_PASS ||
        gf_launcher_exit_code(&v->program.launcher, result) == KATTIS_LEGAL)
        return GF_LEGAL;
    if (is_refusal(result, v->program.launcher.exit)) {
        gf_set_failure(&v->why, GF_BROKEN, "", "the validator %s refuses it: %s", v->subject.name,
                       gf_last_words(result).s);
        return GF_REFUSED;
    }
    gf_set_failure(&v->why, GF_BROKEN, "", "the validator %s fails: %s\nThe case:\n%s",
                   v->subject.name,
                   result->lacks.size > 0 ? result->lacks.data : result->ending.summary,
                   gf_excerpt(&result->input).s);
    return GF_VALIDATOR_BROKEN;
}

static gf_legality ask(gf_validator *self, gf_failure *why, const gf_case *c) {
    gf_validator_program *v = (gf_validator_program *)self;
    if (!v->has_run || !gf_case_equal(&v->last, c)) {
        v->legality = run(v, c);
        v->has_run = true;
        gf_case_copy(&v->last, c);
    }
    if (v->legality == GF_REFUSED && !v->has_remarked) {
        v->has_remarked = true;
        gf_remark(v->program.remarks,
                  "the cases that %s refused were not run, and are not counted; of one it said: %s",
                  v->subject.name, gf_last_words(&v->result).s);
    }
    if (v->legality != GF_LEGAL)
        *why = v->why;
    return v->legality;
}

gf_validator *gf_validator_of(gf_validator_program *v, const gf_config *config,
                              const gf_domain *domain) {
    const gf_code *code = &config->validator;
    if (code->kind == GF_OWN)
        return NULL;
    /* It is not what is tested, so it runs as it ships, and not under a subject's limits. */
    v->subject = gf_program_executor(&v->program, code, &code->builds[code->build_count - 1],
                                     domain, gf_default_resources, config->remarks.s);
    /* Nothing audits its warm runs, so each gets a process of its own. */
    if (v->program.launcher.reuse > GF_REUSE_SERVER)
        v->program.launcher.reuse = GF_REUSE_SERVER;
    v->validator.ask = ask;
    return &v->validator;
}

void gf_validator_program_free(gf_validator_program *v) {
    gf_program_free(&v->program);
    gf_result_free(&v->result);
    gf_case_free(&v->last);
}
