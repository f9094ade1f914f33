#include "system/allowed_calls.h"

#include "support/base.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

static const int allowed[] = {
    /* Files. */
    SYS_read,
    SYS_write,
    SYS_readv,
    SYS_writev,
    SYS_pread64,
    SYS_pwrite64,
    SYS_lseek,
    SYS_openat,
    SYS_close,
    SYS_dup,
    SYS_dup3,
    SYS_pipe2,
    SYS_fstat,
    SYS_newfstatat,
    SYS_faccessat,
    SYS_readlinkat,
    SYS_getdents64,
    SYS_getcwd,
    SYS_chdir,
    SYS_fchdir,
    SYS_ftruncate,
    SYS_fsync,
    SYS_mkdirat,
    SYS_unlinkat,
    SYS_memfd_create,
    SYS_ppoll,
    SYS_pselect6,
    SYS_epoll_create1,
    /* Memory. */
    SYS_brk,
    SYS_mmap,
    SYS_munmap,
    SYS_mremap,
    SYS_mprotect,
    SYS_madvise,
    SYS_mincore,
    /* Its own threads and children. */
    SYS_clone,
    SYS_execve,
    SYS_wait4,
    SYS_waitid,
    SYS_exit,
    SYS_exit_group,
    SYS_futex,
    SYS_setpgid,
    SYS_set_tid_address,
    SYS_set_robust_list,
    SYS_sched_yield,
    SYS_sched_getaffinity,
    SYS_getcpu,
    SYS_prctl,
    /* Its own signals and time. */
    SYS_rt_sigaction,
    SYS_rt_sigprocmask,
    SYS_rt_sigreturn,
    SYS_sigaltstack,
    SYS_restart_syscall,
    SYS_setitimer,
    SYS_nanosleep,
    SYS_clock_nanosleep,
    SYS_clock_gettime,
    SYS_clock_getres,
    SYS_gettimeofday,
    SYS_times,
    SYS_getrusage,
    /* Facts. */
    SYS_getpid,
    SYS_getppid,
    SYS_gettid,
    SYS_getuid,
    SYS_geteuid,
    SYS_getgid,
    SYS_getegid,
    SYS_uname,
    SYS_sysinfo,
    SYS_getrandom,
#ifdef SYS_open
    /* Older forms, which some CPUs never had. */
    SYS_open,
    SYS_stat,
    SYS_lstat,
    SYS_access,
    SYS_readlink,
    SYS_dup2,
    SYS_pipe,
    SYS_poll,
    SYS_select,
    SYS_mkdir,
    SYS_unlink,
    SYS_fork,
    SYS_vfork,
    SYS_alarm,
    SYS_time,
    SYS_getpgrp,
#endif
#ifdef SYS_arch_prctl
    SYS_arch_prctl,
#endif
};

typedef struct {
    struct sock_filter steps[2 * GF_COUNT(allowed) + 32];
    unsigned short count;
} filter;

static void add(filter *f, struct sock_filter step) {
    f->steps[f->count++] = step;
}

static void load(filter *f, size_t offset) {
    add(f, (struct sock_filter)BPF_STMT(BPF_LD | BPF_W | BPF_ABS, (uint32_t)offset));
}

static void answer(filter *f, uint32_t action) {
    add(f, (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, action));
}

static void skip_unless(filter *f, int value, uint8_t steps) {
    add(f, (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)value, 0, steps));
}

static void answer_if(filter *f, int value, uint32_t action) {
    skip_unless(f, value, 1);
    answer(f, action);
}

/* These name a process first, where 0 is the caller. */
static void allow_on_itself(filter *f, int call) {
    skip_unless(f, call, 4);
    load(f, offsetof(struct seccomp_data, args[0]));
    answer_if(f, 0, SECCOMP_RET_ALLOW);
    answer(f, SECCOMP_RET_ERRNO | EPERM);
}

/* A file's owner is sent signals. */
static void allow_fcntl(filter *f) {
    skip_unless(f, SYS_fcntl, 6);
    load(f, offsetof(struct seccomp_data, args[1]));
    answer_if(f, F_SETOWN, SECCOMP_RET_ERRNO | EPERM);
    answer_if(f, F_SETOWN_EX, SECCOMP_RET_ERRNO | EPERM);
    answer(f, SECCOMP_RET_ALLOW);
}

/* Each refusal is an error that libraries are ready for. */
bool gf_allow_only_computing(void) {
    filter f = {0};
    load(&f, offsetof(struct seccomp_data, nr));
    for (size_t i = 0; i < GF_COUNT(allowed); i++)
        answer_if(&f, allowed[i], SECCOMP_RET_ALLOW);
    allow_on_itself(&f, SYS_prlimit64);
    allow_on_itself(&f, SYS_sched_setaffinity);
    allow_fcntl(&f);
    answer_if(&f, SYS_kill, SECCOMP_RET_ERRNO | ESRCH);
    answer_if(&f, SYS_ioctl, SECCOMP_RET_ERRNO | ENOTTY);
    answer(&f, SECCOMP_RET_ERRNO | ENOSYS);
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){f.count, f.steps}) == 0;
}
