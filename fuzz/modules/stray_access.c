#include "modules/stray_access.h"

#include "modules/poison.h"

#include <ucontext.h>
#include <unistd.h>

static struct {
    const gf_layout *layout;
    const gf_guarded *memories;
    gf_current_input *current;
    struct sigaction earlier;
} watched;

gf_name gf_beside_array(const gf_array *array, const gf_guarded *memory, const char *address) {
    bool is_before = address < memory->start;
    size_t gap = (size_t)(is_before ? memory->start - address : address - memory->end);
    const char *where = is_before ? "before the start" : "past the end";
    return gap == 0 ? gf_namef("just %s of %s", where, array->name)
                    : gf_namef("%zu byte%s %s of %s", gap, gf_plural(gap), where, array->name);
}

static void describe(const char *what, const char *address, size_t size) {
    for (int i = 0; i < watched.layout->array_count; i++) {
        const gf_guarded *memory = &watched.memories[i];
        if (!gf_is_near_guarded(memory, address))
            continue;
        bool begins_inside = address >= memory->start && address < memory->end;
        gf_name bytes = size > 1 ? gf_namef(" of %zu bytes", size) : (gf_name){""};
        gf_format(watched.current->stray_access, sizeof watched.current->stray_access, "%s%s %s %s",
                  what, bytes.s, begins_inside ? "runs" : "fell",
                  begins_inside ? gf_namef("past the end of %s", watched.layout->arrays[i].name).s
                                : gf_beside_array(&watched.layout->arrays[i], memory, address).s);
        dprintf(STDERR_FILENO, "gridfuzz: %s\n", watched.current->stray_access);
    }
}

static void on_report(const char *address, size_t size, bool is_write) {
    describe(is_write ? "a write" : "a read", address, size);
}

static const char *kind_of_access(const ucontext_t *context) {
#if defined(__x86_64__)
    enum { WAS_A_WRITE = 2 };
    return context->uc_mcontext.gregs[REG_ERR] & WAS_A_WRITE ? "a write" : "a read";
#else
    (void)context;
    return "an access";
#endif
}

/* The instruction then faults again, for whoever had the signal before. */
static void on_fault(int number, siginfo_t *info, void *context) {
    describe(kind_of_access(context), info->si_addr, 0);
    sigaction(number, &watched.earlier, NULL);
    if (info->si_code <= 0) /* it was sent, and would not come again */
        raise(number);
}

void gf_watch_for_stray_accesses(const gf_layout *layout, const gf_guarded *memories,
                                 gf_current_input *current) {
    if (watched.layout)
        return;
    watched.layout = layout;
    watched.memories = memories;
    watched.current = current;
    gf_listen_for_bad_accesses(on_report);
    sigaction(SIGSEGV,
              &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK},
              &watched.earlier);
}
