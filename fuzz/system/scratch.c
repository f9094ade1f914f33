#include "system/scratch.h"

#include "system/process.h"
#include "system/reaper.h"

#include <unistd.h>

static struct {
    gf_path root;
    pid_t owner, cleaner;
    int wake;
} scratch;

static void stop_cleaner(void) {
    if (getpid() != scratch.owner)
        return;
    gf_write_all(scratch.wake, "", 1);
    waitpid(scratch.cleaner, NULL, 0);
}

/* The cleaner waits for a word from us or for the pipe to close, which our death does too. Then
 * children may still be writing, so it tries for a while. */
static _Noreturn void run_cleaner(int wake) {
    setpgid(0, 0);
    gf_close_all_but(wake);
    char word = 0;
    gf_read_exactly(wake, &word, 1);
    for (int tries = 0; tries < 100; tries++) {
        gf_remove_tree(scratch.root.s);
        if (!gf_exists(scratch.root.s))
            break;
        gf_sleep(0.02);
    }
    _exit(0);
}

static bool make_scratch_root(gf_error *error) {
    const char *inherited = getenv(GF_ENV_SCRATCH);
    const char *base = getenv("TMPDIR");
    if (inherited && gf_is_folder(inherited)) {
        scratch.root = gf_pathf("%s", inherited);
        return true;
    }
    gf_path root = gf_absolute(gf_join(base && *base ? base : "/tmp", "gridfuzz-XXXXXX").s);
    if (!mkdtemp(root.s))
        return gf_fail_errno(error, "make a scratch folder", root.s);
    int wake[2];
    gf_pipe(wake);
    scratch.root = root;
    scratch.owner = getpid();
    scratch.cleaner = gf_fork_with_signals_blocked();
    if (scratch.cleaner == 0)
        run_cleaner(wake[0]);
    close(wake[0]);
    scratch.wake = wake[1];
    setenv(GF_ENV_SCRATCH, root.s, 1);
    atexit(stop_cleaner);
    return true;
}

bool gf_scratch_folder(gf_path *folder, const char *purpose, gf_error *error) {
    return (scratch.root.s[0] || make_scratch_root(error)) &&
           gf_make_unique_folder(folder, gf_pathf("%s/%s-", scratch.root.s, purpose).s, error);
}
