#include "store/case_file.h"

#include "input/codec.h"
#include "input/reader.h"
#include "store/guess.h"

static bool is_engine_file(const char *path) {
    static const char *const prefixes[] = {
        "crash-", "timeout-", "oom-",         "leak-",          "slow-unit-",
        "id:",    "id_",      "clusterfuzz-", "minimized-from-"};
    for (size_t i = 0; i < GF_COUNT(prefixes); i++)
        if (gf_starts_with(gf_base_name(path), prefixes[i]))
            return !gf_ends_with(path, ".in") && !gf_ends_with(path, ".txt");
    return false;
}

static bool read_raw(gf_case_file *file, const gf_config *config, gf_error *error) {
    gf_domain domain;
    GF_AUTO(gf_text) bytes = {0};
    if (!gf_config_domain(&domain, config, error) || !gf_read_file(&bytes, file->path.s, error))
        return false;
    gf_decode(&file->input, &domain, bytes.data, bytes.size);
    return true;
}

static bool read_strictly(gf_case_file *file, const gf_config *config, gf_error *error) {
    gf_domain domain;
    gf_lines lines = {0};
    bool ok = gf_file_domain(&domain, config->sim, error) &&
              gf_lines_open(&lines, file->path.s, error) &&
              gf_read_case(&file->input, &lines, &domain, error);
    if (!ok)
        gf_hint_at_other_simulation(error, config->sim, &lines.head);
    gf_lines_close(&lines);
    return ok;
}

/* Polygon saves a test as 01, and its answer as 01.a. */
static bool is_polygons(const char *path) {
    const char *name = gf_base_name(path);
    return *name && !name[strspn(name, "0123456789")];
}

bool gf_is_named_as_case(const char *path) {
    return is_polygons(path) || gf_ends_with(path, ".in") || gf_ends_with(path, ".IN");
}

static bool read_pinned(gf_case_file *file, gf_error *error) {
    /* Where a judge's .ans is, the .out is the user's own output. */
    static const char *const extensions[] = {".ans", ".ANS", ".out", ".OUT"};
    gf_path out = is_polygons(file->path.s) ? gf_pathf("%s.a", file->path.s) : (gf_path){""};
    for (size_t i = 0; i < GF_COUNT(extensions) && !gf_exists(out.s); i++)
        out = gf_with_extension(file->path.s, extensions[i]);
    file->pinned_path = out;
    /* A finding's case.out is what its reference said then; the reference may be what was fixed. */
    bool is_findings = file->of_finding || gf_is_finding(gf_parent(file->path.s).s);
    file->has_pinned = !is_findings && gf_is_named_as_case(file->path.s) && gf_exists(out.s);
    file->pinned.form = GF_FORM_PINNED;
    return !file->has_pinned ||
           gf_read_clean_text(&file->pinned.outcome.answer, out.s, (size_t)1 << 28, error);
}

bool gf_case_file_read(gf_case_file *file, const char *path, const gf_config *config,
                       gf_error *error) {
    file->path = gf_pathf("%s", path);
    file->is_raw = file->is_raw || is_engine_file(path);
    if (file->is_raw)
        return read_raw(file, config, error);
    return read_strictly(file, config, error) && read_pinned(file, error);
}

bool gf_case_file_open(gf_case_file *file, gf_config *config, const char *path, const char *dir,
                       gf_error *error) {
    gf_path place = gf_pathf("%s", path);
    if (!gf_exists(path) && gf_is_folder(gf_finding_path(dir, path).s))
        place = gf_finding_path(dir, path);
    bool is_folder = gf_is_folder(place.s);
    gf_path folder = is_folder ? place : gf_parent(place.s);
    gf_path input = is_folder ? gf_join(place.s, GF_FINDING_CASE) : place;
    file->of_finding = is_folder || (gf_ends_with(path, ".in") && gf_is_finding(folder.s));
    if (file->of_finding && (gf_finding_read(&file->finding, folder.s, error) != GF_READ ||
                             !gf_config_from_finding(config, &file->finding, error)))
        return false;
    if (!config->sim) {
        const gf_simulation *sim = gf_guess_simulation(input.s, error);
        if (!sim)
            return false;
        gf_config_use(config, sim);
    }
    return gf_case_file_read(file, input.s, config, error);
}

void gf_case_file_free(gf_case_file *file) {
    gf_finding_free(&file->finding);
    gf_case_free(&file->input);
    gf_result_free(&file->pinned);
}

bool gf_write_case(const char *path, const gf_domain *domain, const gf_case *c, gf_error *error) {
    GF_AUTO(gf_text) text = {0};
    gf_encode(&text, domain, c);
    return gf_make_folders(gf_parent(path).s, error) && gf_write_file(path, &text, error);
}
