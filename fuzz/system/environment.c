#include "system/environment.h"

#include <fnmatch.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <unistd.h>

static const char *const dropped[] = {
    /* the sanitizers and the engines, and what we tell our own children */
    "*SAN_OPTIONS", "*SAN_ACTIVATION_OPTIONS", "DEBUGINFOD_*", "LLVM_SYMBOLIZER_OPTS", "AFL_*",
    "__AFL_*", "GRIDFUZZ_BLIND", "GRIDFUZZ_LIMITS", "GRIDFUZZ_REUSE", "GRIDFUZZ_SCRATCH",
    "GRIDFUZZ_SETUP", "GRIDFUZZ_LINK", "GRIDFUZZ_COMPARES", "GRIDFUZZ_MERGES", "GRIDFUZZ_SIM",
    "GRIDFUZZ_MUTATION", "GRIDFUZZ_EDITS", "GRIDFUZZ_COUNTS", "GRIDFUZZ_SEEK_LOST_MEMORY",
    "OUTPUT_PATH",
    /* the loader, the C library, the shell and the compilers */
    "LD_*", "MALLOC_*", "GLIBC_TUNABLES", "GLIBCXX_*", "LANG", "LANGUAGE", "LC_*",
    "POSIXLY_CORRECT", "BASH_ENV", "ENV", "SHELLOPTS", "CCC_OVERRIDE_OPTIONS", "GCC_COLORS",
    "*DEPENDENCIES*",
    /* the interpreters */
    "PYTHON*", "NODE_*", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA*_OPTIONS", "CLASSPATH",
    /* Rust's tools, and its programs */
    "RUST_*", "RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS", "CARGO_PROFILE_*", "CARGO_BUILD_*",
    /* colour, and the files through which a step commands GitHub Actions */
    "TERM", "*COLOR*", "GITHUB_ENV", "GITHUB_PATH", "GITHUB_OUTPUT", "GITHUB_STATE",
    "GITHUB_STEP_SUMMARY"};

/* These only say where things are installed. */
static const char kept[] = "LD_LIBRARY_PATH PYTHONHOME PYTHONPATH PYTHONUSERBASE NODE_PATH "
                           "NODE_VERSION";

static bool is_dropped(const char *name) {
    for (size_t i = 0; i < GF_COUNT(dropped); i++)
        if (fnmatch(dropped[i], name, 0) == 0)
            return !gf_has_word(kept, name);
    return false;
}

void gf_set_child_environment(const gf_list *ours) {
    GF_AUTO(gf_list) names = {0};
    for (char **entry = environ; *entry; entry++)
        gf_list_addf(&names, "%.*s", (int)strcspn(*entry, "="), *entry);
    for (size_t i = 0; i < names.count; i++)
        if (is_dropped(names.items[i]))
            unsetenv(names.items[i]);
    setenv("LC_ALL", "C.UTF-8", 1);
    for (size_t i = 0; ours && i < ours->count; i++)
        putenv(ours->items[i]);
}

static const unsigned long only_asking = 0xFFFFFFFF;

bool gf_fix_addresses(void) {
    int usual = personality(only_asking);
    return usual >= 0 && personality((unsigned long)usual | ADDR_NO_RANDOMIZE) >= 0;
}

bool gf_can_fix_addresses(void) {
    int usual = personality(only_asking);
    return gf_fix_addresses() && personality((unsigned long)usual) >= 0;
}

bool gf_raise_limits(gf_error *error) {
    static const struct {
        int resource;
        rlim_t wanted, least;
        const char *name;
    } limits[] = {{RLIMIT_NOFILE, 4096, 64, "open files (ulimit -n)"},
                  {RLIMIT_AS, RLIM_INFINITY, 0, ""},
                  {RLIMIT_DATA, RLIM_INFINITY, 0, ""},
                  {RLIMIT_CPU, RLIM_INFINITY, 0, ""}};
    for (size_t i = 0; i < GF_COUNT(limits); i++) {
        struct rlimit limit;
        if (getrlimit(limits[i].resource, &limit) != 0 || limit.rlim_cur >= limits[i].wanted)
            continue;
        limit.rlim_cur = limits[i].wanted < limit.rlim_max ? limits[i].wanted : limit.rlim_max;
        setrlimit(limits[i].resource, &limit);
        if (limit.rlim_cur < limits[i].least)
            return gf_fail(error, "the limit on %s is %llu, and at least %llu are needed",
                           limits[i].name, (unsigned long long)limit.rlim_cur,
                           (unsigned long long)limits[i].least);
    }
    return true;
}
