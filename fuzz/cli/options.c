/* Every option, once: its name, its help, and how its value is read. */
#include "cli/cli.h"

#include "compare/tolerance.h"
#include "description/code_keys.h"
#include "executors/build/build.h"
#include "executors/build/flags.h"
#include "report/progress.h"
#include "support/escape.h"
#include "support/suggest.h"
#include "support/version.h"

#include <errno.h>
#include <getopt.h>
#include <math.h>

typedef enum {
    FLAG,
    WORD,
    NUMBER,
    MEGABYTES,
    DURATION,
    SEED,
    FILES,
    LIMIT,
    FLAGS,
    TOLERANCE,
    PERCENT
} value_type;

typedef struct {
    const char *name, *value;
    value_type type;
    size_t field;
    const char *help;
    int64_t least, most;
} option;

#define AT(field) offsetof(gf_options, field)

static const option table[] = {
    {"impl", "NAME", WORD, AT(implementation), "'reference' or a back end (default: the fastest)",
     0, 0},
    {"trace", NULL, FLAG, AT(trace), "draw each step on the way to the answer", 0, 0},
    {"count", "N", NUMBER, AT(count), "how many cases to make", 1, 100000000},
    {"chains", "K", NUMBER, AT(chains), "only cases that take exactly K steps", 0, 1000},
    {"out", "PATH", WORD, AT(out), "where to write", 0, 0},
    {"cases", "N", NUMBER, AT(cases), "stop after N cases of each simulation", 1, INT64_MAX / 2},
    {"time", "D", DURATION, AT(seconds), "stop after D: 30s, 10m, 8h or forever", 0, 0},
    {"seed", "S", SEED, AT(seed), "the same seed makes the same cases", 0, 0},
    {"jobs", "N", NUMBER, AT(jobs), "how many cores to use (default: all)", 1, 1024},
    {"engine", "NAME", WORD, AT(engine), "libfuzzer or afl (default: both)", 0, 0},
    {"dir", "DIR", WORD, AT(dir), "the campaign's folder (default: " GF_DEFAULT_DIR ")", 0, 0},
    {"machine", "NAME", WORD, AT(machine), "this machine's name in it (default: the host's)", 0, 0},
    {"junit", "FILE", WORD, AT(junit), "also write the results as JUnit XML", 0, 0},
    {"lcov", "FILE", WORD, AT(lcov), "also write the line coverage for lcov", 0, 0},
    {"name", "NAME", WORD, AT(name), "the case's name: say what it shows", 0, 0},
    {"to", "DIR", WORD, AT(to), "the corpus (default: the checkout's, or ./corpus)", 0, 0},
    {"reason", "TEXT", WORD, AT(reason), "why it is harmless, or must wait", 0, 0},
    {"template", "NAME", WORD, AT(project), "life (the default), game, kernel, python or rust", 0,
     0},
    {"raw", NULL, FLAG, AT(invocation.raw), "read FILE as an engine's bytes, whatever its name", 0,
     0},
    {"situations", NULL, FLAG, AT(situations), "list the situations reached and missed", 0, 0},
    {"corpus", NULL, FLAG, AT(judges_corpus), "judge the stored corpus alone, with no search", 0,
     0},
    {"save", NULL, FLAG, AT(saves), "add to the corpus a few cases that catch what it misses", 0,
     0},
    {"min", "PERCENT", PERCENT, AT(least_percent), "exit 1 if a smaller share is caught", 0, 0},
    {"json", NULL, FLAG, AT(json), "print one JSON object", 0, 0},
    {"source", "FILE", FILES, AT(config.subject),
     "test a program: C, C++, Python, Java, JavaScript, or built", GF_SOURCE, 0},
    {"link", "FILE", FILES, AT(config.subject), "test a model or a function; may be repeated",
     GF_LINK, 0},
    {"reference", "FILE", FILES, AT(config.reference), "the naive program to hold the subject to",
     GF_SOURCE, 0},
    {"against", "REV", FILES, AT(config.reference),
     "hold the subject to its own code at a git revision", GF_REVISION, 0},
    {"generator", "FILE", FILES, AT(config.generator),
     "a program that takes a seed and prints a case", GF_SOURCE, 0},
    {"only", "A,B", WORD, AT(config.only), "test only these of the description's subjects", 0, 0},
    {"flags", "STRING", FLAGS, 0, "compiler and linker flags for all C and C++", 0, 0},
    {"validator", "FILE", FILES, AT(config.validator),
     "a program that exits 0 on a legal case; no other is run", GF_SOURCE, 0},
    {"checker", "FILE", FILES, AT(config.checker),
     "a program that judges INPUT OUTPUT ANSWER, as testlib's do", GF_SOURCE, 0},
    {"tolerance", "E", TOLERANCE, 0, "numbers agree within this absolute or relative error", 0, 0},
    {"limit", "NAME=MAX", LIMIT, 0, "move an upper limit of the input; may be repeated", 0, 0},
    {"floating", NULL, LIMIT, 0, "include boards that are not settled", 0, 0},
    {"timeout", "D", DURATION, AT(config.resources.seconds),
     "for one case (default: 2s, more for large grids)", 0, 0},
    {"time-limit", "D", DURATION, AT(config.resources.time_limit),
     "a judge's: a slower case is a finding", 0, 0},
    {"memory", "MB", MEGABYTES, AT(config.resources.memory), "for a program (default: 1024)", 16,
     1 << 24},
    {"output-limit", "MB", MEGABYTES, AT(config.resources.output), "for a program (default: 16)", 1,
     4096},
    {"help", NULL, FLAG, AT(help), "show this", 0, 0},
};

