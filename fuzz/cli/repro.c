/* gridfuzz repro and gridfuzz shrink: one stored case, tried again. */
#include "cli/cli.h"

#include "input/codec.h"
#include "input/shrink.h"
#include "report/explanation.h"
#include "store/case_file.h"

enum { FLAKY_TRIES = 20 };

typedef struct {
    gf_case_file file;
    gf_subject_set *set;
    gf_verdict verdict;
    gf_subject pinned;
} inquest;

static bool hold(inquest *q, gf_options *options, gf_error *error) {
    q->file.is_raw = options->raw;
    if ((options->operands.count > 1 && !gf_take_simulation(options, error)) ||
        !gf_expect_operands(options, 1, 1, "a finding or a file", error) ||
        !gf_case_file_open(&q->file, &options->setup, options->operands.items[0], options->dir,
                           error) ||
        !gf_setup_build(&options->setup, error) ||
        !(q->set = gf_subject_set_open(&options->setup, error)))
        return false;
    if (!gf_subject_set_admit(q->set, &q->file.input))
        return gf_fail(error, "%s: %s", q->file.file.s,
                       options->setup.description
                           ? "breaks the description's limits, counts, border or fixed cells"
                           : "is outside the subject's limits; --limit and --floating move them");
    int tries = strcmp(gf_json_get(q->file.finding, "kind"), "flaky") == 0 ? FLAKY_TRIES : 1;
    for (; tries > 0 && q->verdict.failure.kind == GF_PASS; tries--)
        if (!gf_case_file_examine(&q->verdict, &q->pinned, q->set, &q->file, error))
            return false;
    const char *subject = gf_json_get(q->file.finding, "subject");
    return q->verdict.failure.kind != GF_PASS || !gf_list_has(&q->set->not_run, subject) ||
           gf_fail(error, "the finding is in %s, which this CPU cannot run", subject);
}

static int adjourn(inquest *q, bool ok) {
    int code = !ok                                  ? GF_EXIT_TROUBLE
               : q->verdict.failure.kind == GF_PASS ? GF_EXIT_CLEAN
                                                    : GF_EXIT_FINDINGS;
    gf_verdict_free(&q->verdict);
    gf_subject_set_close(q->set);
    gf_case_file_free(&q->file);
    return code;
}

static void print_as_json(const inquest *q, const gf_options *options) {
    json_t *summary =
        json_pack("{si si s[]}", "version", GF_FORMAT_VERSION, "cases", 1, "findings");
    if (q->verdict.failure.kind != GF_PASS) {
        gf_list differing = {0};
        gf_list_differing(&differing, q->set, &q->verdict);
        json_t *brief = gf_brief_of_file(options, q->file.file.s, options->setup.sim->name,
                                         q->verdict.failure.kind, q->verdict.failure.summary);
        json_object_set_new(brief, "differing", gf_json_list(&differing));
        json_object_set(brief, "id", json_object_get(q->file.finding, "id"));
        json_array_append_new(gf_json_array_at(summary, "findings"), brief);
        gf_list_free(&differing);
    }
    gf_print_json(summary);
    json_decref(summary);
}

static void print_verdict(const inquest *q, const char *case_file) {
    gf_text text = {0};
    if (q->verdict.failure.kind == GF_PASS) {
        gf_text_printf(&text, "%s: passes with ", q->file.file.s);
        gf_text_names(&text, &q->set->ran);
        gf_text_puts(&text, q->set->ran.count ? ".\n" : "the reference.\n");
    } else {
        gf_explain(&text, q->set, &q->verdict, case_file, gf_use_colour(stdout));
    }
    gf_print_text(&text);
    if (q->verdict.failure.kind == GF_PASS)
        gf_print_not_run(&q->set->not_run);
}

static bool write_witness(const inquest *q, const char *path, gf_error *error) {
    gf_text text = {0};
    gf_encode(&text, &q->set->domain, &q->verdict.failing_case);
    bool ok = gf_make_folders(gf_parent(path).s, error) && gf_write_file(path, &text, error);
    gf_text_free(&text);
    return ok;
}

/* A debugger needs the failing case as clean text, which a raw or a related one is not yet. */
static gf_path file_for_debugger(const inquest *q, const gf_options *options) {
    gf_error no_command_then;
    gf_path copy = gf_join(options->dir, "repro.in");
    if (!q->file.is_raw && gf_case_equal(&q->verdict.failing_case, &q->file.input))
        return q->file.file;
    return write_witness(q, copy.s, &no_command_then) ? copy : gf_pathf("%s", "");
}

static int repro(gf_options *options, gf_error *error) {
    inquest q = {0};
    bool ok = hold(&q, options, error);
    if (ok && options->json) {
        print_as_json(&q, options);
    } else if (ok) {
        gf_path file =
            q.verdict.failure.kind == GF_PASS ? q.file.file : file_for_debugger(&q, options);
        print_verdict(&q, *file.s ? file.s : NULL);
    }
    return adjourn(&q, ok);
}

static int shrink(gf_options *options, gf_error *error) {
    inquest q = {0};
    bool ok = hold(&q, options, error) &&
              (q.verdict.subject != &q.pinned ||
               gf_fail(error, "%s: only its pinned answer is wrong, and that cannot be shrunk",
                       q.file.file.s));
    bool fails = ok && q.verdict.failure.kind != GF_PASS;
    gf_path out = options->out ? gf_pathf("%s", options->out) : gf_join(options->dir, "shrunk.in");
    bool finished = !fails || gf_shrink_verdict(&q.verdict, &q.set->test,
                                                options->seconds ? options->seconds : 1e12);
    ok = ok && (!fails || write_witness(&q, out.s, error));
    if (ok)
        print_verdict(&q, out.s);
    bool smaller = fails && gf_is_simpler(&q.verdict.failing_case, &q.file.input);
    const char *outcome = !finished ? "Time ran out" : smaller ? "Shrunk" : "No smaller case fails";
    if (ok && fails)
        printf("\n%s. Written to %s.\n", outcome, out.s);
    return adjourn(&q, ok);
}

const gf_command gf_repro_command = {"repro", "[SIM] FINDING|FILE",
                                     "Run one stored case again, and show where it goes wrong.\nIt "
                                     "exits 1 while the fault is there, and 0 "
                                     "once it is fixed. FILE may be an engine's crash file.",
                                     "raw dir json " GF_SUBJECT_OPTIONS, repro};

const gf_command gf_shrink_command = {"shrink", "[SIM] FINDING|FILE",
                                      "Make a failing case as small as it can be.\nThe result goes "
                                      "to DIR/shrunk.in, or to --out; the case "
                                      "given stays as it is.",
                                      "out time raw dir " GF_SUBJECT_OPTIONS, shrink};
