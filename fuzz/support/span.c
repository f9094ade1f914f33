#include "support/span.h"

static bool is_blank(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

bool gf_span_equal(gf_span a, gf_span b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

gf_span gf_span_trim_end(gf_span span) {
    while (span.size > 0 && is_blank(span.data[span.size - 1]))
        span.size--;
    return span;
}

gf_span gf_span_take(gf_span *rest, size_t size, size_t gap) {
    gf_span piece = {rest->data, size};
    size_t used = gf_shorter(size + gap, rest->size);
    *rest = (gf_span){rest->data + used, rest->size - used};
    return piece;
}

bool gf_next_line(gf_span *line, gf_span *rest) {
    bool any = rest->size > 0;
    const char *end = memchr(rest->data, '\n', rest->size);
    *line = gf_span_take(rest, end ? (size_t)(end - rest->data) : rest->size, 1);
    return any;
}

bool gf_next_token(gf_span *token, gf_span *rest) {
    while (rest->size > 0 && is_blank(rest->data[0]))
        gf_span_take(rest, 1, 0);
    size_t size = 0;
    while (size < rest->size && !is_blank(rest->data[size]))
        size++;
    *token = gf_span_take(rest, size, 0);
    return size > 0;
}

gf_span gf_trimmed_line(gf_span text, int number) {
    gf_span line = {"", 0};
    for (int i = 0; i < number; i++)
        gf_next_line(&line, &text);
    while (line.size > 0 && is_blank(line.data[0]))
        gf_span_take(&line, 1, 0);
    return gf_span_trim_end(line);
}
