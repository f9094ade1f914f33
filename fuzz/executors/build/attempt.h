/* One way to build C or C++: with one compiler, in one dialect, with sanitizers or as it ships. */
#ifndef GRIDFUZZ_ATTEMPT_H
#define GRIDFUZZ_ATTEMPT_H

#include "executors/build/code.h"

/* A finding is known by its frames, which later clangs leave out at -O1 if they end in a call. */
#define GF_WHOLE_STACKS "-fno-omit-frame-pointer -fno-optimize-sibling-calls "

typedef struct {
    const char *c, *cxx;       /* each may be several words, as in "ccache gcc" */
    const char *forget_folder; /* the flag by which a build serves from any working folder */
    const char *counts_edges;  /* the flag for a model's coverage */
    const char *traces_comparisons;
    const char *fills_the_stack;  /* so that an unset variable shows */
    const char *links_sanitizers; /* so that UBSan heeds the path for its reports */
    const char *suits_any_host;   /* whose sanitizers may be of another version */
} gf_compilers;

typedef struct {
    const char *cxx_standard;
    bool all_cxx; /* even a file whose name ends in .c */
    bool oldest_c;
} gf_dialect;

typedef struct {
    const gf_compilers *compilers;
    const gf_dialect *dialect;
    bool sanitized;
    bool under_msan;          /* in place of the other sanitizers */
    bool retries;             /* what the cache says was refused before */
    const char *counts_lines; /* for gcov, at this level of optimization; or NULL */
    bool compares;            /* a model traces its comparisons, as a program always does */
    bool mutates;             /* see ir_points.h */
    bool edits;               /* and its points are those of ir_edits.h */
} gf_attempt;

/* The usual dialect comes first. */
enum { GF_DIALECTS = 11 };
extern const gf_dialect gf_dialects[GF_DIALECTS];

/* By clang with sanitizers, or as it ships: by CC and CXX, or else by gcc. */
gf_attempt gf_first_attempt(bool sanitized);
gf_attempt gf_attempt_for_msan(void);
/* These are in the dialect that the code has been built in. The first is by gcc, whose gcov it is.
 */
gf_attempt gf_attempt_for_lines(const gf_code *code, const char *level);
gf_attempt gf_attempt_for_comparisons(const gf_code *code);
gf_attempt gf_attempt_for_mutants(const gf_code *code);
gf_attempt gf_attempt_for_edits(const gf_code *code);
bool gf_has_compiler(gf_attempt attempt, const char *file);
bool gf_is_cxx(const char *file, const gf_dialect *dialect);

const char *gf_sanitizer_flags(const gf_code *code, gf_attempt attempt);
/* All but what to do with the file. */
gf_list gf_compile_command(const gf_code *code, gf_attempt attempt, const char *file);
/* The compiler that links, and the flags that go after the objects. */
void gf_add_linker(gf_list *command, const gf_code *code, gf_attempt attempt);
void gf_add_link_flags(gf_list *command, const gf_code *code, gf_attempt attempt);
/* The compiler and the flags that matter to a user. */
gf_text gf_attempt_in_words(const gf_code *code, gf_attempt attempt);

#endif
