#include "executors/build/attempt.h"

#include "executors/build/flags.h"
#include "system/install.h"

#define C_STANDARD "-std=gnu11"
#define SANITIZERS "-fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all"
/* libc's inline functions read buffers that MSan has not seen filled. */
#define MSAN "-fsanitize=memory -D__NO_INLINE__"
/* A host's runtime may be of another version than the compiler, and origins need the same. */
#define MSAN_WITH_ORIGINS MSAN " -fsanitize-memory-track-origins"
#define CHECKED_CONTAINERS                                                                         \
    "-D_GLIBCXX_ASSERTIONS -D_GLIBCXX_SANITIZE_VECTOR -D_GLIBCXX_SANITIZE_STD_ALLOCATOR"
/* Judges' compilers only warn of these, where clang 16 and gcc 14 refuse. */
#define OLD_C                                                                                      \
    "-Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion "                    \
    "-Wno-incompatible-pointer-types -Wno-return-type"
/* Earlier compilers remark that they do not know these, so they are only a second try. */
#define OLDEST_C "-Wno-return-mismatch -Wno-declaration-missing-parameter-type"
/* Each operator must stay one instruction, and ASan's pass comes after the edits. */
#define BEFORE_EDITS                                                                               \
    "-Xclang -disable-llvm-passes -ffp-contract=off -fsanitize-trap=undefined "                    \
    "-fno-sanitize=signed-integer-overflow,object-size,pointer-overflow,alignment,null,function "  \
    "-gcolumn-info"

#define CALLS_ON_EDGES "-fsanitize-coverage=trace-pc"
/* clang traces no test at the foot of a loop, so it must not move a loop's test there. */
#define CALLS_ON_COMPARISONS "-fsanitize-coverage=trace-cmp -mllvm -rotation-max-header-size=0"

const gf_dialect gf_dialects[GF_DIALECTS] = {
    {.cxx_standard = "-std=gnu++17"},  {"-std=gnu++17", .oldest_c = true},
    {.cxx_standard = "-std=gnu++20"},  {.cxx_standard = "-std=gnu++2b"},
    {.cxx_standard = "-std=gnu++14"},  {.cxx_standard = "-std=gnu++11"},
    {"-std=gnu++17", .all_cxx = true}, {"-std=gnu++20", .all_cxx = true},
    {"-std=gnu++2b", .all_cxx = true}, {"-std=gnu++14", .all_cxx = true},
    {"-std=gnu++11", .all_cxx = true}};

static const gf_compilers gcc = {.c = "gcc",
                                 .cxx = "g++",
                                 .forget_folder = "-fno-working-directory",
                                 .counts_edges = CALLS_ON_EDGES,
                                 .traces_comparisons = "",
                                 .fills_the_stack = "",
                                 .links_sanitizers = "-static-libubsan",
                                 .suits_any_host = ""};

static const char *named_or(const char *variable, const char *usual) {
    const char *named = getenv(variable);
    return named && named[strspn(named, " ")] ? named : usual;
}

gf_attempt gf_first_attempt(bool sanitized) {
    static const gf_compilers clang = {.c = "clang",
                                       .cxx = "clang++",
                                       .forget_folder = "-ffile-compilation-dir=.",
                                       .counts_edges = "-fsanitize-coverage=trace-pc-guard",
                                       .traces_comparisons = CALLS_ON_COMPARISONS,
                                       .fills_the_stack = "-ftrivial-auto-var-init=pattern",
                                       .links_sanitizers = "",
                                       .suits_any_host = "-fno-sanitize=function"};
    static gf_compilers users;
    users = gcc;
    users.c = named_or("CC", gcc.c);
    users.cxx = named_or("CXX", gcc.cxx);
    return (gf_attempt){sanitized ? &clang : &users, gf_dialects, .sanitized = sanitized};
}

gf_attempt gf_attempt_for_msan(void) {
    gf_attempt attempt = gf_first_attempt(true);
    attempt.under_msan = true;
    return attempt;
}

const char *gf_sanitizer_flags(const gf_code *code, gf_attempt attempt) {
    if (attempt.under_msan)
        return code->is_model ? MSAN : MSAN_WITH_ORIGINS;
    return attempt.sanitized ? SANITIZERS : "";
}

gf_attempt gf_attempt_for_lines(const gf_code *code, const char *level) {
    return (gf_attempt){&gcc, &gf_dialects[code->dialect], .counts_lines = level};
}

gf_attempt gf_attempt_for_comparisons(const gf_code *code) {
    return (gf_attempt){gf_first_attempt(true).compilers, &gf_dialects[code->dialect],
                        .sanitized = true, .compares = true};
}