static bool belongs(const option *o, const gf_command *command) {
    return gf_has_word(command->options, o->name) || strcmp(o->name, "help") == 0;
}

static bool read_duration(double *seconds, const char *text) {
    static const struct {
        const char *unit;
        double seconds;
    } units[] = {{"ms", 0.001}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}};

    char *unit = NULL;
    double amount = strtod(text, &unit);
    *seconds = strcmp(text, "forever") == 0 ? GF_FOREVER : 0;
    for (size_t i = 0; i < GF_COUNT(units); i++)
        if (unit == text + strspn(text, "0123456789.") && strcmp(unit, units[i].unit) == 0)
            *seconds = fmin(amount * units[i].seconds, GF_FOREVER);
    return *seconds > 0;
}

static bool read_number(int64_t *number, const option *o, const char *text, gf_error *error) {
    if (!gf_parse_integer(number, text, strlen(text)) || *number < o->least || *number > o->most)
        return gf_fail(error, "--%s %s: expected a whole number from %lld to %lld", o->name, text,
                       (long long)o->least, (long long)o->most);
    *number <<= o->type == MEGABYTES ? 20 : 0;
    return true;
}

static bool read_seed(gf_options *options, const char *text, gf_error *error) {
    errno = 0;
    options->seed = strtoull(text, NULL, 10);
    options->has_seed = true;
    return (errno == 0 && !text[strspn(text, "0123456789")]) ||
           gf_fail(error, "--seed %s: expected a whole number from 0 to 2^64 - 1", text);
}

static bool read_tolerance(gf_config *config, const char *text, gf_error *error) {
    double value = 0;
    if (!gf_parse_decimal(&value, gf_span_of_string(text)) || !gf_is_tolerance(value))
        return gf_fail(error, "--tolerance %s: expected a number from 0 to below 1, such as 1e-9",
                       text);
    config->tolerance = gf_namef("%.15g", value);
    return true;
}

static bool read_percent(double *percent, const option *o, const char *text, gf_error *error) {
    gf_span number = {text, strlen(text) - gf_ends_with(text, "%")};
    return (gf_parse_decimal(percent, number) && *percent >= 0 && *percent <= 100) ||
           gf_fail(error, "--%s %s: expected a number from 0 to 100", o->name, text);
}

static bool apply(gf_options *options, const option *o, const char *text, gf_error *error) {
    void *field = (char *)options + o->field;
    if (o->value && !*text && o->type != FLAGS)
        return gf_fail(error, "--%s: its value is empty", o->name);
    switch (o->type) {
    case FLAG:
        *(bool *)field = true;
        return true;
    case WORD:
        if (field == &options->config.only && options->config.only)
            return gf_fail(error, "--only is given twice; list the names as --only A,B");
        *(const char **)field = text;
        return true;
    case DURATION:
        return read_duration(field, text) ||
               gf_fail(error,
                       "--%s %s: expected a time with its unit, such as 30s, 10m, 8h or forever",
                       o->name, text);
    case PERCENT:
        return read_percent(field, o, text, error);
    case SEED:
        return read_seed(options, text, error);
    case FILES:
        if (field == &options->config.reference && gf_is_given(field))
            return gf_fail(error, "give one reference: --reference FILE or --against REV");
        return gf_code_add_file(field, (gf_code_kind)o->least, text, error);
    case FLAGS:
        options->config.has_flags = true;
        return gf_add_flags(&options->config.flags, text, error);
    case TOLERANCE:
        return read_tolerance(&options->config, text, error);
    case LIMIT: /* a flag is short for a limit of its own name */
        gf_text_printf(&options->config.limits, "%s%s%s", options->config.limits.size ? " " : "",
                       o->value ? text : o->name, o->value ? "" : "=1");
        return true;
    default:
        return read_number(field, o, text, error);
    }
}

