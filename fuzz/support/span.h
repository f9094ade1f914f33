/* A piece of some other text, and taking it apart. */
#ifndef GRIDFUZZ_SPAN_H
#define GRIDFUZZ_SPAN_H

#include "support/base.h"

typedef struct {
    const char *data;
    size_t size;
} gf_span;

static inline gf_span gf_span_of(const gf_text *text) {
    return (gf_span){gf_string(text), text->size};
}

static inline gf_span gf_span_of_string(const char *string) {
    return (gf_span){string, strlen(string)};
}

bool gf_span_equal(gf_span a, gf_span b);
/* Without the blanks at its end. */
gf_span gf_span_trim_end(gf_span span);

/* Takes `size` bytes off the front of `rest`, and drops `gap` more. */
gf_span gf_span_take(gf_span *rest, size_t size, size_t gap);
/* Each takes its piece off the front of `rest`, and returns false when there is none. */
bool gf_next_line(gf_span *line, gf_span *rest);
bool gf_next_token(gf_span *token, gf_span *rest);

/* The line of this number, from 1, without the blanks at its ends. */
gf_span gf_trimmed_line(gf_span text, int number);

#endif
