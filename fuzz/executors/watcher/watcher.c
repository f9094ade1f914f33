/* Preloaded into a plain run of a user's program, this writes down which files it asks for, and
 * changes nothing. See runtime/protocol.h. */
#undef _FORTIFY_SOURCE
#include "runtime/protocol.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))

/* libc's function that one here stands in front of. */
#define NEXT(name) (__extension__(__typeof__(name) *) dlsym(RTLD_NEXT, #name))

/* Locks make system calls too, and dlsym takes locks, so this one is looked up only once. */
static __typeof__(syscall) *system_call(void) {
    static __typeof__(syscall) *_Atomic found;
    if (!found)
        found = NEXT(syscall);
    return found;
}

/* The program may have closed the log, and opened a file of its own under that number. */
static bool log_is_ours(void) {
    struct stat status;
    return fstat(GF_WATCH_LOG_DESCRIPTOR, &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_nlink == 0 && fcntl(GF_WATCH_LOG_DESCRIPTOR, F_GETFL) & O_APPEND;
}

static void note(const char *path, gf_file_use use) {
    int cause = errno;
    char folder[PATH_MAX] = "";
    char record[2 * PATH_MAX];
    if (path && *path && log_is_ours() && (*path == '/' || getcwd(folder, sizeof folder))) {
        int size = snprintf(record, sizeof record, "%c%s/%s", use, folder, path);
        if (size > 0 && (size_t)size < sizeof record)
            system_call()(SYS_write, GF_WATCH_LOG_DESCRIPTOR, record, (size_t)size + 1);
    }
    errno = cause;
}

static void note_opening(const char *path, bool opened, gf_file_use use) {
    if (opened)
        note(path, use);
    else if (errno == ENOENT)
        note(path, use == GF_FILE_READ ? GF_FILE_MISSING : GF_FILE_UNWRITABLE);
}

static void note_look(int folder, const char *path, bool lists) {
    int cause = errno;
    bool is_there = system_call()(SYS_faccessat, folder, path, F_OK) == 0;
    if (folder == AT_FDCWD && (is_there ? lists : errno == ENOENT))
        note(path, is_there ? GF_FILE_LISTED : GF_FILE_SOUGHT);
    errno = cause;
}

/* So that an empty log says that the program could not be watched. */
__attribute__((constructor)) static void say_present(void) {
    note("/", GF_FILE_READ);
}

static int open_at(int folder, const char *path, int flags, va_list arguments) {
    bool has_mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE;
    mode_t mode = has_mode ? va_arg(arguments, mode_t) : 0;
    int descriptor = (int)system_call()(SYS_openat, folder, path, flags, mode);
    if (flags & O_DIRECTORY)
        note_look(folder, path, true);
    else if (folder == AT_FDCWD)
        note_opening(path, descriptor >= 0, flags & O_ACCMODE ? GF_FILE_WRITTEN : GF_FILE_READ);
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
        FILE *opened = NEXT(name) arguments;                                                       \
        note_opening(path, opened != NULL, use_of(mode, stream));                                  \
        return opened;                                                                             \
    }

OPEN_STREAM(fopen, NULL, (const char *path, const char *mode), (path, mode))
OPEN_STREAM(fopen64, NULL, (const char *path, const char *mode), (path, mode))
OPEN_STREAM(freopen, stream, (const char *path, const char *mode, FILE *stream),
            (path, mode, stream))
OPEN_STREAM(freopen64, stream, (const char *path, const char *mode, FILE *stream),
            (path, mode, stream))

#define LOOK(type, name, folder, lists, parameters, arguments)                                     \
    EXPORTED type name parameters {                                                                \
        note_look(folder, path, lists);                                                            \
        return NEXT(name) arguments;                                                               \
    }
#define LOOK_HERE(name, parameters, arguments)                                                     \
    LOOK(int, name, AT_FDCWD, false, parameters, arguments)
#define LOOK_AT(name, parameters, arguments) LOOK(int, name, at, false, parameters, arguments)
#define SCAN(name, entry)                                                                          \
    LOOK(int, name, AT_FDCWD, true,                                                                \
         (const char *path, struct entry ***list, int (*wanted)(const struct entry *),             \
          int (*order)(const struct entry **, const struct entry **)),                             \
         (path, list, wanted, order))

LOOK_HERE(stat, (const char *path, struct stat *status), (path, status))
LOOK_HERE(stat64, (const char *path, struct stat64 *status), (path, status))
LOOK_HERE(lstat, (const char *path, struct stat *status), (path, status))
LOOK_HERE(lstat64, (const char *path, struct stat64 *status), (path, status))
LOOK_HERE(access, (const char *path, int mode), (path, mode))
LOOK_HERE(execv, (const char *path, char *const words[]), (path, words))
LOOK_HERE(execvp, (const char *path, char *const words[]), (path, words))
LOOK_HERE(execve, (const char *path, char *const words[], char *const variables[]),
          (path, words, variables))
LOOK_HERE(posix_spawn,
          (pid_t * child, const char *path, const posix_spawn_file_actions_t *actions,
           const posix_spawnattr_t *attributes, char *const words[], char *const variables[]),
          (child, path, actions, attributes, words, variables))
LOOK_AT(faccessat, (int at, const char *path, int mode, int flags), (at, path, mode, flags))
LOOK_AT(fstatat, (int at, const char *path, struct stat *status, int flags),
        (at, path, status, flags))
LOOK_AT(fstatat64, (int at, const char *path, struct stat64 *status, int flags),
        (at, path, status, flags))
LOOK_AT(statx, (int at, const char *path, int flags, unsigned mask, struct statx *status),
        (at, path, flags, mask, status))
LOOK(DIR *, opendir, AT_FDCWD, true, (const char *path), (path))
SCAN(scandir, dirent)
SCAN(scandir64, dirent64)

/* Node calls statx by its number. Like libc's, this takes six arguments whatever the call. */
EXPORTED long syscall(long number, ...) {
    void *words[6];
    va_list arguments;
    va_start(arguments, number);
    for (int i = 0; i < 6; i++)
        words[i] = va_arg(arguments, void *);
    va_end(arguments);
    if (number == SYS_statx)
        note_look((int)(long)words[0], words[1], false);
    return system_call()(number, words[0], words[1], words[2], words[3], words[4], words[5]);
}
