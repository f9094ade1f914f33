#include "targets/shared_memory.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool gf_map_worker_shared(gf_worker_shared **shared, gf_error *error) {
    const char *path = getenv(GF_ENV_SHARED);
    struct stat status = {0};
    *shared = NULL;
    if (!path)
        return true;
    int descriptor = open(path, O_RDWR | O_CLOEXEC);
    void *memory =
        descriptor >= 0 && fstat(descriptor, &status) == 0
            ? mmap(NULL, (size_t)status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0)
            : MAP_FAILED;
    if (descriptor >= 0)
        close(descriptor);
    *shared = memory == MAP_FAILED ? NULL : memory;
    return *shared || gf_fail(error, "cannot open the campaign's shared memory");
}

bool gf_take_discovery(gf_text *text, gf_worker_shared *shared) {
    if (!shared || shared->discovery_size == 0)
        return false;
    gf_text_truncate(text, 0);
    gf_text_add(text, gf_shared_text(shared, shared->longest_text, GF_TEXT_OF_DISCOVERY),
                gf_shorter(shared->discovery_size, shared->longest_text));
    shared->discovery_size = 0;
    return true;
}

void gf_give_discovery(gf_worker_shared *shared, const gf_text *text) {
    if (shared->discovery_size > 0 || text->size > shared->longest_text)
        return;
    memcpy(gf_shared_text(shared, shared->longest_text, GF_TEXT_OF_DISCOVERY), text->data,
           text->size);
    shared->discovery_size = text->size;
}
