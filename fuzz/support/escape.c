#include "support/escape.h"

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

void gf_escape_shell(gf_text *out, const char *word) {
    static const char safe[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./,:@%";
    if (*word && word[strspn(word, safe)] == '\0') {
        gf_text_puts(out, word);
        return;
    }
    gf_text_puts(out, "'");
    for (; *word; word++) {
        if (*word == '\'')
            gf_text_puts(out, "'\\''");
        else
            gf_text_add(out, word, 1);
    }
    gf_text_puts(out, "'");
}