static void remember_word(gf_options *options, const char *word) {
    gf_text_puts(&options->invocation.words, " ");
    gf_escape_shell(&options->invocation.words, word);
}

static bool refuse_option(const gf_command *command, const char *word, gf_error *error) {
    gf_list known = {0};
    for (const option *o = table; o < table + GF_COUNT(table); o++)
        if (belongs(o, command))
            gf_list_addf(&known, "--%s", o->name);
    gf_name name = gf_namef("%.*s", (int)strcspn(word, "="), word);
    if (gf_list_has(&known, name.s))
        gf_set_error(error, "%s %s", name.s,
                     strchr(word, '=') ? "takes no value" : "needs a value");
    else
        gf_fail_unknown(error, "option", name.s, &known);
    gf_list_free(&known);
    return false;
}

/* After "--" comes a command to test or, where none can be given, more operands. */
static bool take_rest(gf_options *options, const gf_command *command, char **rest,
                      gf_error *error) {
    bool is_subject = strstr(command->options, "source") != NULL;
    if (is_subject && !*rest)
        return gf_fail(error, "no command follows --");
    if (is_subject && gf_is_given(&options->config.subject))
        return gf_fail(error, "give one subject: --source FILE, --link FILE... or -- COMMAND");
    remember_word(options, "--");
    for (; *rest; rest++) {
        remember_word(options, *rest);
        if (!is_subject)
            gf_list_add(&options->operands, *rest);
        else if (!gf_code_add(&options->config.subject, GF_COMMAND, *rest, error))
            return false;
    }
    return true;
}

bool gf_parse_options(gf_options *options, const gf_command *command, int argc, char **argv,
                      gf_error *error) {
    enum { OPERAND = 1, FIRST_OPTION = 256 };
    *options = (gf_options){
        .config = {.resources = gf_default_resources, .progress = gf_show_build_progress},
        .dir = GF_DEFAULT_DIR,
        .chains = -1,
        .jobs = gf_core_count()};
    struct option longs[GF_COUNT(table) + 1] = {0};
    for (size_t i = 0, count = 0; i < GF_COUNT(table); i++)
        if (belongs(&table[i], command))
            longs[count++] =
                (struct option){table[i].name, table[i].value != NULL, NULL, FIRST_OPTION + (int)i};
    opterr = 0;
    for (int at = optind = 1, code; (code = getopt_long(argc, argv, "-h", longs, NULL)) != -1;
         at = optind) {
        const option *o = code >= FIRST_OPTION ? &table[code - FIRST_OPTION] : NULL;
        if (code == '?')
            return refuse_option(command, argv[at], error);
        options->help |= code == 'h';
        if (code == OPERAND)
            gf_list_add(&options->operands, optarg);
        if (o && !apply(options, o, optarg ? optarg : "", error))
            return false;
        /* A command that is suggested for one of several subjects has an --only of its own. */
        bool picks_several = o && strcmp(o->name, "only") == 0 && strchr(optarg, ',');
        for (int i = at;
             o && !picks_several && i < optind && gf_has_word(GF_SUBJECT_OPTIONS, o->name); i++)
            remember_word(options, argv[i]);
    }
    return strcmp(argv[optind - 1], "--") != 0 || take_rest(options, command, argv + optind, error);
}

void gf_print_command_help(const gf_command *command) {
    bool takes_subject = strstr(command->options, "source") != NULL;
    printf("Usage: %s %s %s%s[options]%s\n\n%s\n\nOptions:\n", gf_program_name, command->name,
           command->operands, *command->operands ? " " : "",
           takes_subject ? " [-- COMMAND ARG...]" : "", command->summary);
    for (const option *o = table; o < table + GF_COUNT(table); o++)
        if (belongs(o, command))
            printf("  --%-17s %s\n", gf_namef("%s %s", o->name, o->value ? o->value : "").s,
                   o->help);
    if (takes_subject)
        printf("  -- %-16s %s\n", "COMMAND ARG...", "test any program that reads standard input");
}

void gf_options_free(gf_options *options) {
    gf_list_free(&options->operands);
    gf_config_free(&options->config);
    gf_ignore_rules_free(&options->ignore_rules);
    free(options->invocation.sim);
    gf_text_free(&options->invocation.words);
}

gf_run gf_run_of(const gf_options *options, const char *command) {
    return (gf_run){.command = command,
                    .invocation = &options->invocation,
                    .dir = options->dir,
                    .json = options->json,
                    .situations = options->situations,
                    .junit = options->junit,
                    .lcov = options->lcov};
}

uint64_t gf_seed_of(const gf_options *options) {
    return options->has_seed ? options->seed : gf_unique_number() % 1000000;
}
