/* Java: one JVM, which loads the classes anew for each case. */
#include "executors/build/cache.h"
#include "executors/build/language.h"
#include "support/encoding.h"
#include "system/install.h"
#include "system/scratch.h"

typedef struct {
    gf_build *build;
    gf_path java, javac;
    gf_text identity; /* of the JDK */
    gf_text source;   /* as UTF-8 */
    gf_path server;   /* the folder of the server's classes */
    gf_path classes;  /* the folder that holds "classes" and "main-class" */
    gf_text output;   /* of the last tool */
} compilation;

static void compilation_free(compilation *c) {
    gf_text_free(&c->identity);
    gf_text_free(&c->source);
    gf_text_free(&c->output);
}

/* `java` may be a shim, so it is asked where it lives. */
static bool find_jdk(compilation *c, gf_error *error) {
    gf_list command = {0};
    gf_path home;
    gf_path version;
    gf_list_add_words(&command, "java -XX:-UsePerfData -XshowSettings:properties -version");
    if (!gf_build_step(&c->output, &command, NULL, error))
        return false;
    if (!gf_find_between(&home, c->output.data, "java.home = ", "\n") ||
        !gf_find_between(&version, c->output.data, "java.runtime.version = ", "\n"))
        return gf_fail(error, "java does not say where it is installed");
    c->java = gf_join(home.s, "bin/java");
    c->javac = gf_join(home.s, "bin/javac");
    if (!gf_exists(c->javac.s))
        gf_which(&c->javac, "javac");
    gf_text_printf(&c->identity, "%s %s %s\n", c->java.s, c->javac.s, version.s);
    return gf_add_runtime_to_key(&c->identity, error);
}

static bool run_javac(compilation *c, const char *folder, const char *options, const char *file,
                      gf_error *error) {
    gf_list command = {0};
    gf_list_add(&command, c->javac.s);
    gf_list_add_words(&command, "-J-XX:TieredStopAtLevel=1 -J-Duser.language=en -nowarn "
                                "-encoding UTF-8 -d classes -cp classes");
    gf_list_add_words(&command, options);
    gf_list_add(&command, file);
    return gf_build_step(&c->output, &command, folder, error);
}

static bool build_server(compilation *c, gf_error *error) {
    GF_AUTO(gf_cache_entry) entry = {0};
    if (!gf_cache_open(&entry, &c->identity, false, error))
        return false;
    c->server = gf_join(entry.path.s, "classes");
    return entry.found ||
           (run_javac(c, entry.draft.s, "", gf_data_path("runtime/CaseServer.java").s, error) &&
            gf_cache_commit(&entry, error));
}

static bool read_source(compilation *c, gf_error *error) {
    if (!gf_read_file(&c->source, gf_snapshot_path(c->build->code, c->build->file).s, error))
        return false;
    if (!gf_is_utf8(gf_span_of(&c->source))) {
        GF_AUTO(gf_text) legacy = c->source;
        c->source = gf_legacy_source_as_utf8(&legacy);
        gf_list_add(&c->build->code->notes,
                    "is not UTF-8, and was converted; javac would refuse it");
    }
    if (gf_starts_with(gf_string(&c->source), "\xEF\xBB\xBF"))
        memset(c->source.data, ' ', 3);
    return true;
}

/* javac wants a public class in a file of its name, and says which that is. */
static bool compile_in(compilation *c, const char *folder, const char *options, gf_path *name,
                       gf_error *error) {
    for (int tries = 0; tries < 2; tries++) {
        gf_path copy = gf_join(folder, name->s);
        if (!gf_write_scratch(copy.s, &c->source, error))
            return false;
        if (run_javac(c, folder, options, name->s, error))
            return true;
        remove(copy.s);
        if (!gf_find_between(name, gf_string(&c->output), "declared in a file named ", "\n"))
            break;
    }
    return false;
}

static bool find_main_class(compilation *c, const char *folder, gf_error *error) {
    gf_list command = {0};
    gf_list_add(&command, c->java.s);
    gf_list_add_words(&command, "-cp . CaseServer prepare");
    gf_list_add(&command, folder);
    return gf_build_step(&c->output, &command, c->server.s, error);
}

/* The source's folder and those above it, where its package may start. They go by links, since a
 * source path cannot hold every name. */
static bool link_source_path(gf_text *options, gf_list *roots, const compilation *c,
                             gf_error *error) {
    gf_text_puts(options, "-sourcepath ");
    for (gf_path root = c->build->code->folder; strcmp(root.s, "/") != 0;
         root = gf_parent(root.s)) {
        gf_name link = gf_namef("root%zu", roots->count);
        gf_text_printf(options, "%s%s", roots->count ? ":" : "", link.s);
        gf_list_add(roots, root.s);
        if (!gf_make_link(gf_join(c->classes.s, link.s).s, root.s, error))
            return false;
    }
    return roots->count > 0;
}

