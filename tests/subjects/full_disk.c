/* Preloaded, it makes every sync of a file fail with ENOSPC once the file "full" exists. */
#include <errno.h>
#include <unistd.h>

int fdatasync(int descriptor) {
    if (access("full", F_OK) != 0)
        return fsync(descriptor);
    errno = ENOSPC;
    return -1;
}
