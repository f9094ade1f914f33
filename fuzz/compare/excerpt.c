#include "compare/excerpt.h"

enum { LONGEST = 200 };

static gf_name start_of(gf_span text) {
    text = gf_span_trim_end(text);
    return gf_namef("%.*s%s", (int)gf_shorter(text.size, LONGEST), text.data,
                    text.size > LONGEST ? " ..." : "");
}

gf_name gf_excerpt(const gf_text *text) {
    return start_of(gf_span_of(text));
}

gf_name gf_last_words(const gf_result *result) {
    gf_span last = gf_span_of_string(result->ending.summary);
    gf_span rest = gf_span_of(result->log.size > 0 ? &result->log : &result->outcome.answer);
    for (gf_span line; gf_next_line(&line, &rest);)
        if (gf_span_trim_end(line).size > 0)
            last = line;
    return start_of(last);
}
