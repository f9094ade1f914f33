#include "report/score_json.h"

#include "store/paths.h"

enum { SCORE_VERSION = 1 };

static json_t *mutant_to_json(const gf_scored_mutant *m) {
    static const char *const states[GF_FATES] = {
        [GF_NEVER_RAN] = "never ran",     [GF_NO_EFFECT] = "no effect",
        [GF_UNTRIED] = "not tried",       [GF_SURVIVED] = "survived",
        [GF_KILLED_BY_SEARCH] = "search", [GF_KILLED_BY_CORPUS] = "corpus"};
    return json_pack("{so si si so ss}", "file", gf_json_string(gf_relative(m->edit->file).s),
                     "line", m->edit->line, "column", m->edit->column, "change",
                     gf_json_string(m->edit->change), gf_is_killed(m->fate) ? "by" : "state",
                     states[m->fate]);
}

json_t *gf_score_to_json(const gf_score *score) {
    json_t *mutants =
        json_pack("{sI sI sI s[] s[]}", "total", (json_int_t)score->total, "killed",
                  (json_int_t)score->killed, "killed_by_corpus",
                  (json_int_t)score->counts[GF_KILLED_BY_CORPUS], "survivors", "kills");
    for (const gf_scored_mutant *m = score->mutants; m && m < score->mutants + score->total; m++)
        json_array_append_new(
            json_object_get(mutants, gf_is_killed(m->fate) ? "kills" : "survivors"),
            mutant_to_json(m));
    return json_pack("{so so sf sb}", "mutants", mutants, "saved", gf_json_list(&score->saved),
                     "seconds", score->seconds, "ran_out_of_time", score->ran_out_of_time);
}

bool gf_store_score(const gf_score *score, const char *dir, gf_error *error) {
    json_auto_t *json = gf_score_to_json(score);
    GF_AUTO(gf_text) source = {0};
    json_object_set_new(json, "version", json_integer(SCORE_VERSION));
    json_object_del(json_object_get(json, "mutants"), "kills");
    for (size_t i = 0; i < score->total; i++) {
        const char *file = score->mutants[i].edit->file;
        if (i > 0 && strcmp(file, score->mutants[i - 1].edit->file) == 0)
            continue;
        if (!gf_read_file(&source, file, error))
            return false;
        json_array_append_new(gf_json_array_at(json, "files"),
                              json_pack("{so so}", "file", gf_json_string(gf_relative(file).s),
                                        "source", gf_json_text(gf_string(&source), source.size)));
    }
    return gf_make_folders(dir, error) && gf_json_write(gf_join(dir, GF_SCORE).s, json, error);
}

json_t *gf_stored_score(const char *dir) {
    json_auto_t *json = NULL;
    return gf_json_read(&json, gf_join(dir, GF_SCORE).s, SCORE_VERSION, GF_UNHEEDED) == GF_READ
               ? json_incref(json)
               : NULL;
}
