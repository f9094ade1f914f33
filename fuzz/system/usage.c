#include "system/usage.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

enum { DEEPEST_TREE = 16 };

/* With a `thread` of 0, the file is the whole process's. */
static bool read_proc(char *text, size_t size, pid_t pid, pid_t thread, const char *name) {
    char path[64];
    if (thread)
        gf_format(path, sizeof path, "/proc/%d/task/%d/%s", pid, thread, name);
    else
        gf_format(path, sizeof path, "/proc/%d/%s", pid, name);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t got = descriptor < 0 ? -1 : read(descriptor, text, size - 1);
    if (descriptor >= 0)
        close(descriptor);
    text[got > 0 ? got : 0] = '\0';
    return got >= 0;
}

static int list_children(pid_t *children, pid_t parent, pid_t thread) {
    char text[GF_MOST_CHILDREN * 8];
    if (!read_proc(text, sizeof text, parent, thread, "children"))
        return -1;
    int count = 0;
    for (char *at = text; count < GF_MOST_CHILDREN && strchr(at, ' '); at++)
        children[count++] = (pid_t)strtol(at, &at, 10);
    return count;
}

int gf_list_children(pid_t children[GF_MOST_CHILDREN], pid_t parent) {
    return list_children(children, parent, parent);
}

/* A line reads "PID (NAME) STATE", ten more numbers, and then four times in ticks. */
static gf_usage read_stat(pid_t pid, pid_t thread) {
    enum { BEFORE_THE_TIMES = 10, TIMES = 4 };
    char text[512];
    read_proc(text, sizeof text, pid, thread, "stat");
    char *at = strrchr(text, ')');
    if (!at || strlen(at) < strlen(") R "))
        return (gf_usage){0};
    char state = at[2];
    int64_t ticks = 0;
    at += strlen(") R");
    for (int i = 0; i < BEFORE_THE_TIMES + TIMES; i++) {
        int64_t number = strtoll(at, &at, 10);
        ticks += i < BEFORE_THE_TIMES ? 0 : number;
    }
    return (gf_usage){(double)ticks / (double)sysconf(_SC_CLK_TCK),
                      state == 'R'          ? GF_RUNNABLE
                      : strchr("Tt", state) ? GF_STOPPED
                      : strchr("ZX", state) ? GF_GONE
                                            : GF_ASLEEP};
}

static void add_tree(gf_usage *usage, pid_t pid, int depth) {
    DIR *threads = opendir(gf_namef("/proc/%d/task", pid).s);
    if (!threads)
        return;
    usage->cpu_seconds += read_stat(pid, 0).cpu_seconds;
    for (const struct dirent *entry; (entry = readdir(threads));) {
        pid_t thread = (pid_t)strtol(entry->d_name, NULL, 10);
        pid_t children[GF_MOST_CHILDREN];
        if (thread == 0)
            continue;
        usage->activity = (gf_activity)gf_max(usage->activity, read_stat(pid, thread).activity);
        for (int i = depth < DEEPEST_TREE ? list_children(children, pid, thread) : 0; i > 0; i--)
            add_tree(usage, children[i - 1], depth + 1);
    }
    closedir(threads);
}

gf_usage gf_usage_of(pid_t root) {
    gf_usage usage = {0};
    add_tree(&usage, root, 0);
    return usage;
}

/* A line reads "SIZE RESIDENT SHARED", in pages. */
static int64_t resident_bytes(pid_t pid, bool with_shared) {
    char text[128];
    read_proc(text, sizeof text, pid, 0, "statm");
    char *at = text + strcspn(text, " ");
    int64_t resident = strtoll(at, &at, 10);
    return (resident - (with_shared ? 0 : strtoll(at, NULL, 10))) * getpagesize();
}

static int64_t bytes_of_tree(pid_t pid, int depth) {
    pid_t children[GF_MOST_CHILDREN];
    int64_t bytes = resident_bytes(pid, true);
    for (int i = depth < DEEPEST_TREE ? gf_list_children(children, pid) : 0; i > 0; i--)
        bytes += bytes_of_tree(children[i - 1], depth + 1);
    return bytes;
}

int64_t gf_resident_bytes_of_tree(pid_t root) {
    return bytes_of_tree(root, 0);
}

int64_t gf_private_bytes(pid_t pid) {
    return resident_bytes(pid, false);
}

void gf_signal_leaves(pid_t root, int signal_number) {
    pid_t children[GF_MOST_CHILDREN];
    pid_t below[GF_MOST_CHILDREN];
    for (int i = gf_list_children(children, root); i > 0; i--) {
        if (gf_list_children(below, children[i - 1]) == 0)
            kill(children[i - 1], signal_number);
        else
            gf_signal_leaves(children[i - 1], signal_number);
    }
}
