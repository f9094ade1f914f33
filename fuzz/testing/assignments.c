#include "testing/assignments.h"

#include <ctype.h>

static bool is_in_a_word(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

bool gf_next_name(gf_span *name, gf_span *line) {
    while (line->size > 0) {
        size_t size = 0;
        while (size < line->size && is_in_a_word(line->data[size]))
            size++;
        *name = (gf_span){line->data, size};
        gf_span_take(line, size > 0 ? size : 1, 0);
        if (size > 0 && !isdigit((unsigned char)*name->data))
            return true;
    }
    return false;
}

static bool begins_an_assignment(gf_span rest) {
    size_t at = 0;
    for (int depth = 0; at < rest.size && (depth > 0 || strchr(" [", rest.data[at])); at++)
        depth += (rest.data[at] == '[') - (rest.data[at] == ']');
    at += at < rest.size && strchr("+-*/%&|^", rest.data[at]);
    gf_span_take(&rest, at, 0);
    gf_name start = gf_namef("%.*s;", (int)gf_shorter(rest.size, 4), rest.data);
    return *start.s == '=' && start.s[1] != '=' && !gf_starts_with(start.s, "= 0;") &&
           !gf_starts_with(start.s, "= 0,");
}

bool gf_assigns(gf_span line, gf_span name) {
    for (gf_span each; gf_next_name(&each, &line);)
        if (gf_span_equal(each, name) && begins_an_assignment(line))
            return true;
    return false;
}