gf_attempt gf_attempt_for_mutants(const gf_code *code) {
    return (gf_attempt){gf_first_attempt(true).compilers, &gf_dialects[code->dialect],
                        .mutates = true};
}

gf_attempt gf_attempt_for_edits(const gf_code *code) {
    gf_attempt attempt = gf_attempt_for_mutants(code);
    attempt.sanitized = attempt.edits = true;
    return attempt;
}

bool gf_is_cxx(const char *file, const gf_dialect *dialect) {
    return !gf_is_assembly(file) && (dialect->all_cxx || !gf_ends_with(file, ".c"));
}

static const char *compiler_of(gf_attempt attempt, bool cxx) {
    return cxx ? attempt.compilers->cxx : attempt.compilers->c;
}

bool gf_has_compiler(gf_attempt attempt, const char *file) {
    GF_AUTO(gf_list) words = {0};
    gf_path found;
    gf_list_add_words(&words, compiler_of(attempt, gf_is_cxx(file, attempt.dialect)));
    return gf_which(&found, words.items[0]);
}

/* An object may be of C++, so it is linked as that. */
static bool has_cxx(const gf_code *code, const gf_dialect *dialect, bool objects_count) {
    for (size_t i = 0; i < code->units.count; i++)
        if (gf_is_object(code->units.items[i]) ? objects_count
                                               : gf_is_cxx(code->units.items[i], dialect))
            return true;
    return false;
}

/* The build that ships has no sanitizer to turn off, and gcc does not know all of clang's. The
 * sanitizers and the watcher need the dynamic loader. */
static gf_list flags_for(const gf_code *code, gf_attempt attempt) {
    gf_list flags = {0};
    for (size_t i = 0; i < code->all_flags.count; i++)
        if ((attempt.sanitized || !gf_starts_with(code->all_flags.items[i], "-fno-sanitize")) &&
            !gf_has_word("-static --static -static-pie", code->all_flags.items[i]))
            gf_list_add(&flags, code->all_flags.items[i]);
    return flags;
}

gf_text gf_attempt_in_words(const gf_code *code, gf_attempt attempt) {
    bool cxx = has_cxx(code, attempt.dialect, false);
    GF_AUTO(gf_list) flags = flags_for(code, attempt);
    gf_text words = gf_textf("%s %s %s", compiler_of(attempt, cxx),
                             cxx ? attempt.dialect->cxx_standard : C_STANDARD,
                             attempt.under_msan  ? "-O1 with MSan"
                             : attempt.sanitized ? "-O1 with ASan and UBSan"
                                                 : "-O2");
    for (size_t i = 0; i < flags.count; i++)
        gf_text_printf(&words, "%s %s", i == 0 ? ", then" : "", flags.items[i]);
    for (size_t i = 0, count = 0; attempt.sanitized && i < code->words.count; i++)
        if (gf_is_object(code->words.items[i]) || gf_is_assembly(code->words.items[i]))
            gf_text_printf(&words, "%s %s", count++ ? ", or" : ", but no checks inside",
                           gf_base_name(code->words.items[i]));
    return words;
}

static void add_flags_of_its_kind(gf_list *command, const gf_code *code, gf_attempt attempt) {
    if (attempt.sanitized && !attempt.under_msan) {
        gf_list_add(command, code->is_model ? attempt.compilers->counts_edges : CALLS_ON_EDGES);
        gf_list_add_words(command, attempt.compilers->fills_the_stack);
        gf_list_add_words(command, code->is_model ? attempt.compilers->suits_any_host : "");
        /* It would halve the speed of a model, which has no process to pay for. */
        if (attempt.compares || !code->is_model)
            gf_list_add_words(command, attempt.compilers->traces_comparisons);
    }
    if (code->is_model || code->kind == GF_LINK)
        gf_list_addf(command, "-isystem%s", gf_data_path("include").s);
    if (code->is_model) {
        /* What the glue never reaches need not link. __vectorcall would end a name in "@@24", which
         * in a module is the version of a symbol. */
        gf_list_add_words(command, "-fPIC -fno-semantic-interposition -ffunction-sections "
                                   "-fdata-sections -D__vectorcall=");
        return;
    }
    gf_list_add_words(command, "-Wmain -DONLINE_JUDGE -DBOJ");
    if (code->kind != GF_LINK)
        return;
#if defined(__x86_64__)
    gf_list_add(command, "-march=native");
#endif
    gf_list_add_words(command, "-Dmain=unused_main -include gridfuzz/subject.h");
}

