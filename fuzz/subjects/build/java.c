/* Java: one JVM, which loads the classes anew for each case. */
#include "host/install.h"
#include "subjects/build/language.h"

/* javac wants a public class in a file of its name, whatever the user called the file. */
static bool copy_source(gf_path *copy, gf_build *build, gf_error *error) {
    gf_text name = {0};
    gf_text text = {0};
    if (!gf_source_as_utf8(&text, &build->source))
        gf_text_copy(&text, &build->source);
    size_t mark = gf_starts_with(gf_string(&text), "\xEF\xBB\xBF") ? 3 : 0;
    memset(text.data, ' ', mark);
#define DECLARATION "public[ \t]+(final[ \t]+)?class[ \t]+([^][ \t\r{<(/*]+)"
    if (!gf_source_matches(&text, "^" DECLARATION, &name) &&
        !gf_source_matches(&text, "(^|;)[ \t]*" DECLARATION, &name))
        gf_text_puts(&name, "Main");
    *copy = gf_pathf("%s.java", name.data);
    bool ok = gf_write_scratch(gf_join(build->folder.s, copy->s).s, &text, error);
    gf_text_free(&name);
    gf_text_free(&text);
    return ok;
}

static bool run_javac(gf_build *build, const char *file, const char *into, gf_error *error) {
    gf_list command = {0};
    gf_list_add_words(&command, "javac -J-XX:TieredStopAtLevel=1 -nowarn -encoding UTF-8 -d");
    gf_list_add(&command, into);
    gf_list_add(&command, file);
    return gf_build_step(build, &command, error);
}

static bool compile(gf_build *build, gf_error *error) {
    gf_path copy;
    if (!copy_source(&copy, build, error) || !run_javac(build, copy.s, "classes", error) ||
        !run_javac(build, gf_data_path("runners/CaseServer.java").s, "server", error))
        return false;
    gf_list command = {0};
    gf_list_add_words(&command, "java -cp server CaseServer prepare classes");
    return gf_build_step(build, &command, error);
}

static void add_jvm(gf_list *command, const gf_build *build, const char *class_path) {
    gf_list_add_words(command, "java -XX:+UseSerialGC -XX:-UsePerfData -Xss64m");
    gf_list_addf(command, "-Xmx%lldm", (long long)gf_max(16, build->memory_limit >> 21));
    gf_list_add_words(command, "-DONLINE_JUDGE=1 -cp");
    gf_list_add(command, gf_join(build->folder.s, class_path).s);
}

static bool describe(gf_build *build, gf_error *error) {
    gf_text main_class = {0};
    bool ok = gf_read_file(&main_class, gf_join(build->folder.s, "main-class").s, error);
    add_jvm(&build->code->plain, build, "classes");
    gf_list_add(&build->code->plain, gf_string(&main_class));
    add_jvm(&build->code->warm, build, "server");
    gf_list_add_words(&build->code->warm, "CaseServer serve");
    gf_list_add(&build->code->warm, gf_join(build->folder.s, "classes").s);
    gf_list_add(&build->code->warm, gf_string(&main_class));
    gf_add_server_descriptors(&build->code->warm);
    build->code->reuse = GF_REUSE_SERVER;
    gf_text_free(&main_class);
    return ok;
}

const gf_language gf_java = {".java", "javac", compile, describe};
