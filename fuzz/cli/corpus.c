/* gridfuzz corpus: add, merge and minimize. */
#include "cli/cli.h"

#include "campaign/distil.h"
#include "executors/named_code.h"
#include "report/progress.h"
#include "report/terminal.h"
#include "run/promote.h"
#include "support/suggest.h"

static bool add(gf_options *options, gf_error *error) {
    if (!gf_expect_operands(options, 1, 1, "a finding or a file", error))
        return false;
    gf_promotion promotion = {options->operands.items[0], options->dir, options->invocation.raw,
                              options->to, options->name};
    gf_path written;
    if (!gf_promote(&written, &options->config, &promotion, error))
        return false;
    printf("Added %s, with the reference's answer beside it.\n", written.s);
    return true;
}

static void print_change(const gf_corpus_change *change) {
    gf_clear_progress();
    if (change->kept + change->added + change->dropped > 0)
        printf("%s: %zu kept, %zu added, %zu dropped.\n", change->folder.s, change->kept,
               change->added, change->dropped);
    if (change->failing > 0)
        printf("%zu of the cases failed, and none of those was dropped.\n", change->failing);
}

static bool merge(gf_options *options, gf_error *error) {
    gf_distil_plan plan = {options->to, &options->operands, false, print_change,
                           gf_show_check_progress};
    return gf_expect_operands(options, 1, SIZE_MAX, "the cases or campaigns to merge", error) &&
           gf_take_named_subject(&options->config, error) &&
           gf_distil(&options->config, &plan, error);
}

static bool minimize(gf_options *options, gf_error *error) {
    const char *corpus = options->operands.count ? options->operands.items[0] : options->to;
    gf_distil_plan plan = {corpus, &(gf_list){0}, true, print_change, gf_show_check_progress};
    return gf_expect_operands(options, 0, 1, "", error) &&
           gf_take_named_subject(&options->config, error) &&
           gf_distil(&options->config, &plan, error);
}

static bool act(gf_options *options, gf_error *error) {
    static const struct {
        const char *name;
        bool (*run)(gf_options *options, gf_error *error);
    } actions[] = {{"add", add}, {"merge", merge}, {"minimize", minimize}};
    if (!gf_expect_operands(options, 1, SIZE_MAX, "what to do: add, merge or minimize", error))
        return false;
    GF_AUTO(gf_list) known = {0};
    for (size_t i = 0; i < GF_COUNT(actions); i++) {
        if (strcmp(actions[i].name, options->operands.items[0]) == 0) {
            gf_drop_operand(options);
            return gf_take_simulation_if_named(options, error) && actions[i].run(options, error);
        }
        gf_list_add(&known, actions[i].name);
    }
    return gf_fail_unknown(error, "action", options->operands.items[0], &known);
}

static int corpus(gf_options *options, gf_error *error) {
    return act(options, error) ? GF_EXIT_CLEAN : GF_EXIT_TROUBLE;
}

const gf_command gf_corpus_command = {
    "corpus", "add|merge|minimize [SIM] [PATH...]",
    "Keep a regression corpus.\n\n"
    "  add FINDING|FILE   promote a case, with the reference's answer\n"
    "  merge PATH...      take in the cases that add coverage or situations, from folders or "
    "campaigns\n"
    "  minimize [CORPUS]  drop the cases that add neither\n\n"
    "A case with a name of its own, not a hash, is never dropped.",
    "name to raw dir " GF_SUBJECT_OPTIONS, corpus};
