/* Whether two outcomes agree and, if not, where and how they part. */
#ifndef GRIDFUZZ_ANSWERS_H
#define GRIDFUZZ_ANSWERS_H

#include "compare/verdict.h"

typedef struct {
    const char *data;
    size_t size;
} gf_span;

static inline gf_span gf_span_of(const gf_text *text) {
    return (gf_span){gf_string(text), text->size};
}

bool gf_span_equal(gf_span a, gf_span b);

/* Each takes its piece off the front of `rest`, and returns false when there is none. */
bool gf_next_line(gf_span *line, gf_span *rest);
bool gf_next_token(gf_span *token, gf_span *rest);
bool gf_next_step(gf_span *label, gf_span *lines, gf_span *rest);

bool gf_same_tokens(const gf_text *a, const gf_text *b);

/* Returns true if they agree, and else fills `failure`. */
bool gf_compare(gf_failure *failure, bool by_tokens, const gf_outcome *expected,
                const gf_outcome *actual);

/* Whether a pinned answer, saved by a person, says the same as `answer`. */
bool gf_pinned_agrees(const gf_domain *domain, const gf_text *pinned, const gf_text *answer);

#endif
