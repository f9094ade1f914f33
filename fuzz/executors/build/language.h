/* The languages that --source and --link take. Each asks its toolchain what the code is and what it
 * needs; none reads the source. */
#ifndef GRIDFUZZ_LANGUAGE_H
#define GRIDFUZZ_LANGUAGE_H

#include "executors/build/snapshot.h"
#include "system/process.h"

typedef struct {
    gf_code *code;    /* whose own files are in the snapshot */
    const char *file; /* the first of them */
    const char *sim;  /* a built-in simulation's name, or NULL */
    int64_t memory_limit;
    gf_text complaints;
} gf_build;

typedef struct {
    const char *extensions; /* in lower case, between spaces */
    const char *tools;      /* any one of which is needed */
    /* Fills the code's builds, and adds what they read to the snapshot. If the code is at fault,
     * the tool's own words go in `complaints`. */
    bool (*build)(gf_build *build, gf_error *error);
    /* Sets the user's file that a run has said it cannot import. NULL if the watcher sees that. */
    bool (*find_module)(gf_path *file, const gf_code *code, const char *log);
    bool has_models;    /* so that "link" takes it */
    bool follows_links; /* a linked source finds its modules beside its target */
    /* For code that is built, or NULL if its lines cannot be counted. The first makes a build whose
     * plain runs add to the counts in `folder`. The second reads those, as `gcov -t`
     * would print them. */
    bool (*build_counting)(gf_executable *counting, gf_build *build, const char *folder,
                           gf_error *error);
    bool (*take_counts)(gf_text *counts, const char *folder, gf_error *error);
    /* The build that runtime/mutation.h describes; or NULL. */
    bool (*build_mutable)(gf_executable *mutable, gf_build *build, gf_error *error);
    /* The same with edits for its points. It says where their list is. */
    bool (*build_editable)(gf_executable *editable, gf_path *list, gf_build *build,
                           gf_error *error);

    /* Of a model with an instrumented build: that, with its comparisons traced. */
    bool (*build_comparing)(gf_executable *comparing, gf_build *build, gf_error *error);
} gf_language;

/* Every language, in the order in which they are asked. A new one is a file that defines one of
 * these, and its name here. */
#define GF_LANGUAGES(X) X(gf_native) X(gf_python) X(gf_rust) X(gf_java) X(gf_javascript)

#define GF_DECLARE_LANGUAGE(name) extern const gf_language name;
GF_LANGUAGES(GF_DECLARE_LANGUAGE)

/* Runs a tool, in `folder` or with NULL where the user is, and frees `command`. `output` gets what
 * it printed, in English. */
bool gf_build_step(gf_text *output, gf_list *command, const char *folder, gf_error *error);

/* As `nm --format=sysv` lists them. False if it cannot. */
bool gf_list_symbols(gf_text *symbols, const char *object, bool may_be_bitcode);

/* The one build of a language that has no others. */
gf_executable *gf_add_sole_build(gf_code *code, const char *interpreter);
/* Tells a server in another language the descriptors of protocol.h, as two arguments. */
void gf_add_server_descriptors(gf_list *command);
/* The text between `before` and the next `after` in a tool's output. */
bool gf_find_between(gf_path *found, const char *text, const char *before, const char *after);

#endif
