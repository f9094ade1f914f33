/* Preloaded, it is as NFS: news that was missing stays so, until its folder is opened. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static char missing[PATH_MAX];

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    unsigned mode = flags & O_CREAT ? va_arg(rest, unsigned) : 0;
    va_end(rest);
    if (flags & O_DIRECTORY && strncmp(path, missing, strlen(path)) == 0)
        *missing = '\0';
    errno = ENOENT;
    int descriptor = strcmp(path, missing) == 0 ? -1 : openat(AT_FDCWD, path, flags, mode);
    if (descriptor < 0 && strstr(path, "/other/news/"))
        snprintf(missing, sizeof missing, "%s", path);
    return descriptor;
}
