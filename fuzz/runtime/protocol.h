/* What gridfuzz and the processes that run cases for it agree on. The servers of other languages
 * are told the descriptors on their command lines.
 *
 * A server reads a request from one descriptor and replies on another. Its first reply, 32 bits of
 * zeros, says that it is ready. For a user's program a request is one byte, which is 0 or one more
 * than the core to run on. The case lies on standard input, and the reply is the 32 bits of a wait
 * status. */
#ifndef GRIDFUZZ_PROTOCOL_H
#define GRIDFUZZ_PROTOCOL_H

#include <stdint.h>

/* The reply of a server that meets something that it cannot do as a plain run would. */
enum { GF_ONLY_PLAIN = -1 };

enum {
    GF_REQUEST_DESCRIPTOR = 3,
    GF_REPLY_DESCRIPTOR,
    GF_COVERAGE_DESCRIPTOR, /* a gf_run_counts */
    GF_ANSWER_DESCRIPTOR,   /* an answer that is written to a file, and not to standard output */
    GF_REPORT_DESCRIPTOR,   /* the folder that sanitizers write their reports to */
    GF_DESCRIPTOR_COUNT,
};

/* A report that starts so has a site on that line, and a summary on the next. */
#define GF_UNCAUGHT "gridfuzz: uncaught "

/* A plain run has no requests and no replies. In their place it has the library that watches which
 * files it opens, and that library's log: for each file a gf_file_use, its path and a NUL. */
enum {
    GF_WATCHER_DESCRIPTOR = GF_REQUEST_DESCRIPTOR,
    GF_WATCH_LOG_DESCRIPTOR = GF_REPLY_DESCRIPTOR
};

typedef enum {
    GF_FILE_READ = 'r',
    GF_FILE_MISSING = 'm', /* when it was to be read */
    GF_FILE_SOUGHT = 's',  /* it is not there, and was only asked about, or was to be run */
    GF_FILE_LISTED = 'l',  /* a folder */
    GF_FILE_WRITTEN = 'w',
    GF_FILE_UNWRITABLE = 'x',
    GF_FILE_AS_OUTPUT = 'o', /* by freopen */
    GF_FILE_AS_ERRORS = 'e',
} gf_file_use;

enum { GF_COVERAGE_BITS = 13, GF_COVERAGE_SIZE = 1 << GF_COVERAGE_BITS };

static inline uint64_t gf_counter_of(uint64_t place_in_code) {
    return place_in_code * 0x9E3779B97F4A7C15 >> (64 - GF_COVERAGE_BITS);
}

/* For each hash of a place that compares integers, the two that came closest in a run. */
enum { GF_COMPARISON_SLOTS = 1024 };
typedef struct gf_comparisons {
    uint8_t closeness[GF_COMPARISON_SLOTS]; /* 128 if they met, less by powers of two; or 0 */
    uint32_t
        widest[GF_COMPARISON_SLOTS]; /* the farthest that any two were apart, as a queue's ends */
    uint64_t operands[GF_COMPARISON_SLOTS][2];
} gf_comparisons;

typedef struct {
    uint32_t edges[GF_COVERAGE_SIZE]; /* a count for each hash of one */
    uint64_t bytes_kept;              /* by a linked function */
    gf_comparisons comparisons;
} gf_run_counts;

/* The words of a model's commands. */
enum { GF_WORD_HOST, GF_WORD_MODULE, GF_WORD_FOLDER, GF_WORD_DESCRIPTION, GF_MODEL_WORDS };

/* fork() by glibc's other name. MSan's own would first lock each of a million buckets. */
int __fork(void);

/* How much of a process the next case reuses. */
typedef enum {
    GF_REUSE_NOTHING,
    GF_REUSE_SERVER,  /* a server starts each case afresh: in a fork, a class loader or a context */
    GF_REUSE_PROCESS, /* one process puts its memory back; see rewind.c */
} gf_reuse;

/* Holds a gf_reuse, as a digit, for a C or C++ program. By hand, it is not set. */
#define GF_ENV_REUSE "GRIDFUZZ_REUSE"
/* If it is set, a linked function is looked at for lost memory, in place of an answer. */
#define GF_ENV_SEEK_LOST_MEMORY "GRIDFUZZ_SEEK_LOST_MEMORY"

/* The sanitizers' options. scripts/facts.py reads these lines too.
 *   ALWAYS    a program's leak is no finding, and looking for one fails under a debugger
 *   ENGINE    AFL++ insists on these, and they suit libFuzzer too
 *   WARM      naming frames costs a tenth of a second a crash, so only PLAIN runs ask for it */
#define GF_SANITIZE_ALWAYS "detect_leaks=0"
#define GF_SANITIZE_ENGINE "abort_on_error=1:handle_abort=0:symbolize=0:malloc_context_size=0"
#define GF_SANITIZE_ENGINE_ASAN "quarantine_size_mb=4"
#define GF_SANITIZE_ENGINE_MSAN "exit_code=86"
#define GF_SANITIZE_SUBJECT "handle_abort=1:handle_sigill=1:color=never:print_stacktrace=1"
/* New blocks are filled with a pattern, up to the size from which libc's are always zeros. */
#define GF_SANITIZE_SUBJECT_ASAN                                                                   \
    "quarantine_size_mb=16:verify_asan_link_order=0:max_malloc_fill_size=33554432"
#define GF_SANITIZE_WARM "symbolize=0:malloc_context_size=0"
#define GF_SANITIZE_PLAIN "symbolize=1:malloc_context_size=8:detect_leaks=1:leak_check_at_exit=0"

#endif
