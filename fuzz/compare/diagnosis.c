#include "compare/diagnosis.h"

/* The tokens, with `glue` before each and after the last. */
static gf_text respace(const gf_text *text, const char *glue) {
    gf_text joined = gf_textf("%s", glue);
    for (gf_span token, rest = gf_span_of(text); gf_next_token(&token, &rest);) {
        gf_text_add(&joined, token.data, token.size);
        gf_text_puts(&joined, glue);
    }
    return joined;
}

static bool is_number(gf_span span, int64_t *value) {
    gf_span token;
    gf_span second;
    return gf_next_token(&token, &span) && !gf_next_token(&second, &span) &&
           gf_parse_integer(value, token.data, token.size);
}

static const char *cause_of(const gf_text *expected, const gf_text *actual) {
    GF_AUTO(gf_text) want = respace(expected, " ");
    GF_AUTO(gf_text) got = respace(actual, " ");
    GF_AUTO(gf_text) want_packed = respace(expected, "");
    GF_AUTO(gf_text) got_packed = respace(actual, "");
    if (got_packed.size == 0)
        return "it printed nothing";
    if (gf_text_equal(&want_packed, &got_packed))
        return "the characters are right, but the spaces or line breaks between them are not";
    if (memmem(got.data, got.size, want.data, want.size))
        return "the answer is right, but other text is printed around it";
    if (strcasecmp(want.data, got.data) == 0)
        return "the answer is right, but in the wrong letter case";
    return "the answer is wrong";
}

/* One site for all of a program's wrong answers: with only its answers to go by, a finer one would
 * split one fault into many findings. */
void gf_diagnose_printed(gf_failure *difference, const gf_result *expected,
                         const gf_result *actual) {
    const gf_text *answers[] = {&expected->outcome.answer, &actual->outcome.answer};
    int64_t want = 0;
    int64_t got = 0;
    if (is_number(gf_span_of(answers[0]), &want) && is_number(gf_span_of(answers[1]), &got) &&
        want != got)
        gf_set_failure(difference, GF_MISMATCH, "wrong answer",
                       "it printed %lld, but the answer is %lld", (long long)got, (long long)want);
    else
        gf_set_failure(difference, GF_MISMATCH, "wrong answer", "%s",
                       cause_of(answers[0], answers[1]));
}

static int first_word(gf_span label) {
    const char *space = memchr(label.data, ' ', label.size);
    return (int)(space ? (size_t)(space - label.data) : label.size);
}

static size_t count_blanks(gf_span grid) {
    size_t count = 0;
    for (size_t i = 0; i < grid.size; i++)
        count += grid.data[i] == '.' || grid.data[i] == '0';
    return count;
}

static const char *how_they_differ(gf_span expected, gf_span actual) {
    int64_t want = 0;
    int64_t got = 0;
    if (is_number(expected, &want) && is_number(actual, &got))
        return got < want ? "too low" : "too high";
    if (expected.size != actual.size)
        return "of the wrong size";
    if (count_blanks(expected) == count_blanks(actual))
        return "wrong in some cells";
    return count_blanks(actual) > count_blanks(expected) ? "missing cells" : "holding extra cells";
}

void gf_diagnose_part(gf_failure *difference, gf_span label, gf_span expected, gf_span actual) {
    const char *how = how_they_differ(expected, actual);
    /* One fault can make a count err either way, so the site does not say which. */
    gf_name site = gf_namef("%.*s %s", first_word(label), label.data,
                            gf_starts_with(how, "too ") ? "miscounted" : how);
    gf_set_failure(difference, GF_MISMATCH, site.s, "%.*s is %s", (int)label.size, label.data, how);
}

void gf_diagnose_step(gf_failure *difference, const gf_span label[2], const gf_span lines[2]) {
    if (gf_span_equal(label[0], label[1])) {
        gf_diagnose_part(difference, label[0], lines[0], lines[1]);
        return;
    }
    gf_name site = gf_namef("%.*s in place of %.*s", first_word(label[1]), label[1].data,
                            first_word(label[0]), label[0].data);
    gf_set_failure(difference, GF_MISMATCH, site.s, "it is at '%.*s' where '%.*s' is due",
                   (int)label[1].size, label[1].data, (int)label[0].size, label[0].data);
}
