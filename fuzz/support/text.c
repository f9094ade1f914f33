/* Growing strings. */
#include "support/base.h"

char *gf_text_extend(gf_text *text, size_t size) {
    if (!text->data || text->size + size >= text->capacity) {
        text->capacity = text->size * 2 + size + 64;
        text->data = gf_realloc(text->data, text->capacity);
    }
    char *added = text->data + text->size;
    text->size += size;
    text->data[text->size] = '\0';
    return added;
}

void gf_text_add(gf_text *text, const void *data, size_t size) {
    char *added = gf_text_extend(text, size);
    if (size > 0)
        memcpy(added, data, size);
}

void gf_text_puts(gf_text *text, const char *string) {
    gf_text_add(text, string, strlen(string));
}

void gf_text_vprintf(gf_text *text, const char *format, va_list arguments) {
    char brief[256];
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)gf_max(0, vsnprintf(brief, sizeof brief, format, arguments));
    if (size < sizeof brief)
        gf_text_add(text, brief, size);
    else
        vsnprintf(gf_text_extend(text, size), size + 1, format, again);
    va_end(again);
}

void gf_text_printf(gf_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    gf_text_vprintf(text, format, arguments);
    va_end(arguments);
}

gf_text gf_textf(const char *format, ...) {
    gf_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    gf_text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text;
}

char *gf_strdupf(const char *format, ...) {
    gf_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    gf_text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text.data;
}

void gf_text_truncate(gf_text *text, size_t size) {
    if (size < text->size) {
        text->size = size;
        text->data[size] = '\0';
    }
}

void gf_text_copy(gf_text *to, const gf_text *from) {
    gf_text_truncate(to, 0);
    gf_text_add(to, from->data, from->size);
}

const char *gf_string(const gf_text *text) {
    return text->data ? text->data : "";
}

bool gf_text_equal(const gf_text *a, const gf_text *b) {
    return a->size == b->size && memcmp(gf_string(a), gf_string(b), a->size) == 0;
}

void gf_text_free(gf_text *text) {
    free(text->data);
    *text = (gf_text){0};
}
