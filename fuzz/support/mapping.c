#include "support/mapping.h"

#include "support/base.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static void *checked(void *memory) {
    if (memory != MAP_FAILED)
        return memory;
    fprintf(stderr, "gridfuzz: cannot map shared memory: %s\n", strerror(errno));
    _exit(GF_EXIT_TROUBLE);
}

void *gf_map_zeros(size_t size) {
    return checked(mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
}

void *gf_map_file(int descriptor) {
    struct stat status;
    return checked(
        fstat(descriptor, &status) == 0
            ? mmap(NULL, (size_t)status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0)
            : MAP_FAILED);
}
