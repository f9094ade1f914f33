#include "compare/diagnosis.h"

#include "compare/tolerance.h"

#include <math.h>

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

static bool differ_in_rounding(const gf_text *expected, const gf_text *actual) {
    gf_span rest[2] = {gf_span_of(expected), gf_span_of(actual)};
    gf_span token[2];
    while (gf_next_token(&token[0], &rest[0]) + gf_next_token(&token[1], &rest[1]) > 0) {
        double value[2];
        bool has_point =
            memchr(token[0].data, '.', token[0].size) || memchr(token[1].data, '.', token[1].size);
        if (!gf_span_equal(token[0], token[1]) &&
            !(has_point && gf_parse_decimal(&value[0], token[0]) &&
              gf_parse_decimal(&value[1], token[1]) &&
              fabs(value[0] - value[1]) <= 1e-4 * (1 + fabs(value[0]))))
            return false;
    }
    return true;
}

typedef enum { NOTHING, ROUNDING, SPACING, OTHER_TEXT, LETTER_CASE, UNKNOWN } cause;

static cause cause_of(const gf_text *expected, const gf_text *actual) {
    GF_AUTO(gf_text) want = respace(expected, " ");
    GF_AUTO(gf_text) got = respace(actual, " ");
    GF_AUTO(gf_text) want_packed = respace(expected, "");
    GF_AUTO(gf_text) got_packed = respace(actual, "");
    if (got_packed.size == 0)
        return NOTHING;
    if (differ_in_rounding(expected, actual))
        return ROUNDING;
    if (gf_text_equal(&want_packed, &got_packed))
        return SPACING;
    if (want_packed.size > 0 && memmem(got.data, got.size, want.data, want.size))
        return OTHER_TEXT;
    return strcasecmp(want.data, got.data) == 0 ? LETTER_CASE : UNKNOWN;
}

/* An answer itself if it is a short line, and else how long it is. */
static gf_name in_brief(const gf_text *answer) {
    enum { LONGEST = 40 };
    gf_span whole = gf_span_trim_end(gf_span_of(answer));
    size_t lines = 0;
    for (gf_span line, rest = whole; gf_next_line(&line, &rest);)
        lines++;
    if (lines == 1 && whole.size <= LONGEST)
        return gf_namef("%.*s", (int)whole.size, whole.data);
    return lines == 0 ? gf_namef("nothing") : gf_namef("%zu line%s", lines, gf_plural(lines));
}

/* One site for all of a program's wrong answers: with only its answers to go by, a finer one would
 * split one fault into many findings. */
void gf_diagnose_printed(gf_failure *difference, const char *reference_name,
                         const gf_result *expected, const gf_result *actual) {
    static const struct {
        const char *of_the_subject, *of_both;
    } causes[] = {
        [NOTHING] = {"it printed nothing", ""},
        [ROUNDING] =
            {"the numbers differ only in their rounding or their decimals; see --tolerance",
             "; they differ only in their rounding or their decimals; see --tolerance"},
        [SPACING] = {"the characters are right, but the spaces or line breaks between them are not",
                     "; they differ only in spaces or line breaks"},
        [OTHER_TEXT] = {"the answer is right, but other text is printed around it",
                        "; the first is the second with other text around it"},
        [LETTER_CASE] = {"the answer is right, but in the wrong letter case",
                         "; they differ only in letter case"},
        [UNKNOWN] = {"the answer is wrong", ""}};
    const char *site = "wrong answer";
    const gf_text *answers[] = {&expected->outcome.answer, &actual->outcome.answer};
    cause why = cause_of(answers[0], answers[1]);
    gf_name want = in_brief(answers[0]);
    gf_name got = in_brief(answers[1]);
    int64_t number = 0;
    if (reference_name && strcmp(want.s, got.s) == 0)
        gf_set_failure(difference, GF_MISMATCH, site,
                       "%s and %s each printed %s, but not the same%s", actual->outcome.solver,
                       reference_name, got.s, causes[why].of_both);
    else if (reference_name)
        gf_set_failure(difference, GF_MISMATCH, site, "%s printed %s, and %s printed %s%s",
                       actual->outcome.solver, got.s, reference_name, want.s, causes[why].of_both);
    else if (is_number(gf_span_of(answers[0]), &number) &&
             is_number(gf_span_of(answers[1]), &number))
        gf_set_failure(difference, GF_MISMATCH, site, "it printed %s, but the answer is %s", got.s,
                       want.s);
    else
        gf_set_failure(difference, GF_MISMATCH, site, "%s", causes[why].of_the_subject);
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
