/* Picks the command, and turns what it returns into an exit code. */
#include "cli/cli.h"

#include "input/registry.h"
#include "store/ignore_file.h"
#include "support/suggest.h"
#include "support/version.h"
#include "system/environment.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static const gf_command *const commands[] = {
    &gf_init_command,   &gf_check_command,  &gf_fuzz_command,   &gf_status_command,
    &gf_report_command, &gf_repro_command,  &gf_shrink_command, &gf_ignore_command,
    &gf_score_command,  &gf_replay_command, &gf_corpus_command, &gf_merge_command,
    &gf_run_command,    &gf_gen_command,    &gf_doctor_command};

static void print_help(FILE *stream) {
    fprintf(stream, "%s holds fast grid simulations to naive ones, by fuzzing.\n\n",
            gf_program_name);
    fprintf(stream, "Usage: %s COMMAND [SIM] [options]\n\nCommands:\n", gf_program_name);
    for (size_t i = 0; i < GF_COUNT(commands); i++)
        fprintf(stream, "  %-8s %.*s\n", commands[i]->name,
                (int)strcspn(commands[i]->summary, "\n"), commands[i]->summary);
    fputs("\nSimulations:\n", stream);
    for (size_t i = 0; gf_registered(i); i++)
        fprintf(stream, "  %-10s %s\n", gf_registered(i)->name,
                gf_registered(i)->summary ? gf_registered(i)->summary : "");
    fprintf(stream,
            "  FILE.json  a problem of your own, which may name its code\n\n"
            "Exit codes: 0 nothing was found, 1 there are findings, 2 bad usage, input or "
            "configuration.\n"
            "See `%s COMMAND --help` for its options, and --version for the release.\n",
            gf_program_name);
}

static const gf_command *find_command(const char *name, gf_error *error) {
    gf_list known = {0};
    const gf_command *found = NULL;
    for (size_t i = 0; i < GF_COUNT(commands); i++) {
        gf_list_add(&known, commands[i]->name);
        found = strcmp(name, commands[i]->name) == 0 ? commands[i] : found;
    }
    if (!found)
        gf_fail_unknown(error, "command", name, &known);
    gf_list_free(&known);
    return found;
}

/* `repro` and `shrink` are asked for one case, and show it whether or not it is ignored. */
static int run(const gf_command *command, gf_options *options, gf_error *error) {
    if (gf_has_word("check fuzz score replay corpus ignore", command->name)) {
        if (!gf_read_ignore_file(&options->ignore_rules, options->dir, error))
            return GF_EXIT_TROUBLE;
        options->config.rules = &options->ignore_rules;
    }
    return command->run(options, error);
}

static int dispatch(int argc, char **argv, gf_error *error) {
    bool wants_help = argc > 1 && (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") ||
                                   !strcmp(argv[1], "help"));
    if (argc < 2 || (wants_help && argc == 2)) {
        print_help(wants_help ? stdout : stderr);
        return wants_help ? GF_EXIT_CLEAN : GF_EXIT_TROUBLE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("%s %s\n", gf_program_name, gf_version);
        return GF_EXIT_CLEAN;
    }
    const gf_command *command = find_command(argv[1 + wants_help], error);
    gf_options options = {.help = wants_help};
    int code = GF_EXIT_TROUBLE;
    if (command && (wants_help || gf_parse_options(&options, command, argc - 1, argv + 1, error))) {
        if (options.help)
            gf_print_command_help(command);
        code = options.help ? GF_EXIT_CLEAN : run(command, &options, error);
    }
    gf_options_free(&options);
    return code;
}

/* Reapers end the children and the cleaner clears up, so there is nothing to do but leave. */
static void interrupted(int signal_number) {
    _exit(128 + signal_number);
}

/* A closed standard stream must not be taken by the first file that is opened. */
static void guard_standard_streams(void) {
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0 && open("/dev/null", O_RDONLY) != descriptor)
            _exit(GF_EXIT_TROUBLE);
}

int main(int argc, char **argv) {
    guard_standard_streams();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
    signal(SIGINT, interrupted);
    signal(SIGTERM, interrupted);
    gf_error error = {""};
    int code = gf_raise_limits(&error) ? dispatch(argc, argv, &error) : GF_EXIT_TROUBLE;
    gf_clear_progress();
    if (fflush(stdout) != 0 || ferror(stdout)) {
        gf_set_errno(&error, "write", "standard output");
        code = GF_EXIT_TROUBLE;
    }
    if (code == GF_EXIT_TROUBLE && *error.message)
        gf_print_error(error.message);
    return code;
}
