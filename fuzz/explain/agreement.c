#include "explain/agreement.h"

typedef struct {
    const char *name;
    gf_result own;
    const gf_result *result;
    bool passes, is_told;
} voice;

/* Its answer is that of its first build that fails, or else of its last. */
static void ask(voice *v, const gf_config *peer, const gf_executor_set *set,
                const gf_verdict *verdict) {
    v->result = &v->own;
    v->passes = true;
    GF_AUTO(gf_executor_set) own = {0};
    gf_error why;
    if (!gf_executor_set_open(&own, peer, &why)) {
        gf_set_failure(&v->own.ending, GF_BROKEN, "", "%s", why.message);
        v->passes = false;
    }
    for (size_t i = 0; v->passes && i < own.test.subject_count; i++) {
        own.test.subjects[i].validator = NULL; /* the case is known to be legal */
        gf_execute(&own.test.subjects[i], &v->own, &verdict->failing_case, GF_RUN_PLAIN);
        v->own.outcome.solver = v->name;
        v->passes = gf_agree(&set->test.comparator, &verdict->expected, &v->own);
    }
}

static bool are_alike(const voice *a, const voice *b, const gf_comparator *comparator) {
    if (a->passes || b->passes)
        return a->passes == b->passes;
    if (a->result->ending.kind != GF_PASS || b->result->ending.kind != GF_PASS)
        return a->result->ending.kind != GF_PASS && b->result->ending.kind != GF_PASS;
    gf_comparator plain =
        *comparator; /* a checker must not be given a wrong answer as the jury's */
    plain.checker = NULL;
    return gf_same_answer(&plain, a->result, b->result);
}

static void tell(gf_text *out, voice *voices, size_t count, const gf_executor_set *set) {
    for (size_t i = 0; i < count; i++) {
        const voice *first = &voices[i];
        if (first->is_told)
            continue;
        gf_text_puts(out, out->size > 0 ? " " : "");
        if (first->passes)
            gf_text_printf(out, "With %s:", set->test.reference->name);
        else
            gf_text_puts(out,
                         first->result->ending.kind != GF_PASS ? "No answer:" : "Another answer:");
        for (size_t k = i; k < count; k++) {
            if (k > i &&
                (voices[k].is_told || !are_alike(first, &voices[k], &set->test.comparator)))
                continue;
            voices[k].is_told = true;
            gf_text_printf(out, "%s %s", k > i ? "," : "", voices[k].name);
        }
        gf_text_puts(out, ".");
    }
}

void gf_ask_peers(gf_text *sentence, gf_list *differing, gf_list *passing,
                  const gf_executor_set *set, const gf_verdict *verdict) {
    const gf_config *config = set->config;
    if (config->peer_count < 2 || verdict->subject->id < 0 || verdict->failure.kind == GF_FLAKY ||
        verdict->failure.kind == GF_LEAK || verdict->failure.kind == GF_SLOW || gf_stop_signal)
        return;
    voice *voices = gf_zalloc(config->peer_count * sizeof *voices);
    for (size_t i = 0; i < config->peer_count; i++) {
        const gf_config *peer = &config->peers[i];
        voices[i].name = gf_code_name(&peer->subject);
        voices[i].result = &verdict->actual;
        if (peer == config)
            continue;
        ask(&voices[i], peer, set, verdict);
        if (voices[i].own.ending.kind != GF_BROKEN) /* or nothing is known of it */
            gf_list_add(voices[i].passes ? passing : differing, voices[i].name);
    }
    if (verdict->expected.form != GF_FORM_NONE)
        tell(sentence, voices, config->peer_count, set);
    for (size_t i = 0; i < config->peer_count; i++)
        gf_result_free(&voices[i].own);
    free(voices);
}
