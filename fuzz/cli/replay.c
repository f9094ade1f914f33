/* gridfuzz replay: the regression corpus, or any stored cases. */
#include "cli/cli.h"

#include "report/explanation.h"
#include "support/escape.h"
#include "testing/replay.h"

enum { MOST_SHOWN_IN_FULL = 3 };

json_t *gf_brief_of_file(const gf_options *options, const char *file, const char *sim, gf_kind kind,
                         const char *summary) {
    gf_text command = {0};
    gf_add_command(&command, options->raw ? "repro --raw" : "repro", options->sim_word);
    gf_text_puts(&command, " ");
    gf_escape_shell(&command, gf_relative(file).s);
    gf_text_puts(&command, gf_string(&options->subject_words));
    json_t *brief =
        json_pack("{so ss ss so so so}", "id", gf_json_string(gf_base_name(file)), "sim", sim,
                  "kind", gf_kind_name(kind), "summary", gf_json_string(summary), "case",
                  gf_json_string(file), "repro", gf_json_string(command.data));
    gf_text_free(&command);
    return brief;
}

static json_t *summarize(const gf_replay *replay, const gf_options *options) {
    const size_t *counts = replay->counts;
    json_t *summary = json_pack("{si sI s[] sI s[] so}", "version", GF_FORMAT_VERSION, "cases",
                                (json_int_t)(counts[GF_CASE_PASSED] + counts[GF_CASE_FAILED]),
                                "findings", "skipped", (json_int_t)counts[GF_CASE_SKIPPED],
                                "errors", "not_run", gf_json_list(&replay->not_run));
    for (const gf_replayed *r = replay->cases; r < replay->cases + replay->files.count; r++) {
        if (r->state == GF_CASE_BAD) {
            gf_print_error(gf_string(&r->summary));
            json_array_append_new(gf_json_array_at(summary, "errors"),
                                  gf_json_string(gf_string(&r->summary)));
        } else if (r->state == GF_CASE_FAILED) {
            json_array_append_new(
                gf_json_array_at(summary, "findings"),
                gf_brief_of_file(options, r->file, r->sim, r->kind, gf_string(&r->summary)));
        }
    }
    return summary;
}

static void print_results(const gf_replay *replay, const json_t *findings) {
    const size_t *counts = replay->counts;
    gf_text text = {0};
    size_t shown = 0;
    for (const gf_replayed *r = replay->cases; r < replay->cases + replay->files.count; r++) {
        if (r->state != GF_CASE_FAILED)
            continue;
        const json_t *finding = json_array_get(findings, shown);
        gf_text_printf(&text, "%s: ", gf_json_get(finding, "case"));
        if (shown++ < MOST_SHOWN_IN_FULL)
            gf_text_printf(&text, "%s\n  %s\n\n", gf_string(&r->details),
                           gf_json_get(finding, "repro"));
        else
            gf_text_printf(&text, "%s\n", gf_json_get(finding, "summary"));
    }
    gf_text_printf(&text, "%zu of %zu cases pass", counts[GF_CASE_PASSED],
                   counts[GF_CASE_PASSED] + counts[GF_CASE_FAILED]);
    gf_text_puts(&text, replay->ran.count ? " with " : "");
    gf_text_names(&text, &replay->ran);
    gf_text_puts(&text, replay->builds.count ? ", built as " : "");
    gf_text_names(&text, &replay->builds);
    gf_text_puts(&text, ".\n");
    if (replay->unpinned > 0)
        gf_text_printf(&text, "Held to the reference alone, for want of a .out file: %zu.\n",
                       replay->unpinned);
    if (counts[GF_CASE_SKIPPED] > 0)
        gf_text_printf(&text, "Skipped, as outside the subject's limits: %zu.\n",
                       counts[GF_CASE_SKIPPED]);
    gf_print_text(&text);
    gf_print_not_run(&replay->not_run);
}

static bool find_files(gf_list *files, gf_options *options, gf_error *error) {
    const gf_simulation *sim = options->setup.sim;
    gf_path corpus = options->setup.description ? gf_pathf("corpus") : gf_shipped_corpus();
    if (options->operands.count == 0)
        gf_list_add(&options->operands, sim ? gf_join(corpus.s, sim->name).s : corpus.s);
    for (size_t i = 0; i < options->operands.count; i++) {
        size_t before = files->count;
        if (!gf_find_cases(files, options->operands.items[i], sim, error))
            return false;
        if (files->count == before)
            return gf_fail(error, "%s: no case is here; a case's name ends in .in",
                           options->operands.items[i]);
    }
    return true;
}

static int replay(gf_options *options, gf_error *error) {
    gf_replay results = {0};
    bool colour = gf_use_colour(stdout) && !options->junit;
    int code = GF_EXIT_TROUBLE;
    if (gf_take_simulation_if_named(options, error) && find_files(&results.files, options, error) &&
        gf_run_replay(&results, &options->setup, colour, error) &&
        (!options->junit || gf_write_junit(options->junit, &results, error))) {
        json_t *summary = summarize(&results, options);
        if (options->json)
            gf_print_json(summary);
        else
            print_results(&results, json_object_get(summary, "findings"));
        code = gf_exit_code_of(summary, "replay", error);
        if (results.counts[GF_CASE_BAD] > 0) {
            gf_set_error(error, "%zu file%s could not be read", results.counts[GF_CASE_BAD],
                         gf_plural(results.counts[GF_CASE_BAD]));
            code = GF_EXIT_TROUBLE;
        }
        json_decref(summary);
    }
    gf_replay_free(&results);
    return code;
}

const gf_command gf_replay_command = {"replay", "[SIM] [PATH...]",
                                      "Run stored cases against the reference and their pinned "
                                      "answers.\nA PATH is a case, or a folder with "
                                      "NAME.in files below it; by default, the shipped corpus.",
                                      "junit json " GF_SUBJECT_OPTIONS, replay};
