#include "system/process.h"

#include "support/mapping.h"
#include "system/affinity.h"
#include "system/reaper.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void give_up(const char *action) {
    fprintf(stderr, "gridfuzz: cannot %s: %s%s\n", action, strerror(errno),
            errno == EMFILE ? "; raise ulimit -n, or lower --jobs" : "");
    _exit(GF_EXIT_TROUBLE);
}

static int above_standard(int descriptor) {
    if (descriptor < 0)
        give_up("open a descriptor");
    if (descriptor > STDERR_FILENO)
        return descriptor;
    int moved = above_standard(fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
    close(descriptor);
    return moved;
}

int gf_memory_file(void) {
    return above_standard(memfd_create("gridfuzz", MFD_CLOEXEC));
}

void gf_pipe(int ends[2]) {
    if (pipe2(ends, O_CLOEXEC) != 0)
        give_up("make a pipe");
    ends[0] = above_standard(ends[0]);
    ends[1] = above_standard(ends[1]);
}

void gf_close(int *descriptor) {
    if (*descriptor > 0)
        close(*descriptor);
    *descriptor = 0;
}

void gf_empty_file(int descriptor) {
    if (ftruncate(descriptor, 0) != 0 || lseek(descriptor, 0, SEEK_SET) != 0)
        give_up("empty a file in memory");
}

void *gf_shared_memory(int descriptor, size_t size) {
    if (descriptor > 0 && ftruncate(descriptor, (off_t)size) != 0)
        give_up("size shared memory");
    return descriptor > 0 ? gf_map_file(descriptor) : gf_map_zeros(size);
}

bool gf_wait_readable(int descriptor, double seconds) {
    enum { SLICE_MS = 50 };
    struct pollfd watched = {descriptor, POLLIN, 0};
    for (double left_ms = seconds * 1000;; left_ms -= SLICE_MS) {
        if (poll(&watched, 1, left_ms < SLICE_MS ? (int)left_ms : SLICE_MS) > 0)
            return true;
        if (left_ms <= SLICE_MS)
            return false;
    }
}

pid_t gf_fork_with_signals_blocked(void) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    pid_t pid = fork();
    if (pid != 0)
        sigprocmask(SIG_SETMASK, &before, NULL);
    return pid;
}

static double cpu_seconds_of(const struct rusage *usage) {
    return (double)(usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) +
           (double)(usage->ru_utime.tv_usec + usage->ru_stime.tv_usec) / 1e6;
}

double gf_own_cpu_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return cpu_seconds_of(&usage);
}

static void reap(gf_process *process) {
    if (!gf_read_exactly(process->ended, &process->exit, sizeof process->exit))
        process->exit = (gf_exit){.status = SIGKILL};
    struct rusage usage = {0};
    while (wait4(process->reaper, NULL, 0, &usage) < 0 && errno == EINTR)
        continue;
    process->cpu_seconds = cpu_seconds_of(&usage);
    gf_close(&process->ended);
    process->reaper = 0;
}

bool gf_spawn(gf_process *process, const gf_launch *launch, gf_error *error) {
    gf_use_all_cores(); /* or the child would be kept to one too */
    int ended[2];
    int trouble[2];
    gf_pipe(ended);
    gf_pipe(trouble);
    pid_t parent = getpid();
    pid_t reaper = gf_fork_with_signals_blocked();
    if (reaper == 0)
        gf_reaper_main(launch, parent, ended[1], trouble[1]);
    int cause = errno;
    close(ended[1]);
    close(trouble[1]);
    *process = (gf_process){.reaper = reaper > 0 ? reaper : 0, .ended = ended[0]};
    bool started = reaper > 0 && !gf_read_exactly(trouble[0], &cause, sizeof cause);
    close(trouble[0]);
    if (started)
        return true;
    gf_process_stop(process);
    gf_close(&process->ended);
    errno = cause;
    return gf_fail_errno(error, "start it",
                         launch->command ? launch->command->items[0] : "a worker");
}

bool gf_process_wait(gf_process *process, double seconds) {
    if (process->reaper && gf_wait_readable(process->ended, seconds))
        reap(process);
    return !process->reaper;
}

void gf_process_stop(gf_process *process) {
    if (!process->reaper)
        return;
    kill(process->reaper, SIGTERM);
    kill(process->reaper, SIGCONT);
    reap(process);
}

bool gf_process_succeeded(const gf_process *process) {
    return process->exit.status == 0 && !process->exit.out_of_memory;
}

bool gf_run_tool(gf_text *output, gf_launch launch, double seconds, gf_error *error) {
    int log = launch.descriptors[1] = launch.descriptors[2] = gf_memory_file();
    const char *tool = launch.command->items[0];
    gf_process process;
    bool ok = gf_spawn(&process, &launch, error) &&
              (gf_process_wait(&process, seconds) ||
               gf_fail(error, "%s: did not finish in %.0f s", tool, seconds));
    gf_process_stop(&process);
    gf_text_truncate(output, 0);
    gf_read_descriptor(output, log);
    close(log);
    return ok && (gf_process_succeeded(&process) ||
                  gf_fail(error, "%s failed:\n%s", tool, gf_string(output)));
}

int gf_core_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}
