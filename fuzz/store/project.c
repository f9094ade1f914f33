#include "store/project.h"

#include "store/paths.h"
#include "support/suggest.h"
#include "support/tree.h"
#include "system/install.h"

#define WORKFLOW ".github/workflows/gridfuzz.yml"

static const gf_template templates[] = {
    {"life", "life.json naive.c bits.c", "a fast Game of Life to a naive one", ""},
    {"game", "reversi.json naive.c glue.c bitboard.c bitboard.h",
     "a Reversi engine, with its move list and its undo, to a naive one", ""},
    {"kernel", "blur.json naive.c sse2.c", "an 8-bit blur in SSE2 to a naive one", ""},
    {"python", "diffusion.json naive.py stencil.c", "a stencil in C to one in NumPy", "numpy"},
    {"rust", "connect-four.json naive.rs bitboard.rs",
     "a Connect Four engine in Rust to a naive one", "rustc"}};

const gf_template *gf_template_named(const char *name, gf_error *error) {
    GF_AUTO(gf_list) known = {0};
    for (size_t i = 0; i < GF_COUNT(templates); i++) {
        if (!name || strcmp(name, templates[i].name) == 0)
            return &templates[i];
        gf_list_add(&known, templates[i].name);
    }
    gf_fail_unknown(error, "template", name, &known);
    return NULL;
}

static bool replace_first(gf_text *text, const char *old, const char *new) {
    const char *at = strstr(gf_string(text), old);
    if (!at)
        return false;
    GF_AUTO(gf_text) original = *text;
    *text = gf_textf("%.*s%s%s", (int)(at - original.data), original.data, new, at + strlen(old));
    return true;
}

static bool write_workflow(const char *path, const char *description, const char *tools,
                           gf_error *error) {
    const char *const need = "scripts/need ";
    GF_AUTO(gf_text) text = {0};
    gf_path source = gf_join(gf_data_path("project").s, "own-code.yml");
    if (!gf_read_file(&text, source.s, error))
        return false;
    if (!replace_first(&text, "life.json", description) ||
        (*tools && !replace_first(&text, need, gf_namef("%s%s ", need, tools).s)))
        return gf_fail(error, "%s: is damaged; install gridfuzz again", source.s);
    return gf_make_folders(gf_parent(path).s, error) && gf_write_file(path, &text, error);
}

/* A folder may have one already, which keeps what it has. */
static bool ignore_output(gf_list *written, const char *folder, gf_error *error) {
    GF_AUTO(gf_text) text = {0};
    gf_path path = gf_join(folder, ".gitignore");
    if (gf_exists(path.s) && !gf_read_file(&text, path.s, error))
        return false;
    if (strstr(gf_string(&text), GF_DEFAULT_DIR))
        return true;
    gf_text_puts(&text, text.size > 0 && text.data[text.size - 1] != '\n' ? "\n" : "");
    gf_text_puts(&text, GF_DEFAULT_DIR "/\n");
    gf_list_add(written, path.s);
    return gf_write_file(path.s, &text, error);
}

bool gf_write_project(gf_list *written, const gf_template *project, const char *folder,
                      gf_error *error) {
    GF_AUTO(gf_list) names = {0};
    gf_path originals = gf_join(gf_data_path("project").s, project->name);
    gf_list_add_words(&names, project->files);
    gf_list_add(&names, WORKFLOW);
    for (size_t i = 0; i < names.count; i++)
        if (gf_exists(gf_join(folder, names.items[i]).s))
            return gf_fail(error, "%s: is there already, so nothing was written",
                           gf_join(folder, names.items[i]).s);
    for (size_t i = 0; i < names.count; i++) {
        gf_path path = gf_join(folder, names.items[i]);
        if (strcmp(names.items[i], WORKFLOW) == 0
                ? !write_workflow(path.s, names.items[0], project->tools, error)
                : !gf_copy_file(path.s, gf_join(originals.s, names.items[i]).s, GF_COPY_DURABLY,
                                error))
            return false;
        gf_list_add(written, path.s);
    }
    return ignore_output(written, folder, error);
}
