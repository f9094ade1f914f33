/* Errors, memory and text: what every other file uses. */
#ifndef GRIDFUZZ_BASE_H
#define GRIDFUZZ_BASE_H

#include "support/min_max.h"

#include <gridfuzz/simulation.h>

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GF_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define GF_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* Declares a local that TYPE_free frees when it goes out of scope, so that a function can return
 * early. It must be given a value at once. */
#define GF_AUTO(type) __attribute__((cleanup(type##_free))) type

/* Grows an array by one element of zeros, and gives its address. Earlier addresses go stale. */
#define GF_APPEND(items, count)                                                                    \
    ((items) = gf_grow(items, count, sizeof *(items)), &(items)[(count)++])
void *gf_grow(void *items, size_t count, size_t item_size) __attribute__((returns_nonnull));

enum { GF_EXIT_CLEAN = 0, GF_EXIT_FINDINGS = 1, GF_EXIT_TROUBLE = 2 };

/* A function that can fail takes one of these last, and returns false after filling it. */
typedef struct {
    char message[2048];
} gf_error;

/* For a caller that does without what fails, or that leaves telling of it to a later step. */
#define GF_UNHEEDED (&(gf_error){""})

/* Fills the error and is false. A macro, so that static analysis sees the false. */
#define gf_fail(error, ...) (gf_set_error(error, __VA_ARGS__), false)
#define gf_fail_errno(error, action, path) (gf_set_errno(error, action, path), false)

void gf_set_error(gf_error *error, const char *format, ...) GF_PRINTF(2);
/* "PATH: cannot ACTION: what errno says" */
void gf_set_errno(gf_error *error, const char *action, const char *path);

_Noreturn void gf_out_of_memory(void);
void *gf_zalloc(size_t size) __attribute__((returns_nonnull));
void *gf_realloc(void *memory, size_t size) __attribute__((returns_nonnull));
char *gf_strdup(const char *string) __attribute__((returns_nonnull));

/* snprintf for labels and messages. One that is too long ends in "..." and a hash of the whole, so
 * that the cut shows, and two that differ stay apart. */
void gf_vformat(char *buffer, size_t size, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));
void gf_format(char *buffer, size_t size, const char *format, ...) GF_PRINTF(3);

/* A name by value, as long as a file's may be: of a target, a finding, a machine or a build. */
typedef struct {
    char s[256];
} gf_name;

gf_name gf_namef(const char *format, ...) GF_PRINTF(1);

/* Each returns what the caller must free. */
gf_text gf_textf(const char *format, ...) GF_PRINTF(1);
char *gf_strdupf(const char *format, ...) GF_PRINTF(1) __attribute__((returns_nonnull));

/* Never NULL, and always ends in a NUL. */
const char *gf_string(const gf_text *text) __attribute__((returns_nonnull));
void gf_text_puts(gf_text *text, const char *string);
void gf_text_vprintf(gf_text *text, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
void gf_text_truncate(gf_text *text, size_t size);
void gf_text_copy(gf_text *to, const gf_text *from);
bool gf_text_equal(const gf_text *a, const gf_text *b);

/* A list that owns its strings, and ends in NULL as argv does. All zeros is an empty one. */
typedef struct {
    char **items;
    size_t count;
} gf_list;

void gf_list_add(gf_list *list, const char *string);
void gf_list_addf(gf_list *list, const char *format, ...) GF_PRINTF(2);
void gf_list_add_words(gf_list *list, const char *words); /* split at spaces */
void gf_list_add_all(gf_list *list, const gf_list *more);
void gf_list_add_missing(gf_list *list, const gf_list *more);
bool gf_list_has(const gf_list *list, const char *string);
bool gf_list_equal(const gf_list *a, const gf_list *b);
void gf_list_sort(gf_list *list);
void gf_list_free(gf_list *list);

bool gf_starts_with(const char *string, const char *prefix);
bool gf_ends_with(const char *string, const char *suffix);
/* Whether `word` is one of `words`, which are split at spaces. */
bool gf_has_word(const char *words, const char *word);

/* A whole string as a decimal integer; false on anything else, and on overflow. */
bool gf_parse_integer(int64_t *value, const char *string, size_t size);

uint64_t gf_hash(const void *data, size_t size);
uint64_t gf_hash_string(const char *string);
/* Six hexadecimal digits of a hash, for names. */
gf_name gf_short_hash(uint64_t hash);

/* The signal that has asked this process to end in order, or 0. Long work looks at it. */
extern volatile sig_atomic_t gf_stop_signal;

/* A length of time that stands for no limit. */
#define GF_FOREVER 1e12

/* Seconds on a clock that never goes back. */
double gf_now(void);
void gf_sleep(double seconds);

static inline const char *gf_plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

#endif
