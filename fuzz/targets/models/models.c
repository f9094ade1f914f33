/* The entry point for models, under both engines. An engine's input costs more than a small case,
 * so each is followed by many of its mutants, which go through no text. */
#include "targets/target.h"

#include "input/codec.h"
#include "input/generate.h"
#include "run/screen.h"
#include "store/config.h"
#include "targets/publish.h"

#include <execinfo.h>
#include <unistd.h>

static const double seconds_for_mutants = 0.002;
enum { MUTANTS_BETWEEN_CLOCK_READS = 8, FRESH_ODDS = 4 };

static struct {
    gf_config config;
    gf_screen screen;
    gf_publisher publisher;
    gf_case input, mutant;
    gf_text text;
    gf_verdict verdict;
    gf_rng rng;
    gf_comparisons comparisons;
    bool compares, is_loaded;
} target;

#define LOADS_LATE "GRIDFUZZ_LOADS_LATE"

/* Places in the code move from process to process, but keep their lowest bits. */
static void note_death(int signal_number) {
    enum { FRAMES = 12, PAGE = 4096 };
    void *frames[FRAMES];
    uint64_t bucket = 0;
    /* NOLINTNEXTLINE(bugprone-signal-handler,cert-sig30-c): only its first call allocates */
    for (int count = backtrace(frames, FRAMES); count > 0; count--)
        bucket = bucket * 1000003 + (uintptr_t)frames[count - 1] % PAGE;
    target.publisher.shared->death = bucket | 1;
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

/* Sanitizers end in abort() too. The engine's own record would be of the input, not of its mutant.
 */
static void watch_for_death(void) {
    void *frame = NULL;
    backtrace(&frame, 1); /* its first call loads a library */
    signal(SIGABRT, note_death);
    signal(SIGILL, note_death);
    signal(SIGTRAP, note_death);
}

static bool open_screen(gf_error *error) {
    static gf_worker_shared own; /* outside a campaign */
    const char *text = getenv(GF_ENV_CONFIG);
    gf_publisher *publisher = &target.publisher;
    if (!text)
        return gf_fail(error, "this target is for `gridfuzz fuzz` to start");
    if (!gf_built_config_parse(&target.config, text, error) ||
        !gf_map_worker_shared(&publisher->shared, error))
        return false;
    const char *comparing = getenv(GF_ENV_COMPARES);
    target.compares = comparing != NULL;
    if (comparing && *comparing)
        target.config.subject.builds->plain.items[GF_WORD_MODULE] = gf_strdup(comparing);
    gf_worker_shared *shared = publisher->shared ? publisher->shared : &own;
    publisher->longest_text = shared->longest_text;
    gf_screen_counts counts = {&shared->known, &shared->tally, &shared->known_signals,
                               &shared->largest};
    return gf_screen_open(&target.screen, &target.config,
                          publisher->shared ? gf_shared_hand(shared, shared->longest_text) : NULL,
                          counts, error);
}

static void load_models(void) {
    gf_screen_load(&target.screen);
    target.is_loaded = true;
}

/* AFL++ forks after this. So where a set-up starts threads, the target begins again, and leaves the
 * configuration to its first input. */
static void load_models_ahead(char **command) {
    if (getenv(LOADS_LATE))
        return;
    load_models();
    if (!gf_has_started_threads())
        return;
    setenv(LOADS_LATE, "1", true);
    execv("/proc/self/exe", command);
    gf_target_give_up("the target cannot start itself again");
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc;
    gf_error error;
    if (!open_screen(&error))
        gf_target_give_up(error.message);
    load_models_ahead(*argv);
    gf_narrow_for_engines(&target.screen.domain);
    signal(SIGPIPE, SIG_IGN);
    if (target.publisher.shared)
        watch_for_death();
    return 0;
}

const gf_domain *gf_target_domain(void) {
    return &target.screen.domain;
}

gf_worker_shared *gf_target_shared(void) {
    return target.publisher.shared;
}

static void fail(int build, const gf_case *c) {
    gf_verdict *verdict = &target.verdict;
    const gf_test *test = &target.screen.set.test;
    if (build != GF_NONE) {
        verdict->subject = &test->subjects[build];
        gf_case_copy(&verdict->failing_case, c);
    }
    if (!target.publisher.shared) {
        fprintf(stderr, "gridfuzz: %s\n", verdict->failure.summary);
        abort();
    }
    gf_publish_failure(&target.publisher, verdict, test);
}

static void pass_on_discovery(const gf_case *c) {
    gf_encode(&target.text, &target.screen.domain, c);
    gf_give_discovery(target.publisher.shared, &target.text);
}

/* Only a module that was built for it logs any comparisons. */
static int screen_input(const gf_case *c) {
    gf_comparisons **log = target.screen.builds->comparisons;
    if (!target.compares || !log)
        return gf_screen_case(&target.screen, &target.verdict.failure, c);
    *log = &target.comparisons;
    int build = gf_screen_case(&target.screen, &target.verdict.failure, c);
    *log = NULL;

    return build;
}

/* The engine hears only of an input that is legal as it stands, so it keeps no other. */
static void try_case(gf_case *c, gf_rng *rng, bool is_input) {
    gf_screen *screen = &target.screen;
    gf_worker_shared *shared = target.publisher.shared;
    gf_verdict *verdict = &target.verdict;
    if (!gf_make_legal(c, &screen->domain, rng))
        return;
    gf_legality legality = gf_legality_for(&screen->judge, &verdict->failure, c);
    if (legality == GF_VALIDATOR_BROKEN)
        gf_target_give_up(verdict->failure.summary);
    if (legality == GF_REFUSED)
        return;
    is_input = is_input && !screen->game.changed_moves;
    int build = is_input ? screen_input(c) : gf_screen_case(screen, &verdict->failure, c);
    int64_t count = shared ? (int64_t)shared->cases + 1 : 0;
    bool is_new = gf_screen_count(screen, c, is_input ? 0 : count);
    if (is_input)
        gf_feed_case(&screen->feedback);
    if (shared)
        atomic_store_explicit(&shared->cases, (uint64_t)count, memory_order_release);
    if (shared && is_new && !is_input)
        pass_on_discovery(c);
    if (build != GF_NONE || (shared && !gf_audit_screened(verdict, &screen->set.test, c,
                                                          gf_audit_depth_of(count, is_new))))
        fail(build, c);
}

static void try_mutants(const gf_worker_shared *shared) {
    const gf_domain *domain = &target.screen.domain;
    /* An engine solves a comparison by many inputs of its own. */
    double deadline = gf_now() + (target.compares ? 0 : seconds_for_mutants);
    target.rng.state += (uint64_t)(deadline * 1e9); /* or each of AFL++'s forks would draw alike */
    for (int i = 1; shared->discovery_size == 0; i++) {
        if (gf_one_in(&target.rng, FRESH_ODDS)) {
            gf_generate_any(&target.mutant, &target.rng, domain);
        } else {
            gf_case_copy(&target.mutant, &target.input);
            gf_mutate(&target.mutant, &target.rng, domain);
        }
        try_case(&target.mutant, &target.rng, false);
        if ((i < MUTANTS_BETWEEN_CLOCK_READS || i % MUTANTS_BETWEEN_CLOCK_READS == 0) &&
            gf_now() > deadline)
            return;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gf_worker_shared *shared = target.publisher.shared;
    const gf_domain *domain = &target.screen.domain;
    if (shared && shared->busy) { /* AFL++ has gone on, after a crash or a hang */
        gf_get_current_input(&target.input, target.screen.game.current, domain);
        gf_fit(&target.input, domain);
        gf_publish_death(&target.publisher, domain, &target.input);
    }
    if (!target.is_loaded)
        load_models();
    target.screen.game.current->process = getpid();
    gf_decode(&target.input, domain, (const char *)data, size);
    gf_rng own = {gf_case_hash(&target.input)};
    if (shared)
        shared->busy = true;
    gf_feed_no_case(); /* every input does, so that none is kept for it but the first seed */
    try_case(&target.input, &own, true);
    if (target.compares) {
        gf_feed_comparisons(&target.comparisons, data, size);
        memset(target.comparisons.closeness, 0, sizeof target.comparisons.closeness);
    }
    if (shared) {
        try_mutants(shared);
        shared->busy = false;
    }
    return 0;
}
