#include "store/line_counts_file.h"

#include "store/paths.h"

enum { LINES_VERSION = 1 };

static json_t *file_to_json(const gf_counted_file *file) {
    json_t *counts = json_array();
    for (size_t i = 0; i < file->line_count; i++)
        json_array_append_new(
            counts, json_pack("[iI]", file->lines[i].line, (json_int_t)file->lines[i].count));
    return json_pack("{so so so}", "file", gf_json_string(gf_relative(file->path).s), "source",
                     gf_json_text(gf_string(&file->source), file->source.size), "counts", counts);
}

bool gf_store_line_counts(const gf_line_counts *counts, const char *dir, gf_error *error) {
    json_auto_t *json = json_pack("{si}", "version", LINES_VERSION);
    for (size_t i = 0; i < counts->count; i++)
        json_array_append_new(gf_json_array_at(json, "files"), file_to_json(&counts->files[i]));
    return gf_json_write(gf_join(dir, GF_LINE_COUNTS).s, json, error);
}

json_t *gf_stored_line_counts(const char *dir) {
    json_auto_t *json = NULL;
    return gf_json_read(&json, gf_join(dir, GF_LINE_COUNTS).s, LINES_VERSION, GF_UNHEEDED) ==
                   GF_READ
               ? json_incref(json_object_get(json, "files"))
               : NULL;
}
