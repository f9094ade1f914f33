#include "executors/build/edits.h"

#include "support/hashset.h"

#include <inttypes.h>

void gf_write_edit(gf_text *list, const gf_edit *edit) {
    gf_text_printf(list, "%" PRIu64 "%c%d%c%d%c%" PRIu64 "%c%s%c%s%c", edit->point, 0, edit->line,
                   0, edit->column, 0, edit->function, 0, edit->change, 0, edit->file, 0);
}

static int by_point(const void *a, const void *b) {
    uint64_t first = ((const gf_edit *)a)->point;
    uint64_t second = ((const gf_edit *)b)->point;
    return (first > second) - (first < second);
}

bool gf_read_edits(gf_edits *edits, const char *path, gf_error *error) {
    enum { FIELDS = 6 };
    GF_AUTO(gf_text) text = {0};
    GF_AUTO(gf_hashset) known = {0};
    if (!gf_read_file(&text, path, error))
        return false;
    for (size_t i = 0; i < edits->count; i++)
        gf_hashset_add(&known, gf_hash(&edits->items[i].point, sizeof(uint64_t)));
    for (const char *at = gf_string(&text), *end = at + text.size; at < end;) {
        const char *fields[FIELDS];
        for (int i = 0; i < FIELDS; i++, at += at < end ? strlen(at) + 1 : 0)
            fields[i] = at;
        uint64_t point = strtoull(fields[0], NULL, 10);
        if (gf_hashset_add(&known, gf_hash(&point, sizeof point)))
            *GF_APPEND(edits->items, edits->count) = (gf_edit){point,
                                                               (int)strtol(fields[1], NULL, 10),
                                                               (int)strtol(fields[2], NULL, 10),
                                                               strtoull(fields[3], NULL, 10),
                                                               gf_strdup(fields[4]),
                                                               gf_strdup(gf_normal(fields[5]).s)};
    }
    if (edits->count > 1)
        qsort(edits->items, edits->count, sizeof *edits->items, by_point);
    return true;
}

int64_t gf_find_edit(const gf_edits *edits, uint64_t point) {
    gf_edit key = {.point = point};
    const gf_edit *found =
        edits->count > 0 ? bsearch(&key, edits->items, edits->count, sizeof key, by_point) : NULL;
    return found ? found - edits->items : -1;
}

void gf_edit_free(gf_edit *edit) {
    free(edit->change);
    free(edit->file);
}

void gf_edits_free(gf_edits *edits) {
    for (size_t i = 0; i < edits->count; i++)
        gf_edit_free(&edits->items[i]);
    free(edits->items);
    *edits = (gf_edits){0};
}
