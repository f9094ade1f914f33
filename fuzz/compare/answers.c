#include "compare/answers.h"

#include "input/reader.h"

#include <ctype.h>

bool gf_span_equal(gf_span a, gf_span b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static gf_span take(gf_span *rest, size_t size, size_t gap) {
    gf_span piece = {rest->data, size};
    size_t used = size + gap < rest->size ? size + gap : rest->size;
    *rest = (gf_span){rest->data + used, rest->size - used};
    return piece;
}

bool gf_next_line(gf_span *line, gf_span *rest) {
    bool any = rest->size > 0;
    const char *end = memchr(rest->data, '\n', rest->size);
    *line = take(rest, end ? (size_t)(end - rest->data) : rest->size, 1);
    return any;
}

bool gf_next_token(gf_span *token, gf_span *rest) {
    while (rest->size > 0 && isspace((unsigned char)rest->data[0]))
        take(rest, 1, 0);
    size_t size = 0;
    while (size < rest->size && !isspace((unsigned char)rest->data[size]))
        size++;
    *token = take(rest, size, 0);
    return size > 0;
}

bool gf_next_step(gf_span *label, gf_span *lines, gf_span *rest) {
    bool any = gf_next_line(label, rest);
    const char *end = memmem(rest->data, rest->size, "\n\n", 2);
    *lines = take(rest, end ? (size_t)(end - rest->data) + 1 : rest->size, 1);
    return any;
}

bool gf_same_tokens(const gf_text *a, const gf_text *b) {
    gf_span rest_a = gf_span_of(a);
    gf_span rest_b = gf_span_of(b);
    gf_span token_a;
    gf_span token_b;
    while (gf_next_token(&token_a, &rest_a) + gf_next_token(&token_b, &rest_b) > 0)
        if (!gf_span_equal(token_a, token_b))
            return false;
    return true;
}

/* The tokens, with `glue` before each and after the last. */
static gf_text respace(const gf_text *text, const char *glue) {
    gf_text joined = {0};
    gf_text_puts(&joined, glue);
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

/* One site for all of a program's wrong answers: with only its answers to go by, a finer one would
 * split one fault into many findings. */
static void diagnose_program(gf_failure *failure, const gf_text *expected, const gf_text *actual) {
    gf_text texts[] = {respace(expected, " "), respace(actual, " "), respace(expected, ""),
                       respace(actual, "")};
    int64_t want = 0;
    int64_t got = 0;
    bool numbers = is_number(gf_span_of(expected), &want) && is_number(gf_span_of(actual), &got);
    const char *cause = "the answer is wrong";
    if (texts[3].size == 0)
        cause = "it printed nothing";
    else if (gf_text_equal(&texts[2], &texts[3]))
        cause = "the characters are right, but the spaces or line breaks between them are not";
    else if (memmem(texts[1].data, texts[1].size, texts[0].data, texts[0].size))
        cause = "the answer is right, but other text is printed around it";
    else if (strcasecmp(texts[0].data, texts[1].data) == 0)
        cause = "the answer is right, but in the wrong letter case";
    if (numbers && want != got)
        gf_set_failure(failure, GF_MISMATCH, "wrong answer",
                       "it printed %lld, but the answer is %lld", (long long)got, (long long)want);
    else
        gf_set_failure(failure, GF_MISMATCH, "wrong answer", "%s", cause);
    for (size_t i = 0; i < GF_COUNT(texts); i++)
        gf_text_free(&texts[i]);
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

static bool part_at(gf_failure *failure, gf_span label, gf_span expected, gf_span actual) {
    char site[128];
    const char *how = how_they_differ(expected, actual);
    /* One fault can make a count err either way, so the site does not say which. */
    gf_format(site, sizeof site, "%.*s %s", first_word(label), label.data,
              gf_starts_with(how, "too ") ? "miscounted" : how);
    gf_set_failure(failure, GF_MISMATCH, site, "%.*s is %s", (int)label.size, label.data, how);
    return false;
}

static bool compare_steps(gf_failure *failure, gf_span expected, gf_span actual) {
    gf_span label[2];
    gf_span lines[2];
    while (gf_next_step(&label[0], &lines[0], &expected) +
               gf_next_step(&label[1], &lines[1], &actual) >
           0) {
        if (!gf_span_equal(label[0], label[1])) {
            char site[128];
            gf_format(site, sizeof site, "%.*s in place of %.*s", first_word(label[1]),
                      label[1].data, first_word(label[0]), label[0].data);
            gf_set_failure(failure, GF_MISMATCH, site, "it is at '%.*s' where '%.*s' is due",
                           (int)label[1].size, label[1].data, (int)label[0].size, label[0].data);
            return false;
        }
        if (!gf_span_equal(lines[0], lines[1]))
            return part_at(failure, label[0], lines[0], lines[1]);
    }
    return true;
}

bool gf_compare(gf_failure *failure, bool by_tokens, const gf_outcome *expected,
                const gf_outcome *actual) {
    if (by_tokens) {
        if (gf_same_tokens(&expected->answer, &actual->answer))
            return true;
        diagnose_program(failure, &expected->answer, &actual->answer);
        return false;
    }
    if (actual->steps.size > 0 && !gf_text_equal(&expected->steps, &actual->steps) &&
        !compare_steps(failure, gf_span_of(&expected->steps), gf_span_of(&actual->steps)))
        return false;
    gf_span answer = gf_span_of(&expected->answer);
    if (!gf_text_equal(&expected->answer, &actual->answer))
        return part_at(failure, (gf_span){"answer", 6}, answer, gf_span_of(&actual->answer));
    return actual->route.size == 0 ||
           part_at(failure, gf_span_of(&actual->route), answer, gf_span_of(&actual->route_answer));
}

static bool is_grid_of_letters(const gf_domain *domain, const gf_text *answer) {
    for (size_t i = 0; i < answer->size; i++) {
        unsigned char byte = (unsigned char)answer->data[i];
        if (byte != '\n' && (isdigit(byte) || domain->cell_of[byte] == GF_NO_CELL))
            return false;
    }
    return domain->one_byte_cells;
}

static void add_tidied(gf_text *tidy, const gf_domain *domain, const gf_text *line, bool is_grid) {
    for (size_t i = 0; i < line->size; i++) {
        unsigned char byte = (unsigned char)line->data[i];
        bool is_cell = is_grid && domain->cell_of[byte] != GF_NO_CELL;
        if (!is_cell && strchr(" \t,;", byte))
            gf_text_puts(tidy, is_grid ? "" : " ");
        else
            gf_text_printf(tidy, "%c", is_grid && !is_cell ? toupper(byte) : byte);
    }
    gf_text_puts(tidy, "\n");
}

bool gf_pinned_agrees(const gf_domain *domain, const gf_text *pinned, const gf_text *answer) {
    if (gf_same_tokens(pinned, answer))
        return true;
    bool is_grid = is_grid_of_letters(domain, answer);
    bool is_data[256] = {0};
    for (int byte = '!'; byte < 256; byte++)
        is_data[byte] = is_grid ? domain->cell_of[byte] != GF_NO_CELL
                                : isdigit(byte) || strchr(gf_string(answer), byte);
    gf_text tidy = {0};
    gf_text line = {0};
    bool begun = false;
    for (gf_span next, rest = gf_span_of(pinned); gf_next_line(&next, &rest);) {
        gf_text_truncate(&line, 0);
        gf_text_add(&line, next.data, next.size);
        const char *start = line.data + strspn(line.data, " \t");
        begun = begun || (*start && !gf_is_title(start, is_data));
        if (begun)
            add_tidied(&tidy, domain, &line, is_grid);
    }
    bool agrees = gf_same_tokens(&tidy, answer);
    gf_text_free(&tidy);
    gf_text_free(&line);
    return agrees;
}
