#include "support/lines.h"

#include "support/encoding.h"

#include <fcntl.h>
#include <unistd.h>

enum { BLOCK = 256 * 1024, LONGEST_LINE = 1024 * 1024, HEAD = 4096 };

bool gf_lines_open(gf_lines *lines, const char *path, gf_error *error) {
    *lines = (gf_lines){.name = "<stdin>", .descriptor = STDIN_FILENO};
    if (!path || strcmp(path, "-") == 0)
        return true;
    lines->name = path;
    lines->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    return lines->descriptor >= 0 || gf_fail_errno(error, "read", path);
}

void gf_lines_of_memory(gf_lines *lines, const char *name, const char *data, size_t size) {
    *lines = (gf_lines){.name = name, .descriptor = -1, .memory = data, .memory_size = size};
}

void gf_lines_close(gf_lines *lines) {
    if (lines->descriptor > STDIN_FILENO)
        close(lines->descriptor);
    gf_text_free(&lines->line);
    gf_text_free(&lines->head);
    gf_text_free(&lines->raw);
    gf_text_free(&lines->buffer);
}

static void drop_front(gf_text *text, size_t size) {
    if (size == 0)
        return;
    memmove(text->data, text->data + size, text->size - size);
    gf_text_truncate(text, text->size - size);
}

static bool read_block(gf_lines *lines, gf_text *into, gf_error *error) {
    size_t before = into->size;
    if (lines->descriptor < 0) {
        size_t size = (size_t)gf_min(BLOCK, (int64_t)lines->memory_size);
        gf_text_add(into, lines->memory, size);
        lines->memory += size;
        lines->memory_size -= size;
    } else {
        ssize_t got = read(lines->descriptor, gf_text_extend(into, BLOCK), BLOCK);
        if (got < 0)
            return gf_fail_errno(error, "read", lines->name);
        gf_text_truncate(into, before + (size_t)got);
    }
    lines->ended = into->size == before;
    return true;
}

/* UTF-16 without a mark shows itself by the zero half of its first character. */
static void decide_encoding(gf_lines *lines) {
    const char *start = gf_string(&lines->raw);
    bool two = lines->raw.size >= 4;
    size_t mark = 0;
    lines->encoding = GF_UTF8;
    if (gf_starts_with(start, "\xEF\xBB\xBF")) {
        mark = 3;
    } else if (gf_starts_with(start, "\xFF\xFE") || gf_starts_with(start, "\xFE\xFF")) {
        lines->encoding = start[0] == '\xFF' ? GF_UTF16_LITTLE : GF_UTF16_BIG;
        mark = 2;
    } else if (two && !start[0] != !start[1] && !start[0] == !start[2] && !start[1] == !start[3]) {
        lines->encoding = start[0] ? GF_UTF16_LITTLE : GF_UTF16_BIG;
    }
    drop_front(&lines->raw, mark);
}

/* A broken character becomes U+FFFD, so that it is refused only where it stands for data. */
static bool transcode(gf_lines *lines, gf_error *error) {
    const char *encoding = lines->encoding == GF_UTF16_LITTLE ? "UTF-16LE" : "UTF-16BE";
    gf_span rest = gf_span_of(&lines->raw);
    if (lines->encoding == GF_UTF8)
        gf_text_add(&lines->buffer, gf_span_take(&rest, rest.size, 0).data, lines->raw.size);
    while (rest.size > 0) {
        gf_conversion result = gf_convert(&lines->buffer, &rest, encoding);
        if (result == GF_ENCODING_UNKNOWN)
            return gf_fail(error, "%s: is %s, which this system cannot convert", lines->name,
                           encoding);
        if (result == GF_CONVERTED || (result == GF_CHARACTER_UNFINISHED && !lines->ended))
            break;
        gf_text_puts(&lines->buffer, "\xEF\xBF\xBD");
        gf_span_take(&rest, 0, 2);
    }
    drop_front(&lines->raw, lines->raw.size - rest.size);
    return true;
}

