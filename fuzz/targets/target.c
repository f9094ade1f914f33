/* The entry point for both engines: any bytes are a case, and every subject must agree with the
 * reference on it. Alone, a failure aborts, as engines expect. In a campaign it goes on the slate
 * and the engine carries on. */
#include "targets/target.h"

#include "campaign/worker_shared.h"
#include "compare/trace.h"
#include "input/codec.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

/* Buffers that are reused from case to case. No result depends on an earlier one. */
static struct {
    gf_match match;
    gf_observer observer;
    gf_verdict verdict;
    gf_case input;
    gf_text text;
    gf_slate *slate;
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

static gf_slate *open_slate(const char *path) {
    int descriptor = open(path, O_RDWR | O_CLOEXEC);
    void *slate = mmap(NULL, sizeof(gf_slate), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    if (slate == MAP_FAILED)
        give_up("cannot open the campaign's shared memory");
    close(descriptor);
    return slate;
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    gf_error error;
    if (!gf_target_open(&target.match, &error) ||
        !gf_observer_init(&target.observer, target.match.domain, &error))
        give_up(error.message);
    const char *slate = getenv(GF_ENV_SLATE);
    target.slate = slate ? open_slate(slate) : NULL;
    target.blind = getenv(GF_ENV_BLIND) != NULL;
    signal(SIGPIPE, SIG_IGN);
    enter_engine();
    return 0;
}

const gf_domain *gf_target_domain(void) {
    return target.blind ? NULL : target.match.domain;
}

static void put_case(gf_slate_case *to, const void *text, size_t size) {
    to->size = (uint32_t)gf_min((int64_t)size, GF_SLATE_TEXT);
    if (size > 0)
        memcpy(to->text, text, to->size);
}

static uint64_t family_of(const gf_verdict *verdict) {
    const gf_simulation *sim = target.match.domain->sim;
    bool by_phase = sim->phase && !verdict->subject->is_program;
    char name[512];
    gf_format(name, sizeof name, "%d %s %s %s", verdict->failure.kind, verdict->subject->name,
              verdict->failure.site, by_phase ? sim->phase(&verdict->witness) : "");
    return gf_hash(name, strlen(name));
}

/* Of each family only the 1st, 2nd, 4th, 8th... go on the slate, so none drowns the others. */
static void put_suspect(gf_slate *slate, gf_verdict *verdict) {
    uint64_t family = family_of(verdict);
    uint64_t *seen = &slate->family_counts[family % GF_SLATE_FAMILIES];
    bool due = (*seen & (*seen + 1)) == 0;
    if (due && slate->suspects_written - slate->suspects_read == GF_SLATE_SUSPECTS)
        return;
    ++*seen;
    if (!due)
        return;
    /* A program that fails only when it runs warm must go cold now, or it would hide all else. */
    if (verdict->subject->is_program && verdict->failure.kind != GF_HANG && *seen <= 2)
        gf_confirm(verdict, &target.match);
    if (verdict->failure.kind == GF_PASS)
        return;
    gf_slate_suspect *suspect = &slate->suspects[slate->suspects_written % GF_SLATE_SUSPECTS];
    suspect->failure = verdict->failure;
    suspect->family = family;
    gf_format(suspect->subject, sizeof suspect->subject, "%s", verdict->subject->name);
    gf_encode(&target.text, target.match.domain, &verdict->witness);
    put_case(&suspect->input, target.text.data, target.text.size);
    slate->suspects_written++;
}

static _Noreturn void explain_and_abort(const gf_verdict *verdict) {
    gf_story story = {0};
    gf_tell(&story, &target.match, verdict);
    gf_encode(&target.text, target.match.domain, &verdict->witness);
    if (story.first_wrong)
        gf_draw_frame(&target.text, &story.frames[story.first_wrong], verdict->subject->name,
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
    gf_slate *slate = target.slate;
    gf_verdict *verdict = &target.verdict;
    if (slate) {
        put_case(&slate->current, data, size);
        slate->busy = true;
    }
    gf_decode(&target.input, target.match.domain, (const char *)data, size);
    bool passed = gf_judge(verdict, &target.match, &target.input);
    gf_observe(&target.observer, &target.input, &verdict->expected.outcome);
    give_feedback();
    if (slate)
        slate->busy = false;
    if (verdict->failure.kind == GF_BROKEN)
        give_up(verdict->failure.summary);
    if (!slate && !passed)
        explain_and_abort(verdict);
    if (slate) {
        gf_tally_add(&slate->tally, &target.observer);
        slate->cases++;
        if (!passed)
            put_suspect(slate, verdict);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    leave_engine();
    try_case(data, size);
    enter_engine();
    return 0;
}
