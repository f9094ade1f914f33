#include "modules/module.h"

#include "runtime/protocol.h"
#include "support/mapping.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

gf_symbol_finder *gf_interpreters_symbols;

static void *symbol_in(void *library, const char *name) {
    return library ? dlsym(library, name) : gf_interpreters_symbols(name);
}

/* A build with MSan has a wrapper for each function. C has no cast from an object's address to a
 * function's. */
static void find(void *function, void *library, const char *name) {
    void *own = symbol_in(library, gf_namef("gridfuzz_%s", name).s);
    void *wrapper = own ? symbol_in(library, gf_namef("gridfuzz_msan_%s", name).s) : NULL;
    void *address = wrapper ? wrapper : own;
    memcpy(function, &address, sizeof address);
}

gf_module gf_load_module(const char *path, const char *folder, int role,
                         gf_current_input *current) {
    gf_module module = {.role = role};
    void (*setup)(void) = NULL;
    fegetmode(&module.usual_mode);
    int here = open(".", O_PATH | O_CLOEXEC);
    if (chdir(folder) != 0)
        gf_refuse_model(current, "cannot enter %s: %s", folder, strerror(errno));
    current->step = GF_STEP_OF_SETUP;
    current->running = role;
    void *library = gf_interpreters_symbols ? NULL : dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library && !gf_interpreters_symbols)
        gf_refuse_model(current, "cannot be loaded: %s", dlerror());
    find(&setup, library, "setup");
    find(&module.start, library, "start");
    find(&module.legal, library, "legal");
    find(&module.step, library, "step");
    find(&module.show, library, "show");
    find(&module.moves, library, "moves");
    find(&module.undo, library, "undo");
    find(&module.move_name, library, "move_name");
    find(&module.warm_up, library, "warm_up");
    gf_listener *listener = symbol_in(library, GF_LISTENER_SYMBOL);
    module.edges = symbol_in(library, GF_COUNTERS_SYMBOL);
    module.comparisons = symbol_in(library, GF_COMPARISONS_SYMBOL);
    if (!module.start || !module.edges || !listener)
        gf_refuse_model(current, "keeps gridfuzz_start hidden");
    *listener = gf_listener_of_models;
    module.claims_of_setup = gf_map_zeros(sizeof *module.claims_of_setup);
    gf_speaking =
        (gf_speaker){module.claims_of_setup, current, role == GF_THE_REFERENCE, .is_counted = true};
    if (setup)
        setup();
    gf_leave_module(&module);
    current->running = GF_NOBODY;
    if (fchdir(here) != 0)
        gf_refuse_model(current, "cannot return to the working folder: %s", strerror(errno));
    close(here);
    return module;
}

/* Setting the mode costs many times what reading it does, and few models change it. */
void gf_enter_module(const gf_module *module) {
    if (module->has_own_mode)
        fesetmode(&module->floating_point);
}

void gf_leave_module(gf_module *module) {
    fegetmode(&module->floating_point);
    module->has_own_mode =
        memcmp(&module->floating_point, &module->usual_mode, sizeof(femode_t)) != 0;
    if (module->has_own_mode)
        fesetmode(&module->usual_mode);
}

bool gf_has_started_threads(void) {
    struct stat tasks;
    return stat("/proc/self/task", &tasks) == 0 && tasks.st_nlink > 3;
}
