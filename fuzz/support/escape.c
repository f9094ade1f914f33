#include "support/escape.h"

#include <unistd.h>

size_t gf_printable_size(const char *data, size_t size) {
    static const uint32_t least[] = {0, 0, 0xA0, 0x800, 0x10000};
    const unsigned char *byte = (const unsigned char *)data;
    if (byte[0] < 0x80)
        return byte[0] >= ' ' && byte[0] != 0x7F;
    size_t length = byte[0] >= 0xF0 ? 4 : byte[0] >= 0xE0 ? 3 : 2;
    if (byte[0] < 0xC2 || byte[0] > 0xF4 || length > size)
        return 0;
    uint32_t code = byte[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((byte[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (byte[i] & 0x3F);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    bool refused_by_xml = code == 0xFFFE || code == 0xFFFF;
    return code < least[length] || code > 0x10FFFF || surrogate || refused_by_xml ? 0 : length;
}

void gf_escape_plain(gf_text *out, const char *data, size_t size) {
    for (size_t i = 0; i < size;) {
        size_t length =
            data[i] == '\n' || data[i] == '\t' ? 1 : gf_printable_size(data + i, size - i);
        if (length > 0)
            gf_text_add(out, data + i, length);
        else
            gf_text_printf(out, "\\x%02X", (unsigned char)data[i]);
        i += length > 0 ? length : 1;
    }
}

void gf_escape_xml(gf_text *out, const char *data, size_t size) {
    gf_text plain = {0};
    gf_escape_plain(&plain, data, size);
    for (size_t i = 0; i < plain.size; i++) {
        if (strchr("<>&\"'", plain.data[i]))
            gf_text_printf(out, "&#%d;", plain.data[i]);
        else
            gf_text_add(out, plain.data + i, 1);
    }
    gf_text_free(&plain);
}

/* GitHub's runner takes "::" after any blanks, those of Unicode too, and "##[" anywhere. */
void gf_print_inert(FILE *stream, const gf_text *text) {
    bool is_log = !isatty(fileno(stream));
    bool line_is_blank = true;
    GF_AUTO(gf_text) inert = {0};
    for (size_t i = 0; i < text->size; i++) {
        const char *at = &text->data[i];
        unsigned char byte = (unsigned char)*at;
        if (is_log && ((line_is_blank && gf_starts_with(at, "::")) || gf_starts_with(at, "##[")))
            gf_text_printf(&inert, "\\x%02X", byte);
        else
            gf_text_add(&inert, at, 1);
        line_is_blank = byte == '\n' || (line_is_blank && (byte <= ' ' || byte >= 0x80));
    }
    fwrite(gf_string(&inert), 1, inert.size, stream);
    fflush(stream);
}

void gf_warn(const char *format, ...) {
    GF_AUTO(gf_text) line = {0};
    GF_AUTO(gf_text) plain = {0};
    va_list arguments;
    va_start(arguments, format);
    gf_text_vprintf(&line, format, arguments);
    va_end(arguments);
    gf_escape_plain(&plain, line.data, line.size);
    gf_text_puts(&plain, "\n");
    gf_print_inert(stderr, &plain);
}

void gf_escape_shell(gf_text *out, const char *word) {
    static const char safe[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./,:@%";
    if (*word && word[strspn(word, safe)] == '\0') {
        gf_text_puts(out, word);
        return;
    }
    /* A byte that is not text is made by printf, so that the command can be shown and still work.
     */
    gf_text_puts(out, "'");
    for (size_t left = strlen(word), size = 0; left > 0; word += size, left -= size) {
        size = *word == '\n' || *word == '\t' ? 1 : gf_printable_size(word, left);
        if (*word == '\'')
            gf_text_puts(out, "'\\''");
        else if (size == 0)
            gf_text_printf(out, "'\"$(printf '\\%03o')\"'", (unsigned char)*word);
        else
            gf_text_add(out, word, size);
        size += size == 0;
    }
    gf_text_puts(out, "'");
}
