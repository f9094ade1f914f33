/* gridfuzz status: a campaign as it stands. */
#include "cli/cli.h"

#include "input/registry.h"
#include "report/github.h"
#include "store/counts.h"
#include "store/summary.h"

static void print_workers(const json_t *summary) {
    const json_t *workers = json_object_get(summary, "workers");
    if (json_array_size(workers) > 0)
        printf("%-18s %-10s %-10s %15s %9s\n", "target", "engine", "build", "cases", "CPU");
    for (size_t i = 0; i < json_array_size(workers); i++) {
        const json_t *worker = json_array_get(workers, i);
        printf("%-18s %-10s %-10s %15s %9s\n", gf_json_get(worker, "target"),
               gf_json_get(worker, "engine"), gf_json_get(worker, "build"),
               gf_with_commas(gf_json_count(worker, "cases")).s,
               gf_duration(gf_json_number(worker, "cpu_seconds")).s);
    }
}

static void print_machines(const json_t *machines) {
    for (size_t i = 0; i < json_array_size(machines); i++) {
        const json_t *machine = json_array_get(machines, i);
        if (i == 0)
            printf("\n%-29s %-10s %15s %9s %9s\n", "machine", "state", "cases", "time", "imported");
        printf("%-29s %-10s %15s %9s %9s\n", gf_json_get(machine, "name"),
               json_is_true(json_object_get(machine, "running")) ? "running" : "stopped",
               gf_with_commas(gf_json_count(machine, "cases")).s,
               gf_duration(gf_json_number(machine, "seconds")).s,
               gf_with_commas(gf_json_count(machine, "imported")).s);
    }
}

static void print_target(const char *name, const json_t *target, bool in_full) {
    json_t *situations = json_object_get(target, "situations");
    const char *subject = gf_json_get(target, "subject");
    int reached = 0;
    int all = 0;
    gf_count_situations(&reached, &all, situations);
    printf("%s%s%s%s: %d of %d situations reached, %s cases in the corpus.\n", name,
           *subject ? " (" : "", subject, *subject ? ")" : "", reached, all,
           gf_with_commas(gf_json_count(target, "corpus")).s);
    gf_text table = {0};
    if (in_full)
        gf_situation_table(&table, situations);
    gf_print_text(&table);
}

void gf_print_summary(const json_t *summary, bool situations) {
    print_workers(summary);
    print_machines(json_object_get(summary, "machines"));
    putchar('\n');
    json_t *targets = json_object_get(summary, "targets");
    for (void *at = json_object_iter(targets); at; at = json_object_iter_next(targets, at))
        print_target(json_object_iter_key(at), json_object_iter_value(at), situations);
    const json_t *findings = json_object_get(summary, "findings");
    size_t open = json_array_size(findings);
    size_t fixed = json_array_size(json_object_get(summary, "fixed"));
    printf("In all: %s cases fuzzed, %zu open finding%s%s.\n",
           gf_with_commas(gf_json_count(summary, "cases")).s, open, gf_plural(open),
           fixed ? gf_pathf(", %zu fixed", fixed).s : "");
    gf_print_findings(findings);
}

int gf_exit_code_of(const json_t *summary, const char *command, gf_error *error) {
    const json_t *findings = json_object_get(summary, "findings");
    int64_t cases = gf_json_count(summary, "cases");
    size_t count = json_array_size(findings);
    if (command &&
        !gf_tell_github(gf_pathf("%s %s: %s cases, %zu finding%s", gf_program_name, command,
                                 gf_with_commas(cases).s, count, gf_plural(count))
                            .s,
                        findings, error))
        return GF_EXIT_TROUBLE;
    if (count > 0)
        return GF_EXIT_FINDINGS;
    gf_set_error(error, "no case was tested");
    return cases > 0 ? GF_EXIT_CLEAN : GF_EXIT_TROUBLE;
}

static int status(gf_options *options, gf_error *error) {
    json_t *summary = gf_expect_operands(options, 0, 0, "", error)
                          ? gf_summarize(options->dir, NULL, error)
                          : NULL;
    if (!summary)
        return GF_EXIT_TROUBLE;
    if (options->json)
        gf_print_json(summary);
    else
        gf_print_summary(summary, options->situations);
    const json_t *damaged = json_object_get(summary, "damaged");
    for (size_t i = 0; i < json_array_size(damaged); i++)
        gf_print_error(json_string_value(json_array_get(damaged, i)));
    int code = gf_exit_code_of(summary, NULL, error);
    if (code == GF_EXIT_CLEAN && json_array_size(damaged) > 0) {
        gf_set_error(error, "what is damaged is not counted; the next `fuzz` sets it aside");
        code = GF_EXIT_TROUBLE;
    }
    json_decref(summary);
    return code;
}

const gf_command gf_status_command = {"status", "", "Show a campaign, during a run or after it.",
                                      "dir situations json", status};