/* Of the user's flags, nasm knows only those of a preprocessor. */
static gf_list nasm_command(const gf_code *code, const char *file) {
    gf_list command = {0};
    gf_list_add_words(&command, "nasm -f elf64 -g -F dwarf");
    gf_list_addf(&command, "-I%s/", gf_parent(file).s);
    for (char **flag = code->all_flags.items; flag && *flag; flag++)
        if (gf_starts_with(*flag, "-I") || gf_starts_with(*flag, "-D") ||
            gf_starts_with(*flag, "-U"))
            gf_list_addf(&command, "%s%s", *flag, (*flag)[1] == 'I' ? "/" : "");
    for (size_t i = 0; i < code->include_folders.count; i++)
        gf_list_addf(&command, "-I%s/", code->include_folders.items[i]);
    gf_list_add(&command, file);
    return command;
}

/* These would turn a call's errors into nothing. */
static void drop_lenient_flags(gf_list *flags) {
    GF_AUTO(gf_list) all = *flags;
    *flags = (gf_list){0};
    for (size_t i = 0; i < all.count; i++)
        if (!gf_has_word("-w --no-warnings -fpermissive", all.items[i]))
            gf_list_add(flags, all.items[i]);
}

gf_list gf_compile_command(const gf_code *code, gf_attempt attempt, const char *file) {
    if (gf_is_nasm(file))
        return nasm_command(code, file);
    bool cxx = gf_is_cxx(file, attempt.dialect);
    GF_AUTO(gf_list) flags = flags_for(code, attempt);
    gf_list command = {0};
    if (gf_is_glue_of_call(code, file))
        drop_lenient_flags(&flags);
    gf_list_add_words(&command, compiler_of(attempt, cxx));
    if (gf_is_assembly(file)) { /* which nothing can instrument */
        gf_add_compiler_flags(&command, &flags, false);
        gf_list_add(&command, file);
        return command;
    }
    gf_list_add(&command, cxx ? attempt.dialect->cxx_standard : C_STANDARD);
    gf_list_add(&command, attempt.compilers->forget_folder);
    gf_list_add_words(&command, attempt.sanitized
                                    ? "-O1 -g -fPIC " GF_WHOLE_STACKS CHECKED_CONTAINERS
                                    : "-O2 -g1");
    gf_list_add_words(&command, gf_sanitizer_flags(code, attempt));
    for (size_t i = 0; i < code->include_folders.count; i++)
        gf_list_addf(&command, "-I%s", code->include_folders.items[i]);
    add_flags_of_its_kind(&command, code, attempt);
    gf_list_add_words(&command, cxx ? "" : OLD_C);
    gf_list_add_words(&command, !cxx && attempt.dialect->oldest_c ? OLDEST_C : "");
    gf_add_compiler_flags(&command, &flags, cxx);
    if (attempt.counts_lines) {
        gf_list_add(&command, attempt.counts_lines);
        gf_list_add_words(&command, "-fno-lto --coverage -fprofile-exclude-files=^/usr/");
    }
    if (attempt.mutates)
        gf_list_add_words(&command, "-O0 -g -fPIC -fno-lto -fno-discard-value-names");
    gf_list_add_words(&command, attempt.edits ? BEFORE_EDITS : "");
    gf_list_add_words(&command, cxx ? "-x c++" : "-x c");
    gf_list_add(&command, file);
    return command;
}

void gf_add_linker(gf_list *command, const gf_code *code, gf_attempt attempt) {
    gf_list_add_words(command, compiler_of(attempt, has_cxx(code, attempt.dialect, true)));
}

/* A module takes the sanitizers' runtime from the process that loads it. */
void gf_add_link_flags(gf_list *command, const gf_code *code, gf_attempt attempt) {
    GF_AUTO(gf_list) flags = flags_for(code, attempt);
    if (code->is_model) {
        gf_list_add_words(command, "-shared -Wl,--gc-sections -Xlinker");
        gf_list_addf(command, "--version-script=%s/module.map", gf_data_path("runtime").s);
        /* Or the counters of edges would keep every function. */
        if (!attempt.edits)
            gf_list_add(command, attempt.sanitized ? "-Wl,-z,start-stop-gc" : "-Wl,--no-undefined");
    } else if (attempt.sanitized) {
        gf_list_add_words(command, gf_sanitizer_flags(code, attempt));
        gf_list_add_words(command, attempt.compilers->links_sanitizers);
    }
    for (size_t i = 0; i < code->units.count; i++) /* nasm does not say so itself */
        gf_list_add_words(command, gf_is_nasm(code->units.items[i]) ? "-Wl,-z,noexecstack" : "");
    gf_list_add_all(command, &flags);
    gf_list_add_words(command, attempt.counts_lines
                                   ? "--coverage -Wl,--wrap=_exit,--wrap=_Exit,--wrap=quick_exit"
                                   : "");
    gf_list_add_words(command, "-lm -pthread -Wl,-z,now");
}