/* With -verbose, javac lists each source that it reads: [parsing started ...[rootN:a/B.java]] */
static bool snapshot_sources(const compilation *c, const gf_list *roots, gf_error *error) {
    gf_path line;
    for (const char *at = gf_string(&c->output);
         gf_find_between(&line, at, "[parsing started ", "]]\n");
         at = strstr(at, "[parsing started ") + 1) {
        const char *root = strstr(line.s, "[root");
        char *end = NULL;
        size_t index = root ? strtoul(root + strlen("[root"), &end, 10) : 0;
        if (root && index < roots->count && *end &&
            !gf_snapshot_add(c->build->code, gf_join(roots->items[index], end + 1).s, error))
            return false;
    }
    return true;
}

/* Only a source that does not stand alone gets the files around it, as one of those may shadow a
 * class of the library. Which they are is known only by compiling, so this is never cached. */
static bool compile_with_helpers(compilation *c, gf_path *name, gf_error *error) {
    GF_AUTO(gf_text) options = {0};
    GF_AUTO(gf_list) roots = {0};
    if (!gf_scratch_folder(&c->classes, "java", error) ||
        !link_source_path(&options, &roots, c, error) ||
        !compile_in(c, c->classes.s, options.data, name, error))
        return false;
    gf_remove_tree(gf_join(c->classes.s, "classes").s);
    gf_text_puts(&options, " -verbose");
    return compile_in(c, c->classes.s, options.data, name, error) &&
           snapshot_sources(c, &roots, error) && find_main_class(c, c->classes.s, error);
}

static bool compile(compilation *c, gf_error *error) {
    GF_AUTO(gf_cache_entry) entry = {0};
    GF_AUTO(gf_text) key = gf_textf("%s", c->identity.data);
    gf_text_add(&key, gf_string(&c->source), c->source.size + 1);
    gf_path name = {"Main.java"};
    if (!gf_cache_open(&entry, &key, false, error))
        return false;
    c->classes = entry.path;
    if (entry.found)
        return true;
    bool ok = compile_in(c, entry.draft.s, "", &name, error)
                  ? find_main_class(c, entry.draft.s, error) && gf_cache_commit(&entry, error)
                  : compile_with_helpers(c, &name, error);
    if (!ok)
        gf_text_copy(&c->build->complaints, &c->output);
    return ok;
}

/* A class path cannot hold every name either, so it too goes by a link, in the working folder. */
static bool add_class_path(gf_list *command, const gf_code *code, const char *link,
                           const char *folder, gf_error *error) {
    gf_list_add(command, "-cp");
    gf_list_add(command, link);
    return gf_make_link(gf_overlay_path(code, gf_join(code->folder.s, link).s).s, folder, error);
}

static bool describe(compilation *c, gf_error *error) {
    gf_code *code = c->build->code;
    gf_path classes = gf_join(c->classes.s, "classes");
    GF_AUTO(gf_text) main_class = {0};
    if (!gf_read_file(&main_class, gf_join(c->classes.s, "main-class").s, error))
        return false;
    if (!gf_has_word("Main Solution", gf_string(&main_class)))
        gf_list_addf(&code->notes, "starts in class %s, where a judge wants Main, in no package",
                     gf_string(&main_class));
    gf_executable *java = gf_add_sole_build(code, c->java.s);
    gf_list_add_words(&java->plain, "-XX:+UseSerialGC -XX:-UsePerfData -Xss64m -DONLINE_JUDGE=1");
    gf_list_addf(&java->plain, "-Xmx%lldm", (long long)gf_max(16, c->build->memory_limit >> 21));
    java->stack_signal = SIGQUIT;
    gf_list_add_all(&java->warm, &java->plain);
    gf_list_add_all(&java->by_hand, &java->plain);
    gf_list_add(&java->by_hand, "-cp");
    gf_list_add(&java->by_hand, classes.s);
    gf_list_add(&java->by_hand, main_class.data);
    if (!add_class_path(&java->plain, code, ".gridfuzz-classes", classes.s, error) ||
        !add_class_path(&java->warm, code, ".gridfuzz-server", c->server.s, error))
        return false;
    gf_list_add(&java->plain, main_class.data);
    gf_list_add_words(&java->warm, "CaseServer serve");
    gf_list_add(&java->warm, c->classes.s);
    gf_add_server_descriptors(&java->warm);
    return true;
}

static bool build_java(gf_build *build, gf_error *error) {
    GF_AUTO(compilation) c = {.build = build};
    return find_jdk(&c, error) && build_server(&c, error) && read_source(&c, error) &&
           compile(&c, error) && describe(&c, error);
}

const gf_language gf_java = {".java", "javac", .build = build_java};
