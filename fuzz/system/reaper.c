#include "system/reaper.h"

#include "system/confine.h"
#include "system/environment.h"
#include "system/usage.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HIGH_DESCRIPTOR = GF_MAX_DESCRIPTORS };

#ifndef SYS_close_range /* which glibc has only from 2.33 on */
#define SYS_close_range 436
#endif

static void close_between(unsigned first, unsigned last) {
    if (first <= last && syscall(SYS_close_range, first, last, 0) != 0)
        for (unsigned descriptor = first; descriptor <= last && descriptor < 4096; descriptor++)
            close((int)descriptor);
}

void gf_close_all_but(int kept) {
    close_between(0, (unsigned)kept - 1);
    close_between((unsigned)kept + 1, ~0U);
}

static void set_limit(int resource, int64_t value) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return;
    limit.rlim_cur = (rlim_t)value < limit.rlim_max ? (rlim_t)value : limit.rlim_max;
    setrlimit(resource, &limit);
}

/* Moves them out of the way first, since one may sit where another must go. */
static bool place_descriptors(const gf_launch *launch) {
    int moved[GF_MAX_DESCRIPTORS];
    int null = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (int i = 0; i < GF_MAX_DESCRIPTORS; i++) {
        bool wanted = launch->descriptors[i] || i <= STDERR_FILENO;
        int source = launch->descriptors[i] ? launch->descriptors[i] : null;
        moved[i] = wanted ? fcntl(source, F_DUPFD_CLOEXEC, HIGH_DESCRIPTOR) : -1;
        if (wanted && moved[i] < 0)
            return false;
    }
    for (int i = 0; i < GF_MAX_DESCRIPTORS; i++)
        if (moved[i] >= 0 && dup2(moved[i], i) < 0)
            return false;
    return true;
}

static void execute(const gf_launch *launch) {
    gf_set_child_environment(launch->environment);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    set_limit(RLIMIT_CORE, 0);
    if (launch->has_sanitizer)
        gf_fix_addresses();
    if (launch->file_limit)
        set_limit(RLIMIT_FSIZE, launch->file_limit);
    if (launch->stack_size)
        set_limit(RLIMIT_STACK, launch->stack_size);
    if (place_descriptors(launch) && (!launch->folder || chdir(launch->folder) == 0) &&
        (!launch->only_writable || gf_confine_to(launch->only_writable)))
        execvp(launch->command->items[0], launch->command->items);
}

static _Noreturn void become_child(const gf_launch *launch, int trouble) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setpgid(0, 0);
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (launch->function) {
        signal(SIGTTOU, SIG_IGN);
        close(trouble);
        _exit(launch->function(launch->argument));
    }
    if (trouble < HIGH_DESCRIPTOR)
        trouble = fcntl(trouble, F_DUPFD_CLOEXEC, HIGH_DESCRIPTOR);
    execute(launch);
    int cause = errno;
    gf_write_all(trouble, &cause, sizeof cause);
    _exit(127);
}

static bool kill_children_but(pid_t spared) {
    pid_t children[GF_MOST_CHILDREN];
    int count = gf_list_children(children, getpid());
    for (int i = 0; i < count; i++)
        if (children[i] != spared && children[i] > 0)
            kill(children[i], SIGKILL);
    return count >= 0;
}

/* Reaps all that have ended but the child, whose id must stay ours while its group is killed. */
static bool has_ended(pid_t child) {
    for (;;) {
        siginfo_t ended = {0};
        if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid == child)
            return true;
        if (ended.si_pid == 0)
            return false;
        waitpid(ended.si_pid, NULL, 0);
    }
}

/* Returns true if it stopped watching because of the memory limit. */
static bool watch(const gf_launch *launch, pid_t child) {
    const struct timespec tick = {0, launch->memory_limit ? 25000000 : 250000000};
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, SIGTERM);
    for (double deadline = 0; !has_ended(child) && (deadline == 0 || gf_now() < deadline);) {
        int signal_number = sigtimedwait(&awaited, NULL, &tick);
        if (signal_number == SIGTERM && deadline == 0) {
            kill(child, launch->grace > 0 ? SIGTERM : SIGKILL);
            deadline = gf_now() + launch->grace;
        }
        /* A server outlives its cases, so what they leave behind is swept as it goes. */
        if (launch->memory_limit && signal_number != SIGCHLD) {
            kill_children_but(child);
            if (gf_resident_bytes_of_tree(child) > launch->memory_limit)
                return true;
        }
    }
    return false;
}

_Noreturn void gf_reaper_main(const gf_launch *launch, pid_t parent, int exit_pipe, int trouble) {
    setpgid(0, 0);
    signal(SIGCHLD, SIG_DFL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    pid_t child = getppid() == parent ? fork() : -1;
    if (child == 0) {
        close(exit_pipe);
        become_child(launch, trouble);
    }
    if (child < 0) {
        int cause = errno;
        gf_write_all(trouble, &cause, sizeof cause);
        _exit(1);
    }
    prctl(PR_SET_NAME, "gf-reaper");
    gf_close_all_but(exit_pipe);

    gf_exit report;
    memset(&report, 0, sizeof report);
    report.out_of_memory = watch(launch, child);
    kill(-child, SIGKILL);
    kill(child, SIGKILL);
    waitpid(child, &report.status, 0);
    while (kill_children_but(0) && waitpid(-1, NULL, 0) > 0)
        continue;
    gf_write_all(exit_pipe, &report, sizeof report);
    _exit(0);
}
