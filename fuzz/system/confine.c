#include "system/confine.h"

#include "system/allowed_calls.h"

#if __has_include(<linux/landlock.h>)
#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Older headers lack this one, which came with the third version. */
enum { TRUNCATE = 1 << 14, VERSION_WITH_TRUNCATE = 3 };

static long landlock_version(void) {
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

bool gf_can_confine(void) {
    return landlock_version() > 0;
}

static bool allow(int rules, const char *path, uint64_t access) {
    struct landlock_path_beneath_attr rule = {access, open(path, O_PATH | O_CLOEXEC)};
    return syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
}

bool gf_confine_to(const char *folder) {
    uint64_t writing = LANDLOCK_ACCESS_FS_WRITE_FILE |
                       (landlock_version() >= VERSION_WITH_TRUNCATE ? TRUNCATE : 0);
    uint64_t making_and_removing = 2 * LANDLOCK_ACCESS_FS_MAKE_SYM - LANDLOCK_ACCESS_FS_REMOVE_DIR;
    struct landlock_ruleset_attr handled = {.handled_access_fs = writing | making_and_removing};
    int rules = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    return rules >= 0 && allow(rules, folder, handled.handled_access_fs) &&
           allow(rules, "/dev/null", writing) && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           syscall(SYS_landlock_restrict_self, rules, 0) == 0 && gf_allow_only_computing();
}
#else
bool gf_can_confine(void) {
    return false;
}

bool gf_confine_to(const char *folder) {
    (void)folder;
    return false;
}
#endif
