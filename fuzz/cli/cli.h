/* The commands and their options. */
#ifndef GRIDFUZZ_CLI_H
#define GRIDFUZZ_CLI_H

#include "executors/configs.h"
#include "report/run.h"
#include "report/terminal.h"

typedef struct {
    gf_list operands;
    gf_config config; /* without a simulation until one is taken from the operands */
    const char *implementation, *out, *dir, *engine, *junit, *lcov, *machine, *name, *to, *reason,
        *project;
    gf_ignore_rules ignore_rules;
    int64_t count, cases, chains, jobs;
    uint64_t seed;
    double seconds; /* 0 if not given */
    double least_percent;
    bool json, trace, situations, judges_corpus, saves, has_seed, help;
    gf_invocation invocation;
} gf_options;

typedef struct {
    const char *name, *operands, *summary;
    const char *options; /* their names, between spaces */
    /* Returns the exit code. With GF_EXIT_TROUBLE, a message in `error` is printed. */
    int (*run)(gf_options *options, gf_error *error);
} gf_command;

#define GF_SUBJECT_OPTIONS                                                                         \
    "source link reference against generator only flags validator checker tolerance limit "        \
    "floating timeout memory "                                                                     \
    "output-limit time-limit "

extern const gf_command gf_run_command, gf_gen_command, gf_check_command, gf_fuzz_command,
    gf_score_command, gf_status_command, gf_report_command, gf_repro_command, gf_shrink_command,
    gf_replay_command, gf_corpus_command, gf_merge_command, gf_init_command, gf_ignore_command,
    gf_doctor_command;

/* options.c */
bool gf_parse_options(gf_options *options, const gf_command *command, int argc, char **argv,
                      gf_error *error);
void gf_print_command_help(const gf_command *command);
void gf_options_free(gf_options *options);
/* A run with what the options say of how to report it, and no result yet. */
gf_run gf_run_of(const gf_options *options, const char *command);
/* The seed given, or a new one that is short enough to type. */
uint64_t gf_seed_of(const gf_options *options);

/* signals.c: from now on a signal to end only sets gf_stop_signal. */
void gf_catch_stop_signals(void);

/* operands.c */
/* Takes the first operand as the simulation: always, or only if it names one and is not a case. */
bool gf_take_simulation(gf_options *options, gf_error *error);
bool gf_take_simulation_if_named(gf_options *options, gf_error *error);
void gf_drop_operand(gf_options *options);
bool gf_expect_operands(const gf_options *options, size_t least, size_t most, const char *what,
                        gf_error *error);

/* The built configurations that a command works on: the simulation named, or all of them. */
bool gf_choose_configs(gf_configs *configs, gf_options *options, gf_error *error);

#endif