static bool fill(gf_lines *lines, gf_error *error) {
    drop_front(&lines->buffer, lines->at);
    lines->at = 0;
    size_t before = lines->buffer.size;
    if (!read_block(lines, lines->encoding == GF_UTF8 ? &lines->buffer : &lines->raw, error))
        return false;
    if (lines->encoding == GF_UNDECIDED && (lines->raw.size >= 4 || lines->ended))
        decide_encoding(lines);
    if (lines->encoding != GF_UNDECIDED && !transcode(lines, error))
        return false;
    gf_text_add(&lines->head, gf_string(&lines->buffer) + before,
                gf_shorter(HEAD - lines->head.size, lines->buffer.size - before));
    return true;
}

/* Odd spaces become plain ones, and invisible characters go. */
static size_t odd_space(const char *at, bool *visible) {
    static const char *const spaces[] = {"\xC2\xA0",     "\xE2\x80\xAF", "\xE2\x80\x87",
                                         "\xE3\x80\x80", "\xE2\x80\x8B", "\xEF\xBB\xBF"};
    for (size_t i = 0; i < GF_COUNT(spaces); i++) {
        *visible = i < 4;
        if (gf_starts_with(at, spaces[i]))
            return strlen(spaces[i]);
    }
    return 0;
}

static gf_line_status take(gf_lines *lines, const char *start, size_t size, gf_error *error) {
    gf_text_truncate(&lines->line, 0);
    char *out = gf_text_extend(&lines->line, size);
    size_t kept = 0;
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)start[i];
        bool visible = false;
        size_t space = byte >= 0xC2 ? odd_space(start + i, &visible) : 0;
        if (byte < ' ' && byte != '\t') {
            gf_set_error(error, "%s:%zu:%zu: byte 0x%02X is not text; is this a binary file?",
                         lines->name, lines->number, i + 1, byte);
            return GF_BAD_LINE;
        }
        if (space == 0 || visible)
            out[kept++] = (char)(space > 0 ? ' ' : byte);
        i += space > 0 ? space - 1 : 0;
    }
    gf_text_truncate(&lines->line, kept);
    return GF_LINE;
}

gf_line_status gf_lines_next(gf_lines *lines, gf_error *error) {
    for (size_t size = 0;;) {
        const char *start = gf_string(&lines->buffer) + lines->at;
        size_t ready = lines->buffer.size - lines->at;
        size += strcspn(start + size, "\r\n");
        if (size > LONGEST_LINE) {
            gf_set_error(error, "%s:%zu:%d: the line is longer than 1 MB", lines->name,
                         lines->number + 1, LONGEST_LINE);
            return GF_BAD_LINE;
        }
        /* A CR at the end of what has come so far may yet be followed by its LF. */
        bool complete = size + (start[size] == '\r') < ready;
        if (complete || (lines->ended && ready > 0)) {
            bool stray_nul = size < ready && start[size] == '\0';
            size_t end = gf_starts_with(start + size, "\r\n") ? 2 : size < ready;
            gf_lines_skip(lines, size + end, 1);
            return take(lines, start, size + stray_nul, error);
        }
        if (lines->ended)
            return GF_NO_MORE_LINES;
        if (!fill(lines, error))
            return GF_BAD_LINE;
    }
}

const char *gf_lines_peek(const gf_lines *lines, size_t *size) {
    *size = lines->buffer.size - lines->at;
    return gf_string(&lines->buffer) + lines->at;
}

void gf_lines_skip(gf_lines *lines, size_t size, size_t count) {
    lines->at += size;
    lines->number += count;
}

bool gf_is_fence(const char *line) {
    line += strspn(line, " \t");
    return gf_starts_with(line, "```") || gf_starts_with(line, "~~~");
}

bool gf_read_clean_text(gf_text *text, const char *path, size_t most, gf_error *error) {
    gf_lines lines;
    if (!gf_lines_open(&lines, path, error))
        return false;
    gf_text_truncate(text, 0);
    gf_line_status status = GF_LINE;
    while (text->size <= most && (status = gf_lines_next(&lines, error)) == GF_LINE)
        gf_text_printf(text, "%s\n", gf_is_fence(lines.line.data) ? "" : lines.line.data);
    if (status == GF_LINE)
        gf_set_error(error, "%s:%zu: the file is too long for what it should hold", path,
                     lines.number);
    gf_lines_close(&lines);
    return status == GF_NO_MORE_LINES;
}
