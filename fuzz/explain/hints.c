#include "explain/hints.h"

#include "compare/remarks.h"
#include "explain/line_ranking.h"
#include "support/tree.h"

enum { MOST_SUSPECTS = 5, LONGEST_LINE = 400 };
/* Low enough for a line that no change mends, but that runs in just the cases that fail. */
static const double least_share_of_the_first = 0.05;
static const double seconds_for_near_misses = 0.6, seconds_in_all = 2.7, slower_in_python = 2;

static void add_suspect(gf_hints *hints, const gf_code *code, const char *file, int number,
                        const char *hint) {
    GF_AUTO(gf_text) source = {0};
    if (!gf_read_file(&source, gf_snapshot_path(code, file).s, GF_UNHEEDED))
        return;
    gf_span line = gf_trimmed_line(gf_span_of(&source), number);
    *GF_APPEND(hints->suspects, hints->suspect_count) = (struct gf_suspect){
        gf_strdup(gf_relative(file).s), number,
        gf_strdupf("%.*s", (int)gf_shorter(line.size, LONGEST_LINE), line.data), gf_strdup(hint)};
}

static gf_list files_of(const gf_code *code) {
    GF_AUTO(gf_list) names = {0};
    gf_list files = {0};
    gf_list_tree(&names, gf_snapshot_path(code, "/").s, GF_UNHEEDED);
    for (size_t i = 0; i < names.count; i++)
        gf_list_add(&files, gf_join("/", names.items[i]).s);
    return files;
}

static gf_name hint_of(const gf_ranked_line *line) {
    static const char *const kinds[] = {"a condition", "a value", "a mask", "", "an entry"};
    static const char *const changes[] = {[GF_ONE_MORE] = "one more",
                                          [GF_ONE_LESS] = "one less",
                                          [GF_NEGATED] = "negated",
                                          [GF_INVERTED] = "inverted",
                                          [GF_ALWAYS] = "all ones",
                                          [GF_NEVER] = "all zeros",
                                          [GF_AND_FOR_OR] = "joined by and, not or",
                                          [GF_OR_FOR_AND] = "joined by or, not and",
                                          [GF_DOUBLED] = "shifted left",
                                          [GF_HALVED] = "shifted right"};
    gf_point_kind kind = gf_kind_of_point(line->best.point);
    if (line->best.change == GF_UNCHANGED)
        return gf_namef("it runs more in cases that fail");
    gf_name change = gf_namef("%s %s", kinds[kind], changes[line->best.change]);
    if (kind == GF_POINT_NAME)
        change = gf_namef("another variable");
    if (kind == GF_POINT_CONDITION &&
        (line->best.change == GF_ALWAYS || line->best.change == GF_NEVER))
        change =
            gf_namef("a condition always %s", line->best.change == GF_ALWAYS ? "true" : "false");
    gf_name others = gf_namef(", and %d of %d others fail", line->broken, line->passing);
    return gf_namef("with %s, %d of %d failing cases pass%s", change.s, line->mended, line->failing,
                    line->passing > 0 ? others.s : "");
}

static void add_ranked_lines(gf_hints *hints, const gf_executor_set *set,
                             const gf_near_misses *near, double deadline) {
    const gf_code *code = &set->config->subject;
    GF_AUTO(gf_ranked_lines) lines = {0};
    GF_AUTO(gf_list) files = files_of(code);
    hints->are_lines_ranked = gf_rank_lines(&lines, set, near, deadline);
    if (!hints->are_lines_ranked && !gf_stop_signal)
        gf_remark(set->config->remarks.s,
                  "%s has no suspect lines: the build that ranks them fails, or lacks the failure",
                  gf_code_name(code));
    for (size_t i = 0; i < lines.count && hints->suspect_count < MOST_SUSPECTS &&
                       lines.items[i].score >= least_share_of_the_first * lines.items->score;
         i++)
        for (size_t k = 0; k < files.count; k++)
            if (gf_file_key(files.items[k]) == lines.items[i].file_key)
                add_suspect(hints, code, files.items[k], lines.items[i].line,
                            hint_of(&lines.items[i]).s);
}

/* A sanitizer's report ends in "(FILE:LINE:COLUMN)". */
static void take_place_of_death(gf_hints *hints, const gf_code *code, const gf_verdict *verdict) {
    const char *place = strstr(verdict->failure.summary, " in ");
    GF_AUTO(gf_list) files = files_of(code);
    for (size_t i = 0; place && i < files.count && hints->suspect_count == 0; i++) {
        gf_name opening = gf_namef("(%s:", gf_base_name(files.items[i]));
        if (strstr(place, opening.s))
            add_suspect(hints, code, files.items[i],
                        (int)strtol(strstr(place, opening.s) + strlen(opening.s), NULL, 10), "");
    }
}

static int prepare_mutants(void *config) {
    gf_prepare_mutants(config);
    return GF_EXIT_CLEAN;
}

void gf_find_hints(gf_hints *hints, const gf_executor_set *set, const gf_verdict *verdict) {
    const gf_code *code =
        verdict->subject->id == GF_REFERENCE_ID ? &set->config->reference : &set->config->subject;
    GF_AUTO(gf_near_misses) near = {0};
    double deadline = gf_now() + seconds_in_all * (code->builds->is_native ? 1 : slower_in_python);
    if (verdict->failure.kind != GF_MISMATCH && gf_can_mutate(code))
        take_place_of_death(hints, code, verdict);
    if (verdict->failure.kind != GF_MISMATCH || verdict->subject->id < 0 || gf_is_brief() ||
        !gf_has_reference(set->config))
        return;
    gf_process builder = {0};
    gf_launch launch = {.function = prepare_mutants, .argument = (void *)set->config};
    bool is_building = gf_can_mutate(code) && gf_spawn(&builder, &launch, GF_UNHEEDED);
    gf_find_near_misses(&near, &set->test, verdict, seconds_for_near_misses);
    gf_text_copy(&hints->masked_case, &near.masked);
    while (is_building && !gf_stop_signal && !gf_process_wait(&builder, 0.05))
        continue;
    gf_process_stop(&builder);
    if (gf_can_mutate(code) && !gf_stop_signal)
        add_ranked_lines(hints, set, &near, deadline);
}
