#include "executors/build/watch.h"

#include "runtime/protocol.h"
#include "system/install.h"

#include <fcntl.h>
#include <unistd.h>

/* By a descriptor, since the loader splits LD_PRELOAD at spaces and colons. */
bool gf_add_watcher(gf_launch *launch, gf_list *environment, gf_error *error) {
    gf_path library = gf_helper_path("watcher.so");
    int *descriptors = launch->descriptors;
    descriptors[GF_WATCH_LOG_DESCRIPTOR] = gf_memory_file();
    descriptors[GF_WATCHER_DESCRIPTOR] = (int)gf_max(0, open(library.s, O_RDONLY | O_CLOEXEC));
    gf_list_addf(environment, "LD_PRELOAD=/proc/%d/fd/%d", getpid(),
                 descriptors[GF_WATCHER_DESCRIPTOR]);
    return (descriptors[GF_WATCHER_DESCRIPTOR] > 0 &&
            fcntl(descriptors[GF_WATCH_LOG_DESCRIPTOR], F_SETFL, O_APPEND) == 0) ||
           gf_fail_errno(error, "read", library.s);
}

void gf_end_watch(gf_text *log, gf_launch *launch) {
    gf_text_truncate(log, 0);
    gf_read_descriptor(log, launch->descriptors[GF_WATCH_LOG_DESCRIPTOR]);
    gf_close(&launch->descriptors[GF_WATCH_LOG_DESCRIPTOR]);
    gf_close(&launch->descriptors[GF_WATCHER_DESCRIPTOR]);
}
