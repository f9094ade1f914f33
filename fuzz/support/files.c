#include "support/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

gf_path gf_pathf(const char *format, ...) {
    gf_path path;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path.s, sizeof path.s, format, arguments);
    va_end(arguments);
    return path;
}

gf_path gf_join(const char *folder, const char *name) {
    return gf_pathf("%s%s%s", folder, gf_ends_with(folder, "/") ? "" : "/", name);
}

gf_path gf_absolute(const char *path) {
    gf_path here;
    if (path[0] == '/' || !getcwd(here.s, sizeof here.s))
        return gf_pathf("%s", path);
    while (gf_starts_with(path, "./"))
        path += 2;
    return strcmp(path, ".") == 0 ? here : gf_join(here.s, path);
}

gf_path gf_normal(const char *path) {
    gf_path whole = gf_absolute(path);
    gf_path normal = {"/"};
    char *rest = NULL;
    for (char *part = strtok_r(whole.s, "/", &rest); part; part = strtok_r(NULL, "/", &rest)) {
        if (strcmp(part, "..") == 0)
            normal = gf_parent(normal.s);
        else if (strcmp(part, ".") != 0)
            normal = gf_join(normal.s, part);
    }
    return normal;
}

gf_path gf_parent(const char *path) {
    const char *name = gf_base_name(path);
    if (name == path)
        return gf_pathf(".");
    return gf_pathf("%.*s", (int)gf_max(1, name - path - 1), path);
}

const char *gf_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *gf_extension(const char *path) {
    const char *dot = strrchr(gf_base_name(path), '.');
    return dot ? dot : path + strlen(path);
}

gf_path gf_with_extension(const char *path, const char *extension) {
    return gf_pathf("%.*s%s", (int)(gf_extension(path) - path), path, extension);
}

gf_path gf_relative(const char *path) {
    gf_path here = gf_join(gf_absolute(".").s, "");
    const char *below = gf_starts_with(path, here.s) ? path + strlen(here.s) : path;
    return gf_pathf("%s%s", below[0] == '-' || !below[0] ? "./" : "", below);
}

gf_path gf_own_executable(void) {
    gf_path path = {{0}};
    return readlink("/proc/self/exe", path.s, sizeof path.s - 1) > 0 ? path : gf_pathf("gridfuzz");
}

static bool is_program(const char *path) {
    return access(path, X_OK) == 0 && !gf_is_folder(path);
}

bool gf_which(gf_path *found, const char *program) {
    *found = gf_absolute(program);
    if (strchr(program, '/'))
        return is_program(found->s);
    const char *folders = getenv("PATH");
    for (folders = folders ? folders : "/usr/bin:/bin"; *folders;) {
        size_t size = strcspn(folders, ":");
        *found = gf_absolute(gf_pathf("%.*s/%s", (int)size, folders, program).s);
        if (size > 0 && is_program(found->s))
            return true;
        folders += size + (folders[size] == ':');
    }
    return false;
}

