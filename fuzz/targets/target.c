/* The entry point for both engines: any bytes are a case, and every subject must agree with the
 * reference on it. Alone, a failure aborts, as engines expect. In a campaign the supervisor is
 * told, and the engine carries on. */
#include "targets/target.h"

#include "campaign/worker_shared.h"
#include "compare/confirm.h"
#include "compare/drawing.h"
#include "input/codec.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

/* Buffers that are reused from case to case. No result depends on an earlier one. */
static struct {
    gf_test test;
    gf_observer observer;
    gf_verdict verdict;
    gf_case input;
    gf_text text;
    gf_worker_shared *shared;
    bool blind;
} target;

/* The engines are built without MSan, which would take what they pass to libc for uninitialized. */
#if __has_feature(memory_sanitizer)
#include <sanitizer/msan_interface.h>
#define enter_engine __msan_scoped_disable_interceptor_checks
#define leave_engine __msan_scoped_enable_interceptor_checks
#else
#define enter_engine()
#define leave_engine()
#endif

static _Noreturn void give_up(const char *message) {
    fprintf(stderr, "gridfuzz: %s\n", message);
    _exit(GF_EXIT_TROUBLE);
}

static gf_worker_shared *open_shared(const char *path) {
    int descriptor = open(path, O_RDWR | O_CLOEXEC);
    void *shared =
        mmap(NULL, sizeof(gf_worker_shared), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    if (shared == MAP_FAILED)
        give_up("cannot open the campaign's shared memory");
    close(descriptor);
    return shared;
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    gf_error error;
    if (!gf_target_open(&target.test, &error) ||
        !gf_observer_init(&target.observer, target.test.domain, &error))
        give_up(error.message);
    const char *shared = getenv(GF_ENV_SHARED);
    target.shared = shared ? open_shared(shared) : NULL;
    target.blind = getenv(GF_ENV_BLIND) != NULL;
    signal(SIGPIPE, SIG_IGN);
    enter_engine();
    return 0;
}

const gf_domain *gf_target_domain(void) {
    return target.blind ? NULL : target.test.domain;
}

static void put_case(gf_shared_case *to, const void *text, size_t size) {
    to->size = (uint32_t)gf_min((int64_t)size, GF_SHARED_TEXT);
    if (size > 0)
        memcpy(to->text, text, to->size);
}

static uint64_t family_of(const gf_verdict *verdict) {
    const gf_simulation *sim = target.test.domain->sim;
    bool by_phase = sim->phase && !verdict->subject->is_opaque;
    char name[512];
    gf_format(name, sizeof name, "%d %s %s %s", verdict->failure.kind, verdict->subject->name,
              verdict->failure.site, by_phase ? sim->phase(&verdict->failing_case) : "");
    return gf_hash(name, strlen(name));
}

/* Of each family only the 1st, 2nd, 4th, 8th... are published, so none drowns the others. */
static void publish_failure(gf_worker_shared *shared, gf_verdict *verdict) {
    uint64_t family = family_of(verdict);
    uint64_t *count = &shared->family_counts[family % GF_SHARED_FAMILIES];
    bool due = (*count & (*count + 1)) == 0;
    if (due && shared->failures_written - shared->failures_read == GF_SHARED_FAILURES)
        return;
    ++*count;
    if (!due)
        return;
    /* A program that fails only when it runs warm must go cold now, or it would hide all else. */
    if (verdict->subject->cool_down && verdict->failure.kind != GF_HANG && *count <= 2)
        gf_confirm(verdict, &target.test);
    if (verdict->failure.kind == GF_PASS)
        return;
    gf_shared_failure *seen = &shared->failures[shared->failures_written % GF_SHARED_FAILURES];
    seen->failure = verdict->failure;
    seen->family = family;
    gf_format(seen->subject, sizeof seen->subject, "%s", verdict->subject->name);
    gf_encode(&target.text, target.test.domain, &verdict->failing_case);
    put_case(&seen->input, target.text.data, target.text.size);
    shared->failures_written++;
}

static _Noreturn void explain_and_abort(const gf_verdict *verdict) {
    gf_trace trace = {0};
    gf_make_trace(&trace, &target.test, verdict);
    gf_encode(&target.text, target.test.domain, &verdict->failing_case);
    if (trace.first_wrong)
        gf_draw_frame(&target.text, &trace.frames[trace.first_wrong], verdict->subject->name,
                      false);
    fprintf(stderr, "gridfuzz: %s in %s: %s\n%s", gf_kind_name(verdict->failure.kind),
            verdict->subject->name, verdict->failure.summary, target.text.data);
    abort();
}

static void give_feedback(void) {
    for (int i = 0; i < target.observer.slot_count && !target.blind; i++)
        gf_engine_feed(target.observer.slots[i], 1);
    size_t size = 0;
    const uint8_t *coverage = gf_target_coverage(&size);
    for (size_t i = 0; i < size; i++)
        if (coverage[i])
            gf_engine_feed(GF_MAX_SLOTS + i, coverage[i]);
}

static void try_case(const uint8_t *data, size_t size) {
    gf_worker_shared *shared = target.shared;
    gf_verdict *verdict = &target.verdict;
    if (shared) {
        put_case(&shared->current, data, size);
        shared->busy = true;
    }
    gf_decode(&target.input, target.test.domain, (const char *)data, size);
    bool passed = gf_run_test(verdict, &target.test, &target.input);
    gf_observe(&target.observer, &target.input, &verdict->expected.outcome);
    give_feedback();
    if (shared)
        shared->busy = false;
    if (verdict->failure.kind == GF_BROKEN)
        give_up(verdict->failure.summary);
    if (!shared && !passed)
        explain_and_abort(verdict);
    if (shared) {
        gf_tally_add(&shared->tally, &target.observer);
        shared->cases++;
        if (!passed)
            publish_failure(shared, verdict);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    leave_engine();
    try_case(data, size);
    enter_engine();
    return 0;
}
