/* gridfuzz run: the judge's input in, the judge's output out. */
#include "cli/cli.h"

#include "input/codec.h"
#include "input/reader.h"
#include "input/registry.h"
#include "store/case_file.h"
#include "subjects/subject_set.h"
#include "support/suggest.h"

#include <unistd.h>

enum { LONGEST_TRACE = 200 };

static bool choose(gf_subject *chosen, const gf_simulation *sim, const char *name,
                   gf_error *error) {
    gf_list known = {0};
    gf_text runnable = {0};
    gf_list_add(&known, "reference");
    *chosen = gf_local_subject("reference", sim->reference);
    for (const gf_implementation *each = sim->implementations; each && each->name; each++) {
        gf_list_add(&known, each->name);
        if (!gf_runs_here(each))
            continue;
        gf_text_printf(&runnable, ", %s", each->name);
        if (!name || strcmp(name, each->name) == 0)
            *chosen = gf_local_subject(each->name, each->solve);
    }
    bool ok = !name || strcmp(name, chosen->name) == 0;
    if (!ok && gf_list_has(&known, name))
        gf_set_error(error, "this CPU cannot run %s; it runs reference%s", name,
                     gf_string(&runnable));
    else if (!ok)
        gf_fail_unknown(error, "implementation", name, &known);
    gf_list_free(&known);
    gf_text_free(&runnable);
    return ok;
}

static bool stream(gf_lines *lines, const gf_domain *domain, const char *name, gf_error *error) {
    gf_stream rows;
    bool ok = gf_stream_open(&rows, lines, domain, error);
    rows.output = STDOUT_FILENO;
    ok = ok && domain->sim->run(&rows, &rows.header, name);
    gf_stream_close(&rows);
    return ok;
}

static void trace(gf_subject *subject, const gf_domain *domain, gf_case *c) {
    gf_text grid = {0};
    gf_result result = {0};
    gf_encode_grid(&grid, domain, c);
    printf("start\n%s\n", grid.data);
    if (domain->clock >= 0) {
        const gf_range *clock = &domain->limits[domain->clock];
        int64_t *time = &c->header[domain->clock];
        int64_t end = *time;
        for (*time = clock->min; *time < end && *time < clock->min + LONGEST_TRACE; ++*time) {
            gf_solve(subject, &result, c, GF_RUN_WARM);
            printf("%s = %lld\n%s\n", clock->name, (long long)*time,
                   gf_string(&result.outcome.answer));
        }
        printf("%s%s = %lld\n", *time < end ? "...\n\n" : "", clock->name, (long long)end);
        *time = end;
    }
    gf_text_free(&grid);
    gf_result_free(&result);
}

static bool solve(gf_lines *lines, const gf_domain *domain, gf_subject *subject, bool traced,
                  gf_error *error) {
    gf_case c = {0};
    gf_result result = {0};
    bool ok = gf_read_case(&c, lines, domain, error);
    if (ok && traced)
        trace(subject, domain, &c);
    if (ok)
        gf_solve(subject, &result, &c, GF_RUN_WARM);
    ok = ok && (result.ending.kind == GF_PASS ||
                gf_fail(error, "%s: %s", subject->name, result.ending.summary));
    if (ok && traced)
        gf_print_text(&result.outcome.steps);
    if (ok)
        gf_print_text(&result.outcome.answer);
    gf_case_free(&c);
    gf_result_free(&result);
    return ok;
}

static int run(gf_options *options, gf_error *error) {
    gf_domain domain;
    gf_subject subject;
    gf_setup *setup = &options->setup;
    if (!gf_take_simulation(options, error) || !gf_expect_operands(options, 0, 1, "", error) ||
        !gf_file_domain(&domain, setup->sim, error) || !gf_setup_build(setup, error) ||
        !choose(&subject, setup->sim, options->implementation, error))
        return GF_EXIT_TROUBLE;
    gf_program program = {0};
    if (setup->reference.kind != GF_OWN)
        subject = gf_program_subject(&program, &setup->reference, &domain, setup->resources);
    bool streams = setup->sim->run && !options->trace && subject.solver &&
                   subject.solver != setup->sim->reference;
    gf_lines lines;
    bool ok =
        gf_lines_open(&lines, options->operands.count ? options->operands.items[0] : NULL, error) &&
        (streams ? stream(&lines, &domain, subject.name, error)
                 : solve(&lines, &domain, &subject, options->trace, error));
    if (!ok)
        gf_hint_at_other_simulation(error, setup->sim, &lines.head);
    gf_lines_close(&lines);
    gf_program_close(&program);
    return ok ? GF_EXIT_CLEAN : GF_EXIT_TROUBLE;
}

const gf_command gf_run_command = {"run", "SIM [FILE]",
                                   "Solve one case.\nReads the judge's input (standard input by "
                                   "default) and prints the judge's output.",
                                   "impl trace reference", run};
