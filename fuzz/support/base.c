#include "support/base.h"

#include <errno.h>
#include <time.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

volatile sig_atomic_t gf_stop_signal;

void gf_vformat(char *buffer, size_t size, const char *format, va_list arguments) {
    GF_AUTO(gf_text) whole = {0};
    gf_text_vprintf(&whole, format, arguments);
    if (whole.size >= size) {
        gf_name hash = gf_short_hash(gf_hash(whole.data, whole.size));
        gf_text_truncate(&whole, size - sizeof "...[123456]");
        gf_text_printf(&whole, "...[%s]", hash.s);
    }
    memcpy(buffer, gf_string(&whole), whole.size + 1);
}

void gf_set_error(gf_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    gf_vformat(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void gf_set_errno(gf_error *error, const char *action, const char *path) {
    gf_set_error(error, "%s: cannot %s: %s", path, action, strerror(errno));
}

void gf_format(char *buffer, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    gf_vformat(buffer, size, format, arguments);
    va_end(arguments);
}

gf_name gf_namef(const char *format, ...) {
    gf_name name;
    va_list arguments;
    va_start(arguments, format);
    gf_vformat(name.s, sizeof name.s, format, arguments);
    va_end(arguments);
    return name;
}

bool gf_starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool gf_ends_with(const char *string, const char *suffix) {
    size_t size = strlen(string);
    return size >= strlen(suffix) && strcmp(string + size - strlen(suffix), suffix) == 0;
}

bool gf_has_word(const char *words, const char *word) {
    for (size_t size = 0; *words; words += size + (words[size] == ' ')) {
        size = strcspn(words, " ");
        if (size == strlen(word) && memcmp(words, word, size) == 0)
            return true;
    }
    return false;
}

bool gf_parse_integer(int64_t *value, const char *string, size_t size) {
    bool negative = size > 1 && string[0] == '-';
    int64_t sum = 0;
    for (size_t i = negative; i < size; i++) {
        if (string[i] < '0' || string[i] > '9' || __builtin_mul_overflow(sum, 10, &sum) ||
            __builtin_add_overflow(sum, string[i] - '0', &sum))
            return false;
    }
    *value = negative ? -sum : sum;
    return size > 0;
}

uint64_t gf_hash(const void *data, size_t size) {
    return XXH3_64bits(data, size);
}

uint64_t gf_hash_string(const char *string) {
    return gf_hash(string, strlen(string));
}

gf_name gf_short_hash(uint64_t hash) {
    return gf_namef("%06x", (unsigned)(hash >> 40));
}

double gf_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void gf_sleep(double seconds) {
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}
