/* gridfuzz gen: cases inside the judge's limits, with their answers. */
#include "cli/cli.h"

#include "input/codec.h"
#include "input/generate.h"

enum { DEFAULT_COUNT = 100 };

/* A few cases should still show every size, so the scale grows over however many there are. */
static bool make_case(gf_case *c, const gf_options *options, const gf_domain *domain, int64_t index,
                      gf_error *error) {
    gf_rng rng = gf_rng_of(options->seed, (uint64_t)index);
    int64_t ramp = gf_min(options->count / 2, 200);
    if (options->chains < 0) {
        gf_generate_at(c, &rng, domain,
                       index < ramp ? (int)(index * GF_FULL_SCALE / ramp) : GF_FULL_SCALE);
        return true;
    }
    if (!domain->sim->make_chain)
        return gf_fail(error, "--chains: %s has no chains", domain->sim->name);
    return domain->sim->make_chain(c, &rng, domain, (int)options->chains) ||
           gf_fail(error, "--chains %lld: no such case could be built within the limits",
                   (long long)options->chains);
}

/* Answers come from the reference alone, which a described simulation may be without. */
static bool emit(const gf_options *options, const gf_domain *domain, gf_subject *reference,
                 const gf_case *c, int64_t index, gf_error *error) {
    gf_text text = {0};
    gf_result answer = {0};
    gf_encode(&text, domain, c);
    if (!options->out) {
        fputs(index > 0 ? "\n" : "", stdout);
        gf_print_text(&text);
        return !ferror(stdout);
    }
    int digits = (int)gf_max(4, snprintf(NULL, 0, "%lld", (long long)options->count));
    gf_path stem = gf_pathf("%s/%0*lld", options->out, digits, (long long)index + 1);
    bool answers = reference->solver || reference->is_program;
    if (answers)
        gf_solve(reference, &answer, c, GF_RUN_WARM);
    bool ok =
        gf_write_scratch(gf_pathf("%s.in", stem.s).s, &text, error) &&
        (answer.ending.kind == GF_PASS || gf_fail(error, "%s.in: the reference gives no answer: %s",
                                                  stem.s, answer.ending.summary)) &&
        (!answers || gf_write_scratch(gf_pathf("%s.out", stem.s).s, &answer.outcome.answer, error));
    gf_text_free(&text);
    gf_result_free(&answer);
    return ok;
}

static int gen(gf_options *options, gf_error *error) {
    gf_setup *setup = &options->setup;
    gf_domain domain;
    if (!gf_take_simulation(options, error) || !gf_expect_operands(options, 0, 0, "", error) ||
        !gf_domain_init(&domain, setup->sim, GF_SCOPE_JUDGE, gf_string(&setup->limits), error) ||
        (setup->reference.kind != GF_OWN && !gf_setup_build(setup, error)) ||
        (options->out && !gf_make_folders(options->out, error)))
        return GF_EXIT_TROUBLE;
    gf_program program = {0};
    gf_subject reference =
        setup->reference.kind == GF_OWN
            ? gf_local_subject("reference", setup->sim->reference)
            : gf_program_subject(&program, &setup->reference, &domain, setup->resources);
    options->count = options->count ? options->count : options->out ? DEFAULT_COUNT : 1;
    options->seed = options->has_seed ? options->seed : gf_unique_number() % 1000000;
    gf_case c = {0};
    bool ok = true;
    for (int64_t i = 0; ok && i < options->count; i++)
        ok = make_case(&c, options, &domain, i, error) &&
             emit(options, &domain, &reference, &c, i, error);
    if (ok && options->out)
        printf("Wrote %s case%s to %s, from seed %llu.\n", gf_with_commas(options->count).s,
               gf_plural((uint64_t)options->count), options->out,
               (unsigned long long)options->seed);
    if (ok && options->out && !reference.solver && !reference.is_program)
        puts("They have no .out files, for want of --reference FILE.");
    gf_case_free(&c);
    gf_program_close(&program);
    return ok ? GF_EXIT_CLEAN : GF_EXIT_TROUBLE;
}

const gf_command gf_gen_command = {
    "gen", "SIM",
    "Make cases inside the judge's limits.\nWith --out DIR it writes NAME.in and NAME.out (100 by "
    "default); without, it prints one case.",
    "count seed out chains reference limit floating", gen};
