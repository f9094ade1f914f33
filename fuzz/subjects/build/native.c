/* C and C++: built with sanitizers and coverage, around a fork server. */
#include "host/install.h"
#include "subjects/build/language.h"

typedef struct {
    const char *c_compiler, *cxx_compiler, *cxx_standard;
} toolchain;

/* Judges use gcc and many standards, so a file that the first refuses gets the others too. */
static const toolchain toolchains[] = {{"clang", "clang++", "-std=gnu++17"},
                                       {"gcc", "g++", "-std=gnu++20"},
                                       {"gcc", "g++", "-std=gnu++11"}};

#define SANITIZERS "-fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all"

/* Turns `void main() {...}` into a function that a proper main calls. */
#define PROPER_MAIN                                                                                \
    "-Dmain(...)=void_main(void); int main(void) { void_main(); return 0; } void void_main(void)"

static bool is_cxx(const char *file) {
    gf_text source = {0};
    gf_error ignored;
    bool cxx =
        !gf_ends_with(file, ".c") ||
        (gf_read_file(&source, file, &ignored) &&
         gf_source_matches(
             &source, "^[ \t]*(using namespace|#[ \t]*include[ \t]*<([a-z_]+|bits/.*)>)", NULL));
    gf_text_free(&source);
    return cxx;
}

static bool compile_user_file(gf_build *build, const toolchain *tools, size_t index, bool cxx,
                              gf_error *error) {
    gf_list command = {0};
    gf_list_add(&command, cxx ? tools->cxx_compiler : tools->c_compiler);
    gf_list_add(&command, cxx ? tools->cxx_standard : "-std=gnu11");
    gf_list_add_words(&command,
                      "-O1 -g -w -fPIC -fno-omit-frame-pointer -DONLINE_JUDGE -DBOJ " SANITIZERS
                      " -fsanitize-coverage=trace-pc -c -x");
    gf_list_add(&command, cxx ? "c++" : "c");
    gf_list_add(&command, build->code->words.items[index]);
    gf_list_addf(&command, "-ouser%zu.o", index);
    if (build->code->kind == GF_LINK) {
#if defined(__x86_64__)
        gf_list_add(&command, "-march=native");
#endif
        gf_list_addf(&command, "-I%s", gf_data_path("include").s);
        gf_list_add_words(&command, "-Dmain=unused_main -include gridfuzz/subject.h");
    } else if (gf_source_matches(&build->source, "^[ \t]*void[ \t]+main[ \t]*\\(", NULL)) {
        gf_list_add(&command, PROPER_MAIN);
    }
    return gf_build_step(build, &command, error);
}

/* Threads, processes, signals and mappings are state that runners/rewind.c cannot put back. */
static bool can_rewind(const gf_list *files) {
    const char *lasting =
        "\\b(v?fork|system|popen|exec[lv]p?e?|posix_spawnp?|syscall|pthread_create|"
        "thrd_create|j?thread|async|(_T|t)hread_local|__thread|signal|sigaction|"
        "alarm|mmap|s?brk|setrlimit|chdir|fesetround|destructor)\\b";
    gf_text source = {0};
    gf_error ignored;
    bool can = true;
    for (size_t i = 0; can && i < files->count; i++)
        can = gf_read_file(&source, files->items[i], &ignored) &&
              !gf_source_matches(&source, lasting, NULL);
    gf_text_free(&source);
    return can;
}

/* A simulation's adapter gives gridfuzz_solve, by calling the function that the user defines. */
static gf_path adapter_of(const gf_build *build) {
    return gf_pathf("%s/adapters/%s.c", gf_data_path("runners").s, build->sim);
}

/* Runners are built without sanitizers or coverage: they are not what is tested. */
static bool compile_runner(gf_build *build, const toolchain *tools, const char *name,
                           gf_list *objects, gf_error *error) {
    gf_list command = {0};
    gf_list_add(&command, tools->c_compiler);
    gf_list_add_words(&command, "-O1 -D_GNU_SOURCE -fno-builtin -fPIC -c");
    if (strcmp(name, "server") == 0) /* which alone asks */
        gf_list_addf(&command, "-DIN_PLACE=%d", can_rewind(&build->code->words));
    if (build->code->kind == GF_LINK && gf_exists(adapter_of(build).s))
        gf_list_add(&command, "-Dgridfuzz_solve=gridfuzz_adapter"); /* the user may have one too */
    gf_list_addf(&command, "-I%s", gf_data_path("include").s);
    gf_list_addf(&command, "%s/%s.c", gf_data_path("runners").s, name);
    gf_list_addf(objects, "%s.o", gf_base_name(name));
    return gf_build_step(build, &command, error);
}

/* The user's objects go between rewind and marks, which say where their globals lie. */
static bool compile_with(gf_build *build, const toolchain *tools, bool all_cxx, gf_error *error) {
    const gf_list *files = &build->code->words;
    gf_path adapter = gf_pathf("adapters/%s", build->sim);
    gf_list objects = {0};
    bool ok = build->code->kind != GF_LINK ||
              (compile_runner(build, tools, "link_main", &objects, error) &&
               (!gf_exists(adapter_of(build).s) ||
                compile_runner(build, tools, adapter.s, &objects, error)));
    ok = ok && compile_runner(build, tools, "server", &objects, error) &&
         compile_runner(build, tools, "rewind", &objects, error);
    bool any_cxx = false;
    for (size_t i = 0; ok && i < files->count; i++) {
        bool cxx = all_cxx || is_cxx(files->items[i]);
        any_cxx |= cxx;
        gf_list_addf(&objects, "user%zu.o", i);
        ok = compile_user_file(build, tools, i, cxx, error);
    }
    ok = ok && compile_runner(build, tools, "marks", &objects, error);
    gf_list command = {0};
    gf_list_add(&command, any_cxx ? tools->cxx_compiler : tools->c_compiler);
    gf_list_add_all(&command, &objects);
    gf_list_add_words(&command, SANITIZERS " -o program -lm -pthread -Wl,-z,now");
    ok = ok && gf_build_step(build, &command, error);
    gf_list_free(&command);
    gf_list_free(&objects);
    return ok;
}

static bool compile(gf_build *build, gf_error *error) {
    gf_set_error(error, "no C and C++ compiler was found; install clang or g++");
    for (size_t i = 0; i < GF_COUNT(toolchains); i++) {
        gf_path found;
        bool last = i + 1 == GF_COUNT(toolchains); /* which also tries C++ in a .c file */
        if (gf_which(&found, toolchains[i].c_compiler) &&
            compile_with(build, &toolchains[i], last, error))
            return true;
    }
    return false;
}

static bool describe(gf_build *build, gf_error *error) {
    (void)error;
    gf_list_add(&build->code->plain, gf_join(build->folder.s, "program").s);
    gf_list_add_all(&build->code->warm, &build->code->plain);
    build->code->reuse = GF_REUSE_PROCESS;
    build->code->is_native = true;
    return true;
}

const gf_language gf_native = {".c .cc .cpp .cxx .c++", "clang gcc", compile, describe};
