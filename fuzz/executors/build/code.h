/* A piece of a user's code, and how to run it once it is built. */
#ifndef GRIDFUZZ_CODE_H
#define GRIDFUZZ_CODE_H

#include "runtime/protocol.h"
#include "support/files.h"

typedef enum { GF_OWN, GF_SOURCE, GF_LINK, GF_COMMAND, GF_REVISION } gf_code_kind;

/* One build of it. A program runs in a copy of the snapshot, in the code's own folder there. */
typedef struct {
    gf_name name;        /* "asan", "msan", "optimized", or "" where there is only one way */
    gf_list plain;       /* runs one case */
    gf_list warm;        /* serves many */
    gf_list by_hand;     /* runs one case from the user's folder */
    gf_list environment; /* for all of them */
    gf_reuse reuse;      /* the most that `warm` can do */
    bool is_native;      /* machine code, which a debugger can run */
    bool is_instrumented;
    int stack_signal; /* as in gf_executor, and so is: */
    bool is_slow;
    bool renews_server; /* a server fixes what each plain run draws anew, so it must not last */
    const char *only_writable; /* as in gf_launch */
} gf_executable;

enum { GF_MAX_BUILDS = 3 };

/* All zeros stands for the simulation's own implementations, or its own reference. */
typedef struct {
    gf_code_kind kind;
    gf_list words;           /* files, by absolute path; a command; or a revision */
    gf_list include_folders; /* where a finding's copies of its headers lie, if they are needed */
    gf_name label;           /* a subject's name in a description, or "" */
    gf_list flags, needs;    /* its own compiler flags, and the CPU's features that it uses */

    char *call; /* an expression, for which gridfuzz writes the glue; or NULL */

    /* A GF_REVISION becomes files before it is built; see revision.h. */
    gf_name commit;
    gf_path working_tree, old_tree;

    /* To be set before it is built. */
    gf_list all_flags; /* its configuration's and its own */
    gf_list unchecked; /* "CHECK FUNCTION FILE": UBSan's checks that are off there */
    bool is_subject;
    gf_list units; /* the files to compile and link, if not its words; a call's glue is the first */
    /* Of a call: "NAME TYPE" as Rust has it, such as "src [u8]", for each gf_argument. */
    gf_list parameters;
    gf_name place_of_call; /* as in "blur.json: reference.call" */
    bool is_called_each_tick;
    bool has_typed_grids;    /* in its description */
    const char *description; /* the text of its configuration's, if it may be a model */

    /* Filled by gf_build_codes. */
    gf_executable
        builds[GF_MAX_BUILDS]; /* sanitizers first, since their reports explain the most */
    size_t build_count;
    gf_path snapshot;  /* see snapshot.h */
    gf_path folder;    /* where it lies or, for a command, where the user is */
    gf_path journal;   /* see preprocess.h */
    int dialect;       /* of C and C++: its place in gf_dialects */
    bool skips_checks; /* those of `unchecked`, as only clang can */
    bool is_model;
    gf_list functions; /* a model's, without "gridfuzz_"; also "expect" and "reject" */
    gf_list notes;     /* what building it forgave */
    gf_list made_by;   /* each build's compiler and flags, or its interpreter */
    uint64_t command_hash, command_stamp;
} gf_code;

/* By the user, in place of what the simulation has. */
static inline bool gf_is_given(const gf_code *code) {
    return code->kind != GF_OWN;
}

static inline bool gf_is_glue_of_call(const gf_code *code, const char *file) {
    return code->call && strcmp(code->units.items[0], file) == 0;
}

static inline bool gf_have_same_call(const gf_code *a, const gf_code *b) {
    return a->call && b->call ? strcmp(a->call, b->call) == 0 : a->call == b->call;
}

/* By Numba, say, which reads a function's own bytecode. */
static inline bool gf_is_compiled_late(const gf_code *code) {
    return gf_list_has(&code->functions, "warm_up");
}

/* A whole program may leave what it likes to its end, as judges allow. */
static inline bool gf_can_find_lost_memory(const gf_code *code, const gf_executable *build) {
    return code->is_subject && (code->is_model || code->kind == GF_LINK) &&
           build->is_instrumented && !build->is_slow;
}

/* A command runs in a scratch folder, so its words that name files here become absolute. */
bool gf_code_add(gf_code *code, gf_code_kind kind, const char *word, gf_error *error);
/* The first of its files that is no object, which says what language it is in; or else the last. */
const char *gf_first_source(const gf_code *code);

/* A short name for people. */
const char *gf_code_name(const gf_code *code);

/* The word of a command that is the user's own program or script, or NULL. */
const char *gf_command_file(const gf_code *code);
/* Changes when that file does, and costs no reading. */
uint64_t gf_command_stamp(const gf_code *code);

/* Copies which code it is, and nothing of its build. */
void gf_code_copy(gf_code *to, const gf_code *from);
void gf_executable_free(gf_executable *build);
void gf_code_free(gf_code *code);

#endif
