/* Lists of strings. */
#include "support/base.h"

static void adopt(gf_list *list, char *string) {
    if ((list->count & (list->count - 1)) == 0)
        list->items = gf_realloc(list->items, (2 * list->count + 2) * sizeof *list->items);
    list->items[list->count++] = string;
    list->items[list->count] = NULL;
}

void gf_list_add(gf_list *list, const char *string) {
    adopt(list, gf_strdup(string));
}

void gf_list_addf(gf_list *list, const char *format, ...) {
    gf_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    gf_text_vprintf(&text, format, arguments);
    va_end(arguments);
    adopt(list, text.data);
}

void gf_list_add_words(gf_list *list, const char *words) {
    for (words += strspn(words, " "); *words; words += strspn(words, " ")) {
        size_t size = strcspn(words, " ");
        gf_list_addf(list, "%.*s", (int)size, words);
        words += size;
    }
}

void gf_list_add_all(gf_list *list, const gf_list *more) {
    for (size_t i = 0; i < more->count; i++)
        gf_list_add(list, more->items[i]);
}

void gf_list_add_missing(gf_list *list, const gf_list *more) {
    for (size_t i = 0; i < more->count; i++)
        if (!gf_list_has(list, more->items[i]))
            gf_list_add(list, more->items[i]);
}

bool gf_list_has(const gf_list *list, const char *string) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], string) == 0)
            return true;
    return false;
}

bool gf_list_equal(const gf_list *a, const gf_list *b) {
    for (size_t i = 0; i < a->count && i < b->count; i++)
        if (strcmp(a->items[i], b->items[i]) != 0)
            return false;
    return a->count == b->count;
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void gf_list_sort(gf_list *list) {
    if (list->count > 1)
        qsort(list->items, list->count, sizeof *list->items, by_bytes);
}

void gf_list_free(gf_list *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (gf_list){0};
}
