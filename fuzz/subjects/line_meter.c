#include "subjects/line_meter.h"

#include "host/scratch.h"
#include "subjects/build/build.h"

bool gf_can_count_lines(const gf_code *code) {
    return gf_language_of(code) && gf_language_of(code)->build_counting;
}

bool gf_line_meter_open(gf_line_meter *m, const gf_setup *setup, const gf_domain *domain,
                        gf_error *error) {
    m->code = &setup->subject;
    gf_build build = {(gf_code *)m->code, m->code->words.items[0],
                      .sim = setup->described ? NULL : setup->sim->name};
    if (!gf_scratch_folder(&m->folder, "lines", error) ||
        !gf_language_of(m->code)->build_counting(&m->build, &build, m->folder.s, error))
        return false;
    m->subject =
        gf_program_subject(&m->program, m->code, &m->build, domain, setup->resources, NULL);
    return true;
}

/* A run that has just been given a file has run twice, and is counted twice. */
bool gf_line_meter_run(gf_line_meter *m, const gf_case *c) {
    gf_solve(&m->subject, &m->result, c, GF_RUN_WARM);
    return m->result.ending.kind == GF_PASS;
}

/* What is not in the snapshot is the system's. */
bool gf_line_meter_take(gf_line_counts *counts, gf_line_meter *m, gf_error *error) {
    GF_AUTO(gf_text) text = {0};
    if (!gf_language_of(m->code)->take_counts(&text, m->folder.s, error))
        return false;
    *counts = gf_parse_line_counts(&m->files, gf_span_of(&text));
    size_t kept = 0;
    bool is_users = false;
    for (size_t i = 0, file = SIZE_MAX; i < counts->count; i++) {
        if (counts->items[i].file != file) {
            file = counts->items[i].file;
            is_users = gf_is_file(gf_snapshot_path(m->code, m->files.items[file]).s);
        }
        if (is_users)
            counts->items[kept++] = counts->items[i];
    }
    counts->count = kept;
    return true;
}

gf_text gf_line_meter_source(const gf_line_meter *m, size_t file) {
    gf_text source = {0};
    gf_error none_then;
    gf_read_file(&source, gf_snapshot_path(m->code, m->files.items[file]).s, &none_then);
    return source;
}

void gf_line_meter_free(gf_line_meter *m) {
    gf_program_free(&m->program);
    gf_executable_free(&m->build);
    gf_result_free(&m->result);
    gf_list_free(&m->files);
    if (*m->folder.s)
        gf_remove_tree(m->folder.s);
}
