#include "executors/build/ir_places.h"

#include "runtime/mutation.h"
#include "support/files.h"

/* A place leads to its scope, and that to its file. A global leads to its variable first. */
struct gf_ir_node {
    size_t next; /* one more than that node's number, or 0 */
    uint64_t line, column;
    const char *users_file;
    uint64_t file_key;
};

static const char *after(gf_span line, const char *key) {
    const char *found = memmem(line.data, line.size, key, strlen(key));
    return found ? found + strlen(key) : NULL;
}

/* One more than the number after `key`, or 0. */
static size_t reference_after(gf_span line, const char *key) {
    const char *at = after(line, key);
    return at ? strtoul(at, NULL, 10) + 1 : 0;
}

/* LLVM writes any awkward byte as a backslash and two hexadecimal digits. */
static gf_text string_after(gf_span line, const char *key) {
    gf_text text = {0};
    for (const char *at = after(line, key); at && *at && *at != '"'; at++) {
        char byte = *at;
        if (byte == '\\' && at[1] != '\\')
            byte = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
        at += *at != '\\' ? 0 : at[1] == '\\' ? 1 : 2;
        gf_text_add(&text, &byte, 1);
    }
    return text;
}

static void read_file(struct gf_ir_node *node, gf_span line, const gf_list *users_files) {
    GF_AUTO(gf_text) name = string_after(line, "filename: \"");
    GF_AUTO(gf_text) folder = string_after(line, "directory: \"");
    bool is_whole = *gf_string(&name) == '/' || folder.size == 0;
    gf_path path =
        gf_normal(is_whole ? gf_string(&name) : gf_join(folder.data, gf_string(&name)).s);
    for (size_t i = 0; i < users_files->count; i++)
        if (strcmp(gf_normal(users_files->items[i]).s, path.s) == 0)
            node->users_file = users_files->items[i];
    node->file_key = gf_file_key(path.s);
}

gf_ir_places gf_read_ir_places(const gf_text *ir, const gf_list *users_files) {
    static const char *const hints[] = {"file: !", "scope: !", "var: !"};
    gf_ir_places places = {0};
    for (gf_span line, rest = gf_span_of(ir); gf_next_line(&line, &rest);) {
        if (line.size < 2 || line.data[0] != '!' || line.data[1] < '0' || line.data[1] > '9')
            continue;
        size_t number = strtoul(line.data + 1, NULL, 10);
        while (places.count <= number)
            (void)GF_APPEND(places.nodes, places.count);
        struct gf_ir_node *node = &places.nodes[number];
        if (after(line, "= !DIFile("))
            read_file(node, line, users_files);
        for (size_t i = 0; i < GF_COUNT(hints) && !node->next; i++)
            node->next = reference_after(line, hints[i]);
        node->line = (uint64_t)gf_max(1, (int64_t)reference_after(line, "line: ")) - 1;
        node->column = (uint64_t)gf_max(1, (int64_t)reference_after(line, "column: ")) - 1;
    }
    return places;
}

gf_ir_place gf_ir_place_of(const gf_ir_places *places, gf_span line) {
    enum { LONGEST_PATH = 4 };
    uint64_t number = 0;
    uint64_t column = 0;
    size_t next = reference_after(line, "!dbg !");
    for (int i = 0; i < LONGEST_PATH && next > 0 && next <= places->count; i++) {
        const struct gf_ir_node *node = &places->nodes[next - 1];
        if (node->users_file)
            return (gf_ir_place){node->file_key, number, column, node->users_file};
        column = i == 0 ? node->column : column;
        number = i == 0 || (number == 0 && gf_starts_with(line.data, "@")) ? node->line : number;
        next = node->next;
    }
    return (gf_ir_place){0};
}

void gf_ir_places_free(gf_ir_places *places) {
    free(places->nodes);
}
