/* Preloaded into a plain run of a user's program, this writes down which files it opens, and
 * changes nothing. See runners/protocol.h. */
#undef _FORTIFY_SOURCE
#include "subjects/runners/protocol.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))

/* The program may have closed the log, and opened a file of its own under that number. */
static bool log_is_ours(void) {
    struct stat status;
    return fstat(GF_WATCH_LOG_DESCRIPTOR, &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_nlink == 0 && fcntl(GF_WATCH_LOG_DESCRIPTOR, F_GETFL) & O_APPEND;
}

static void note(const char *path, bool opened, gf_file_use use) {
    int cause = errno;
    char folder[PATH_MAX] = "";
    char record[2 * PATH_MAX];
    if (!opened)
        use = use == GF_FILE_READ ? GF_FILE_MISSING : GF_FILE_UNWRITABLE;
    if (path && *path && (opened || cause == ENOENT) && log_is_ours() &&
        (*path == '/' || getcwd(folder, sizeof folder))) {
        int size = snprintf(record, sizeof record, "%c%s/%s", use, folder, path);
        if (size > 0 && (size_t)size < sizeof record)
            syscall(SYS_write, GF_WATCH_LOG_DESCRIPTOR, record, (size_t)size + 1);
    }
    errno = cause;
}

/* So that an empty log says that the program could not be watched. */
__attribute__((constructor)) static void say_present(void) {
    note("/", true, GF_FILE_READ);
}

static int open_at(int folder, const char *path, int flags, va_list arguments) {
    bool has_mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE;
    mode_t mode = has_mode ? va_arg(arguments, mode_t) : 0;
    int descriptor = (int)syscall(SYS_openat, folder, path, flags, mode);
    if (folder == AT_FDCWD && !(flags & O_DIRECTORY))
        note(path, descriptor >= 0, flags & O_ACCMODE ? GF_FILE_WRITTEN : GF_FILE_READ);
    return descriptor;
}

#define OPEN(name, folder, ...)                                                                    \
    EXPORTED int name(__VA_ARGS__, int flags, ...) {                                               \
        va_list arguments;                                                                         \
        va_start(arguments, flags);                                                                \
        int descriptor = open_at(folder, path, flags, arguments);                                  \
        va_end(arguments);                                                                         \
        return descriptor;                                                                         \
    }

OPEN(open, AT_FDCWD, const char *path)
OPEN(open64, AT_FDCWD, const char *path)
OPEN(openat, folder, int folder, const char *path)
OPEN(openat64, folder, int folder, const char *path)

static gf_file_use use_of(const char *mode, const FILE *stream) {
    if (*mode == 'r')
        return GF_FILE_READ;
    if (stream == stdout || stream == stderr)
        return stream == stdout ? GF_FILE_AS_OUTPUT : GF_FILE_AS_ERRORS;
    return GF_FILE_WRITTEN;
}

/* libc's streams do not go through its exported open. */
#define OPEN_STREAM(name, stream, parameters, arguments)                                           \
    EXPORTED FILE *name parameters {                                                               \
        __typeof__(name) *real = NULL;                                                             \
        *(void **)&real = dlsym(RTLD_NEXT, #name);                                                 \
        FILE *opened = real arguments;                                                             \
        note(path, opened != NULL, use_of(mode, stream));                                          \
        return opened;                                                                             \
    }

OPEN_STREAM(fopen, NULL, (const char *path, const char *mode), (path, mode))
OPEN_STREAM(fopen64, NULL, (const char *path, const char *mode), (path, mode))
OPEN_STREAM(freopen, stream, (const char *path, const char *mode, FILE *stream),
            (path, mode, stream))
OPEN_STREAM(freopen64, stream, (const char *path, const char *mode, FILE *stream),
            (path, mode, stream))