bool gf_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool gf_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool gf_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool gf_make_folders(const char *path, gf_error *error) {
    if (gf_is_folder(path))
        return true;
    gf_path part = gf_pathf("%s/", path);
    for (char *slash = strchr(part.s + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (!gf_is_folder(part.s) && mkdir(part.s, 0777) != 0) {
            int cause = errno == EEXIST ? ENOTDIR : errno;
            if (!gf_is_folder(part.s)) /* unless another process has just made it */
                return gf_fail(error, "%s: cannot make the folder: %s", part.s, strerror(cause));
        }
        *slash = '/';
    }
    return true;
}

unsigned long long gf_unique_number(void) {
    unsigned long long number = 0;
    if (getrandom(&number, sizeof number, 0) != sizeof number)
        number = (unsigned long long)(gf_now() * 1e9) ^ (unsigned long long)getpid();
    return number;
}

bool gf_make_unique_folder(gf_path *made, const char *prefix, gf_error *error) {
    *made = gf_pathf("%s%llx", prefix, gf_unique_number());
    return mkdir(made->s, 0777) == 0 || gf_fail_errno(error, "write there", gf_parent(prefix).s);
}

bool gf_begin_folder(gf_path *draft, const char *path, gf_error *error) {
    return gf_make_folders(gf_parent(path).s, error) &&
           gf_make_unique_folder(draft, gf_join(gf_parent(path).s, ".draft-").s, error);
}

bool gf_commit_folder(const char *draft, const char *path, bool complete, gf_error *error) {
    bool ok = complete && (rename(draft, path) == 0 || errno == ENOTEMPTY || errno == EEXIST ||
                           gf_fail_errno(error, "write", path));
    gf_remove_tree(draft);
    return ok;
}

bool gf_list_folder(gf_list *names, const char *path, gf_error *error) {
    DIR *folder = opendir(path);
    if (!folder)
        return errno == ENOENT || gf_fail_errno(error, "list", path);
    for (struct dirent *entry; (entry = readdir(folder));)
        if (entry->d_name[0] != '.')
            gf_list_add(names, entry->d_name);
    closedir(folder);
    gf_list_sort(names);
    return true;
}

bool gf_make_link(const char *path, const char *target, gf_error *error) {
    return gf_make_folders(gf_parent(path).s, error) &&
           (symlink(target, path) == 0 || errno == EEXIST || gf_fail_errno(error, "write", path));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

void gf_remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

bool gf_read_start(gf_text *text, const char *path, size_t most, gf_error *error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return gf_fail_errno(error, "read", path);
    gf_text_truncate(text, 0);
    char block[16384];
    ssize_t got = 0;
    while ((got = read(descriptor, block, gf_shorter(sizeof block, most - text->size))) > 0)
        gf_text_add(text, block, (size_t)got);
    bool ok = got == 0 || gf_fail_errno(error, "read", path);
    close(descriptor);
    return ok;
}

bool gf_read_file(gf_text *text, const char *path, gf_error *error) {
    const size_t most = (size_t)(gf_is_file(path) ? 1024 : 32) << 20;
    struct stat status;
    bool too_large = stat(path, &status) == 0 && (size_t)status.st_size >= most;
    if (!too_large && !gf_read_start(text, path, most, error))
        return false;
    return (!too_large && text->size < most) ||
           gf_fail(error, "%s: is larger than %zu MB", path, most >> 20);
}

void gf_read_descriptor(gf_text *text, int descriptor) {
    char block[16384];
    ssize_t got = sizeof block;
    for (off_t at = 0; got == sizeof block; at += got) {
        got = pread(descriptor, block, sizeof block, at);
        gf_text_add(text, block, (size_t)gf_max(0, got));
    }
}

bool gf_read_exactly(int descriptor, void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t got = read(descriptor, (char *)data + done, size - done);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}

bool gf_write_all(int descriptor, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t wrote = write(descriptor, (const char *)data + done, size - done);
        if (wrote < 0 && errno != EINTR)
            return false;
        done += wrote > 0 ? (size_t)wrote : 0;
    }
    return true;
}

static bool replace(const char *path, const gf_text *text, bool durable, gf_error *error) {
    gf_path draft = gf_pathf("%s/.draft-%llx", gf_parent(path).s, gf_unique_number());
    int descriptor = open(draft.s, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return gf_fail_errno(error, "write", path);
    bool ok = gf_write_all(descriptor, text->data, text->size) &&
              (!durable || fdatasync(descriptor) == 0);
    ok = close(descriptor) == 0 && ok && rename(draft.s, path) == 0;
    if (!ok) {
        gf_set_errno(error, "write", path);
        unlink(draft.s);
    }
    return ok;
}

/* A device or a pipe, such as /dev/stdout, is written to and not replaced. */
static bool write_through(const char *path, const gf_text *text, gf_error *error) {
    int descriptor = open(path, O_WRONLY | O_TRUNC | O_CLOEXEC);
    bool ok = (descriptor >= 0 && gf_write_all(descriptor, text->data, text->size)) ||
              gf_fail_errno(error, "write", path);
    if (descriptor >= 0)
        close(descriptor);
    return ok;
}

bool gf_write_file(const char *path, const gf_text *text, gf_error *error) {
    struct stat status;
    if (gf_starts_with(path, "/dev/std") || (stat(path, &status) == 0 && !S_ISREG(status.st_mode)))
        return write_through(path, text, error);
    return replace(path, text, true, error);
}

bool gf_write_scratch(const char *path, const gf_text *text, gf_error *error) {
    return replace(path, text, false, error);
}
