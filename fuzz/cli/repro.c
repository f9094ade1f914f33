/* gridfuzz repro and gridfuzz shrink: one stored case, tried again. */
#include "cli/cli.h"

#include "explain/hints.h"
#include "report/text.h"

static bool reproduce(gf_reproduction *r, gf_options *options, gf_error *error) {
    r->file.is_raw = options->invocation.raw;
    if (options->operands.count > 1 && !gf_take_simulation(options, error))
        return false;
    return gf_expect_operands(options, 1, 1, "a finding or a file", error) &&
           gf_reproduce(r, &options->config, options->operands.items[0], options->dir, error);
}

static int repro(gf_options *options, gf_error *error) {
    GF_AUTO(gf_reproduction) r = {0};
    if (!reproduce(&r, options, error))
        return GF_EXIT_TROUBLE;
    if (!gf_passed(&r.verdict))
        gf_find_hints(&r.explanation.hints, &r.set, &r.verdict);
    gf_run run = gf_run_of(options, "repro");
    run.reproduction = &r;
    return gf_report_run(run, error);
}

static int shrink(gf_options *options, gf_error *error) {
    static const char *const results[] = {[GF_OUT_OF_TIME] = "Time ran out",
                                          [GF_TOO_FLAKY] =
                                              "A failure that does not repeat cannot be shrunk",
                                          [GF_SHRUNK] = "Shrunk",
                                          [GF_ALREADY_SMALLEST] = "No smaller case fails"};
    GF_AUTO(gf_reproduction) r = {0};
    if (!reproduce(&r, options, error))
        return GF_EXIT_TROUBLE;
    bool fails = !gf_passed(&r.verdict);
    gf_path out =
        options->out ? gf_pathf("%s", options->out) : gf_join(options->dir, GF_SHRUNK_CASE);
    double seconds = options->seconds ? options->seconds : GF_FOREVER;
    gf_shrink_result result = GF_ALREADY_SMALLEST;
    gf_catch_stop_signals();
    if (fails && !gf_shrink_reproduction(&result, &r, out.s, seconds, error))
        return GF_EXIT_TROUBLE;
    GF_AUTO(gf_text) text = {0};
    gf_add_reproduction(&text, &r, out.s);
    if (fails)
        gf_text_printf(&text, "\n%s. Written to %s.\n", results[result], out.s);
    gf_print_text(&text);
    return gf_exit_code((gf_totals){1, fails}, error);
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
