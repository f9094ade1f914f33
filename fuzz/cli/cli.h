/* The commands, their options, and how they speak. */
#ifndef GRIDFUZZ_CLI_H
#define GRIDFUZZ_CLI_H

#include "subjects/setup.h"

typedef struct {
    gf_list operands;
    gf_setup setup; /* without a simulation until one is taken from the operands */
    const char *implementation, *out, *dir, *engine, *junit, *machine, *name, *to;
    int64_t count, cases, chains, jobs;
    uint64_t seed;
    double seconds; /* 0 if not given */
    bool json, trace, raw, situations, has_seed, help;
    char *sim_word;        /* the simulation as it was typed, or NULL */
    gf_text subject_words; /* the options that chose the subject, to print in a next command */
} gf_options;

typedef struct {
    const char *name, *operands, *summary;
    const char *options; /* their names, between spaces */
    /* Returns the exit code. With GF_EXIT_TROUBLE, a message in `error` is printed. */
    int (*run)(gf_options *options, gf_error *error);
} gf_command;

#define GF_SUBJECT_OPTIONS "source link reference limit floating timeout memory output-limit "

extern const gf_command gf_run_command, gf_gen_command, gf_check_command, gf_fuzz_command,
    gf_status_command, gf_report_command, gf_repro_command, gf_shrink_command, gf_replay_command,
    gf_corpus_command, gf_merge_command;

/* options.c */
bool gf_parse_options(gf_options *options, const gf_command *command, int argc, char **argv,
                      gf_error *error);
void gf_print_command_help(const gf_command *command);
void gf_options_free(gf_options *options);

/* operands.c */
/* Takes the first operand as the simulation: always, or only if it names one and is not a case. */
bool gf_take_simulation(gf_options *options, gf_error *error);
bool gf_take_simulation_if_named(gf_options *options, gf_error *error);
void gf_drop_operand(gf_options *options);
bool gf_expect_operands(const gf_options *options, size_t least, size_t most, const char *what,
                        gf_error *error);

/* The built setups that `check` and `fuzz` work on: the simulation named, or all of them. */
typedef struct {
    gf_setup *items;
    size_t count;
} gf_setups;

bool gf_choose_setups(gf_setups *setups, gf_options *options, gf_error *error);
void gf_setups_free(gf_setups *setups);
/* The shipped corpus, by a short path if there is one. */
gf_path gf_shipped_corpus(void);

/* output.c */
bool gf_use_colour(FILE *stream);
void gf_print_text(gf_text *text); /* and frees it */
void gf_print_json(const json_t *object);
void gf_print_error(const char *message);
gf_name gf_with_commas(int64_t number);
gf_name gf_duration(double seconds);
/* The next thing to type: this program, the words, and then `path`, quoted, if there is one. */
void gf_add_command(gf_text *out, const char *words, const char *path);
void gf_print_findings(const json_t *findings);
void gf_print_not_run(const gf_list *names);

/* On a terminal, redraws these lines in place. In a log, prints the first now and then. */
void gf_show_progress(const char *lines);
void gf_clear_progress(void);

/* replay.c: what --json says of a failing file that is not a finding's. */
json_t *gf_brief_of_file(const gf_options *options, const char *file, const char *sim, gf_kind kind,
                         const char *summary);

/* status.c */
void gf_print_summary(const json_t *summary, bool situations);
/* From an object with "cases" and "findings". A `command` also tells GitHub Actions. */
int gf_exit_code_of(const json_t *summary, const char *command, gf_error *error);

#endif
